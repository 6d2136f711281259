import { displaySize, frameName, type Movie, type StrFrame } from '../assets/movie';
import type { RgbaLevel } from '../assets/pictures';
import type { Problem } from '../assets/problem';
import { readAhead, type Source } from './binary/source';
import { concat } from './binary/writer';
import { decodeMdec } from './codecs/mdec';
import type { Planes } from './codecs/planes';
import { resample } from './codecs/resample';
import { MpegVideo } from './mpeg/video';
import { CHUNK_PAYLOAD } from './playstation/str';

/** Wait for each frame, and finish with it, before asking for the next, which may be decoded into the same memory. */
export interface FrameDecoder {
  frame(number: number): Promise<Planes>;
}

function strDecoder(whole: Source, { width, height }: Movie, frames: StrFrame[]): FrameDecoder {
  const source = readAhead(whole, 1 << 18);
  return {
    async frame(number) {
      const { chunks } = frames[number];
      const payloads: Uint8Array[] = [];
      for (const offset of chunks.slice(0, chunks.includes(-1) ? chunks.indexOf(-1) : undefined))
        payloads.push(await source.read(offset, CHUNK_PAYLOAD));
      return decodeMdec(concat(payloads), width, height);
    },
  };
}

export const frameDecoder = (source: Source, movie: Movie): FrameDecoder =>
  'strFrames' in movie.layout
    ? strDecoder(source, movie, movie.layout.strFrames)
    : new MpegVideo(source, movie, movie.layout);

/** A frame as it is shown and saved: in square pixels, because PNG viewers and many players know no others. */
export function frameImage(planes: Planes, movie: Movie): RgbaLevel {
  const { width, height } = displaySize(movie);
  return resample(planes.toRgba(), width, height);
}

export const frameProblem = (number: number, { fault }: Planes, movieName?: string): Problem | undefined =>
  fault === undefined ? undefined : { kind: 'damaged', message: `${frameName(number, movieName)}: ${fault}.` };
