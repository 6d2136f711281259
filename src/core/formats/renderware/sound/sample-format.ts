import { hex } from '../../../assets/problem';
import type { Clip, Codec } from '../../../assets/sounds';
import { nulEnded, type Reader } from '../../binary/reader';
import { alignUp, type Writer } from '../../binary/writer';

export const SAMPLE_FORMAT_SIZE = 0x2c;
/** Where a sample format, which starts with its rate, has its data size. */
export const DATA_SIZE_AT = 8;
export const GAMECUBE_DSP = 0xf86215b0;
const MOST_RATE = 384_000;
const MOST_CHANNELS = 8;

/** Keyed by the first word of the codec's GUID. */
const CODECS = new Map<number, Codec>([
  [0xd01bd217, 'pcm16'],
  [0xef386593, 'xbox-adpcm'],
  [0x632fa22b, 'xbox-adpcm'],
  [0xd9ea9798, 'ps-adpcm'],
]);

export interface SampleFormat {
  rate: number;
  channels: number;
  size: number;
  codecId: number;
}

export type Coding = Pick<Clip, 'rate' | 'channels' | 'codec'>;

export function readSampleFormat(parent: Reader): SampleFormat {
  const reader = parent.section(SAMPLE_FORMAT_SIZE, 'sample format');
  const rate = reader.u32('sample rate');
  reader.skip(4, 'run-time pointer');
  const size = reader.u32('data size');
  reader.u8('bits a sample');
  const channels = reader.u8('channels');
  reader.skip(14, 'junk');
  const codecId = reader.u32('codec');
  reader.skipRest('rest of the codec GUID');
  return { rate, channels, size, codecId };
}

export function codingOf({ rate, channels, codecId }: SampleFormat, reader: Reader): Coding {
  const codec = CODECS.get(codecId);
  if (!codec)
    throw reader.unsupported(
      codecId === GAMECUBE_DSP ? 'GameCube DSP ADPCM sound.' : `sound in codec ${hex(codecId, 8)}.`,
    );
  if (rate < 1 || rate > MOST_RATE) throw reader.damaged(`sound cannot have a rate of ${rate} Hz.`);
  if (channels < 1 || channels > MOST_CHANNELS) throw reader.damaged(`sound cannot have ${channels} channels.`);
  return { rate, channels, codec };
}

export function writeSampleFormat(writer: Writer, { rate, channels, codec }: Coding, size: number): Writer {
  const codecId = [...CODECS.keys()].find((id) => CODECS.get(id) === codec) ?? 0;
  return writer
    .u32(rate, 0, size)
    .u8(codec === 'pcm16' ? 16 : 4, channels)
    .zeros(14)
    .u32(codecId)
    .zeros(12);
}

const paddedSize = (name: string): number => alignUp(name.length + 1, 16);

export function readPaddedName(reader: Reader, field: string): string {
  const size = paddedSize(nulEnded(reader.data.subarray(reader.position)));
  return reader.name(Math.min(size, Math.max(1, reader.remaining)), field);
}

export const writePaddedName = (writer: Writer, name: string): Writer => writer.name(name, paddedSize(name));
