import type { Bytes } from '../assets/address';
import type { Clip, Packets } from '../assets/sounds';
import { checkLimit } from './binary/limits';
import type { Source } from './binary/source';
import { bytesOf } from './binary/writer';
import { decodeIma, IMA_BLOCK_FRAMES, IMA_BLOCK_SIZE } from './codecs/ima-adpcm';
import { decodePsAdpcm, PS_FRAME_SAMPLES, PS_FRAME_SIZE } from './codecs/ps-adpcm';

type Coding = Pick<Clip, 'codec' | 'channels' | 'interleave'>;

/** The least that can be decoded: so many bytes give so many frames. */
interface Block {
  size: number;
  frames: number;
  /** Frames to decode before a range, so that a filter with memory has settled. */
  runUp: number;
  decode(data: Bytes, out: Int16Array<ArrayBuffer>): void;
}

function blockOf({ codec, channels, interleave = PS_FRAME_SIZE }: Coding): Block {
  switch (codec) {
    case 'pcm16':
      return { size: 2 * channels, frames: 1, runUp: 0, decode: (data, out) => bytesOf(out).set(data) };
    case 'xbox-adpcm':
      return {
        size: IMA_BLOCK_SIZE * channels,
        frames: IMA_BLOCK_FRAMES,
        runUp: 0,
        decode: (data, out) => decodeIma(data, channels, out),
      };
    case 'ps-adpcm':
      return {
        size: interleave * channels,
        frames: (interleave / PS_FRAME_SIZE) * PS_FRAME_SAMPLES,
        runUp: 2048,
        decode: (data, out) => decodePsAdpcm(data, channels, interleave, out),
      };
  }
}

export function framesIn(size: number, coding: Coding): number {
  const block = blockOf(coding);
  return Math.floor(size / block.size) * block.frames;
}

/** A stretch of a clip's encoded bytes, without the padding between its packets. */
async function readPackets(
  source: Source,
  { offset, packetSize, packetStride }: Packets,
  start: number,
  size: number,
): Promise<Bytes> {
  const placeOf = (at: number): number => offset + Math.floor(at / packetSize) * packetStride + (at % packetSize);
  const first = placeOf(start);
  const stored = await source.read(first, placeOf(start + size - 1) + 1 - first);
  if (packetSize === packetStride) return stored;
  const joined = new Uint8Array(size);
  for (let done = 0; done < size; ) {
    const from = placeOf(start + done) - first;
    const length = Math.min(size - done, packetSize - ((start + done) % packetSize));
    joined.set(stored.subarray(from, from + length), done);
    done += length;
  }
  return joined;
}

/** Interleaved samples of `count` frames from frame `start`. Only their bytes are read. */
export async function decodeClip(
  source: Source,
  clip: Clip,
  start = 0,
  count = clip.frames,
): Promise<Int16Array<ArrayBuffer>> {
  const end = Math.min(clip.frames, start + count);
  if (end <= start) return new Int16Array(0);
  checkLimit('unpacked bytes', (end - start) * clip.channels * 2);
  const block = blockOf(clip);
  const first = Math.floor(Math.max(0, start - block.runUp) / block.frames);
  const blocks = Math.ceil(end / block.frames) - first;
  const samples = new Int16Array(blocks * block.frames * clip.channels);
  block.decode(await readPackets(source, clip.packets, first * block.size, blocks * block.size), samples);
  const skipped = first * block.frames;
  return samples.subarray((start - skipped) * clip.channels, (end - skipped) * clip.channels);
}
