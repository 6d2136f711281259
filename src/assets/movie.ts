import type { Clip } from './sounds';

/** Where one STR frame's chunks lie, in order. A missing chunk is -1. */
export interface StrFrame {
  chunks: number[];
  /** Seconds, by its first sector. */
  time: number;
}

/** A description: frames are decoded by range when they are needed. */
export interface Movie {
  kind: 'movie';
  /** Tells it from the other movies of its file, if there are any. */
  name?: string;
  codec: string;
  width: number;
  height: number;
  frames: number;
  framesPerSecond: number;
  sound?: Clip;
  /** Seconds into the sound at which the first frame shows. */
  soundLead: number;
  notes: string[];
  layout: { strFrames: StrFrame[] } | { firstStamp: number; stream: number };
}

export const timeOfFrame = ({ layout, framesPerSecond }: Movie, frame: number): number =>
  ('strFrames' in layout ? layout.strFrames[frame]?.time : undefined) ?? frame / framesPerSecond;

export const durationOf = (movie: Movie): number => timeOfFrame(movie, movie.frames - 1) + 1 / movie.framesPerSecond;

export function frameAtTime({ layout, frames, framesPerSecond }: Movie, seconds: number): number {
  const frame =
    'strFrames' in layout
      ? layout.strFrames.findLastIndex(({ time }) => time <= seconds + 1e-4)
      : Math.floor(seconds * framesPerSecond + 1e-3);
  return Math.max(0, Math.min(frames - 1, frame));
}
