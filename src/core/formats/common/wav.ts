import { stemOf } from '../../assets/names';
import type { PcmCodec } from '../../assets/pcm';
import { hex } from '../../assets/problem';
import type { Clip, Packets, Sounds } from '../../assets/sounds';
import { checkLimit } from '../binary/limits';
import { latin1, type Reader } from '../binary/reader';
import { framesIn } from '../decode-clip';
import { type Format, whole } from '../format';

const [PCM, FLOAT, EXTENSIBLE] = [1, 3, 0xfffe];
/** Keyed by format tag, and then by the bytes in a sample. */
const CODECS: Partial<Record<number, Partial<Record<number, PcmCodec>>>> = {
  [PCM]: { 1: 'pcm8', 2: 'pcm16', 3: 'pcm24', 4: 'pcm32' },
  [FLOAT]: { 4: 'float32', 8: 'float64' },
};
const COMPRESSED: Partial<Record<number, string>> = {
  2: 'Microsoft ADPCM',
  6: 'A-law',
  7: 'µ-law',
  17: 'IMA ADPCM',
  49: 'GSM',
  80: 'MPEG Layer II',
  85: 'MP3',
  105: 'Xbox ADPCM',
  8192: 'AC-3',
};
const ADVICE = 'Save it as a PCM WAV with a sound editor such as Audacity, or with ffmpeg.';
/** A program that writes to a pipe cannot go back to fill in a size, and leaves one near 2 or 4 GB. */
const LEAST_PLACEHOLDER = 0x7ff00000;

type SampleFormat = Pick<Clip, 'codec' | 'channels' | 'rate'>;

function readSampleFormat(chunk: Reader): SampleFormat {
  let tag = chunk.u16('format tag');
  const [channels, rate] = [chunk.u16('channels'), chunk.u32('rate')];
  chunk.u32('bytes a second');
  const [frameSize, bits] = [chunk.u16('bytes a frame'), chunk.u16('bits a sample')];
  if (tag === EXTENSIBLE) {
    chunk.u16('extension size');
    chunk.u16('valid bits a sample');
    chunk.u32('channel mask');
    tag = chunk.u32('format tag, at the start of its GUID');
  }
  if (channels < 1 || rate < 1)
    throw chunk.damaged(`sound cannot have ${channels} channels at ${rate} Hz.`, chunk.base);
  checkLimit('sound channels', channels);
  // Some programs store 24 bits in the top of four bytes, and only the size of a frame says so.
  const codec = CODECS[tag]?.[bits === 24 && frameSize === channels * 4 ? 4 : Math.ceil(bits / 8)];
  if (codec) return { codec, channels, rate };
  const kind = CODECS[tag] ? `${bits}-bit samples` : (COMPRESSED[tag] ?? `the codec ${hex(tag, 4)}`);
  throw chunk.unsupported(`a WAV that holds ${kind}. ${ADVICE}`);
}

/** How many bytes of samples follow a data chunk's header. A size that was never filled in means the rest of the file. */
function dataSize(reader: Reader, stated: number, riffEnd: number): number {
  const { remaining, offset } = reader;
  if (stated === 0 && (riffEnd <= offset || riffEnd >= LEAST_PLACEHOLDER)) return remaining;
  if (stated > remaining && stated < LEAST_PLACEHOLDER)
    reader.warn({
      kind: 'damaged',
      offset: offset - 4,
      message: `it is cut short: ${remaining} of its ${stated} bytes of samples are there.`,
    });
  return Math.min(stated, remaining);
}

function readWav(reader: Reader, name: string): Sounds {
  if (reader.name(4, 'signature') === 'RIFX') throw reader.unsupported(`a big-endian WAV. ${ADVICE}`);
  const riffEnd = 8 + reader.u32('size');
  reader.name(4, 'form');
  let format: SampleFormat | undefined;
  let layout: Packets | undefined;
  /** An RF64 file keeps the size of its samples in a chunk of its own. */
  let longSize: number | undefined;
  while (!format || !layout) {
    const type = reader.remaining >= 8 ? reader.name(4, 'chunk type') : '';
    if (!type) throw reader.damaged(`it has no ${format ? 'data' : 'format'} chunk.`);
    const stated = reader.u32('chunk size');
    const size = type === 'data' ? dataSize(reader, longSize ?? stated, riffEnd) : stated;
    const chunk = reader.section(size, type);
    if (type === 'fmt ') format = readSampleFormat(chunk);
    else if (type === 'data') layout = { offset: chunk.offset, size, packetSize: size, packetStride: size };
    else if (type === 'ds64') longSize = chunk.u32s(4, 'sizes of the file and of its samples')[2];
    chunk.skipRest('data');
    reader.skip(Math.min(size & 1, reader.remaining), 'padding');
  }
  reader.skipRest('further chunks');
  const clip = { name: stemOf(name), ...format, frames: framesIn(layout.size, format), layout };
  return { kind: 'sounds', isBank: false, clips: [clip] };
}

export const wav: Format = {
  id: 'wav',
  label: 'WAV sound',
  kind: 'sound',
  names: /\.wav$/i,
  isExportedAsItIs: true,
  hasSignature: ({ head }) => /^(RIFF|RIFX|RF64|BW64).{4}WAVE/s.test(latin1(head.subarray(0, 12))),
  read: whole(readWav),
};
