import type { Bytes } from '../assets/address';
import type { Clip, Packets } from '../assets/sounds';
import { type Allocate, newBytes } from './binary/arena';
import { checkLimit } from './binary/limits';
import { rangeSource, readStrided, type Source } from './binary/source';
import { decodeIma, IMA_BLOCK_FRAMES, IMA_BLOCK_SIZE } from './codecs/ima-adpcm';
import { MP2_FRAME_SAMPLES } from './codecs/mp2';
import { decodePcm, isPcm, PCM_CODECS } from './codecs/pcm';
import {
  decodePsAdpcm,
  decodeXaSector,
  PS_FRAME_SAMPLES,
  PS_FRAME_SIZE,
  PsChannel,
  XA_DATA_SIZE,
  xaFramesASector,
} from './codecs/ps-adpcm';
import { decodeMpegSound } from './mpeg/sound';

type Coding = Pick<Clip, 'codec' | 'channels' | 'interleave'>;
type Samples = Int16Array<ArrayBuffer>;

/** Frames to decode before a range, so that a filter with memory has settled. */
const RUN_UP = 2048;
const XA_SECTORS_AT_ONCE = 64;

/** The smallest unit that can be decoded: its size in bytes, and the frames that it gives. */
interface Block {
  size: number;
  frames: number;
  decode(data: Bytes, out: Samples): void;
}

function blockOf({ codec, channels, interleave = PS_FRAME_SIZE }: Coding): Block {
  if (isPcm(codec))
    return { size: PCM_CODECS[codec].size * channels, frames: 1, decode: (data, out) => decodePcm(codec, data, out) };
  if (codec === 'xbox-adpcm')
    return {
      size: IMA_BLOCK_SIZE * channels,
      frames: IMA_BLOCK_FRAMES,
      decode: (data, out) => decodeIma(data, channels, out),
    };
  return {
    size: interleave * channels,
    frames: (interleave / PS_FRAME_SIZE) * PS_FRAME_SAMPLES,
    decode: (data, out) => decodePsAdpcm(data, channels, interleave, out),
  };
}

export function framesIn(size: number, coding: Coding): number {
  const block = blockOf(coding);
  return Math.floor(size / block.size) * block.frames;
}

/** Decodes a clip's blocks, starting with block `first`, until `out` is full. */
interface Decoder {
  frames: number;
  fill(first: number, out: Samples, allocate?: Allocate): Promise<void>;
}

function packetDecoder(source: Source, clip: Clip, { offset, packetSize, packetStride }: Packets): Decoder {
  const block = blockOf(clip);
  const packets = rangeSource(source, offset, source.size - offset);
  return {
    frames: block.frames,
    fill: async (first, out, allocate) =>
      block.decode(
        await readStrided(
          packets,
          first * block.size,
          (out.length / clip.channels / block.frames) * block.size,
          packetSize,
          packetStride,
          allocate,
        ),
        out,
      ),
  };
}

function xaDecoder(source: Source, { channels }: Clip, sectors: Uint32Array, bits: number): Decoder {
  const frames = xaFramesASector(bits, channels);
  return {
    frames,
    async fill(first, out) {
      const filters = Array.from({ length: channels }, () => new PsChannel());
      const wanted = sectors.subarray(first, first + out.length / channels / frames);
      for (let done = 0; done < wanted.length; done += XA_SECTORS_AT_ONCE) {
        const some = wanted.subarray(done, done + XA_SECTORS_AT_ONCE);
        const stored = await source.read(some[0], some[some.length - 1] - some[0] + XA_DATA_SIZE);
        for (const [index, offset] of some.entries())
          decodeXaSector(
            stored.subarray(offset - some[0]),
            bits,
            filters,
            out.subarray((done + index) * frames * channels),
          );
      }
    },
  };
}

function decoderOf(source: Source, clip: Clip): Decoder {
  const { layout } = clip;
  if ('sectors' in layout) return xaDecoder(source, clip, layout.sectors, layout.bits);
  if (!('firstStamp' in layout)) return packetDecoder(source, clip, layout);

  return { frames: MP2_FRAME_SAMPLES, fill: (first, out) => decodeMpegSound(source, clip, layout, first, out) };
}

/**
 * Interleaved samples of `count` frames from frame `start`. Only their bytes are read. In their buffer, `room` spare
 * bytes come before the clip's first frame.
 */
export async function decodeClip(
  source: Source,
  clip: Clip,
  start = 0,
  count = clip.frames,
  { room = 0, allocate }: { room?: number; allocate?: Allocate } = {},
): Promise<Samples> {
  const end = Math.min(clip.frames, start + count);
  if (end <= start) return new Int16Array(new ArrayBuffer(room), room);
  checkLimit('bytes of a WAV', (end - start) * clip.channels * 2);
  const decoder = decoderOf(source, clip);
  const first = Math.floor(Math.max(0, start - RUN_UP) / decoder.frames);
  const length = (Math.ceil(end / decoder.frames) - first) * decoder.frames * clip.channels;
  const { buffer, byteOffset } = (allocate ?? newBytes)(room + length * 2);
  const samples = new Int16Array(buffer, byteOffset + room, length);
  await decoder.fill(first, samples, allocate);
  const skipped = first * decoder.frames;
  return samples.subarray((start - skipped) * clip.channels, (end - skipped) * clip.channels);
}
