import type { Clip } from './sounds';

/** Where one STR frame's chunks lie, in order. A missing chunk is -1. */
export interface StrFrame {
  chunks: number[];
  /** When the frame shows, in seconds, as worked out from the place of its first sector. */
  time: number;
}

/** Where a group of pictures starts in MPEG video that has no time stamps, and the number of its first frame. */
export interface GroupStart {
  offset: number;
  frame: number;
}

/** A program stream is searched by time stamp; video on its own needs a list of its groups. */
export type MpegLayout = { firstStamp: number; stream: number } | { groups: GroupStart[] };

/** Describes a movie without holding its frames, which are decoded when they are needed. */
export interface Movie {
  kind: 'movie';
  /** Tells it from the other movies of its file, if there are any. */
  name?: string;
  codec: string;
  /** The size as it is stored, in pixels that need not be square. */
  width: number;
  height: number;
  /** A stored pixel's width over its height. */
  pixelAspect: number;
  frames: number;
  framesPerSecond: number;
  sound?: Clip;
  /** Seconds into the sound at which the first frame shows. */
  soundLead: number;
  notes: string[];
  layout: { strFrames: StrFrame[] } | MpegLayout;
}

/** Its size in square pixels. One side grows, so that no detail is lost, and to an even number, which players prefer. */
export function displaySize({ width, height, pixelAspect }: Movie): { width: number; height: number } {
  const even = (side: number): number => Math.round(side / 2) * 2;
  return {
    width: pixelAspect > 1 ? even(width * pixelAspect) : width,
    height: pixelAspect < 1 ? even(height / pixelAspect) : height,
  };
}

export const frameName = (frame: number, movieName?: string): string =>
  movieName ? `frame ${frame} of ${movieName}` : `frame ${frame}`;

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
