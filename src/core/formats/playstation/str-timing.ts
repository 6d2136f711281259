// An STR stores no frame rate. Its frames show as fast as the disc delivers them.

export interface Timing {
  framesPerSecond: number;
  /** When each frame shows, in seconds. */
  times: number[];
}

/**
 * `starts` are the first sectors of a movie's frames, and `speed` is in sectors a second. Sectors of the file's other
 * streams can hold a frame back by up to `slack` sectors. That is not part of the movie's pace, so a whole number of
 * sectors a frame, or of frames a second, is taken as the truth wherever it fits within the slack.
 */
export function timingOf(starts: number[], speed: number, slack: number, sectorCount: number): Timing {
  const offsets = starts.map((start) => start - starts[0]);
  const last = offsets.length - 1;
  const measured = last > 0 ? offsets[last] / last : sectorCount;
  const [nearest] = [Math.round(measured), speed / Math.round(speed / measured)].sort(
    (a, b) => Math.abs(a - measured) - Math.abs(b - measured),
  );
  const isOnTime = (offset: number, frame: number): boolean => Math.abs(offset - frame * nearest) <= slack;
  const isSteady = offsets.every(isOnTime);
  return {
    framesPerSecond: speed / (isOnTime(offsets[last], last) ? nearest : measured),
    times: offsets.map((offset, frame) => (isSteady ? frame * nearest : offset) / speed),
  };
}
