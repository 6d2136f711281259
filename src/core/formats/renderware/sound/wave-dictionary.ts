import type { Bytes } from '../../../assets/address';
import type { Clip, Sounds } from '../../../assets/sounds';
import type { Reader } from '../../binary/reader';
import { Writer } from '../../binary/writer';
import { framesIn } from '../../decode-clip';
import { type Format, whole } from '../../format';
import { embeddedChunk, findChunk, writeChunk } from '../chunk';
import { CHUNK } from '../chunk-types';
import {
  type Coding,
  codingOf,
  readPaddedName,
  readSampleFormat,
  writePaddedName,
  writeSampleFormat,
} from './sample-format';

const NAME_OFFSET = 0x70;
const OLD_LAYOUT_CHUNK = 0x80b;

/** A wave, with the bodies of its chunks, which say where those are in the file. */
export interface Wave {
  clip: Clip;
  whole: Reader;
  header: Reader;
  samples: Reader;
}

function readWave(wave: Reader): Wave {
  const header = findChunk(wave, CHUNK.WAVEHEADER).body;
  const start = header.position;
  header.u32('flags');
  const format = readSampleFormat(header);
  header.skip(start + NAME_OFFSET - header.position, 'target format');
  const name = readPaddedName(header, 'name');
  header.skipRest('run-time state');

  const samples = findChunk(wave, CHUNK.WAVEDATA).body;
  const size = Math.min(format.size, samples.remaining);
  if (size < format.size) {
    const message = `wave ${name} is cut short: ${size} of its ${format.size} bytes are in the file.`;
    samples.warn({ kind: 'damaged', item: name, message, offset: samples.offset });
  }
  const packets = { offset: samples.offset, size, packetSize: size, packetStride: size };
  samples.skipRest('samples');
  const coding = codingOf(format, header);
  return { clip: { name, ...coding, frames: framesIn(size, coding), layout: packets }, whole: wave, header, samples };
}

export function readWaves(reader: Reader): { waves: Wave[]; body: Reader; header: Reader; list: Reader } {
  const { body } = findChunk(reader, CHUNK.WAVEDICT);
  const header = findChunk(body, CHUNK.WAVEDICTHEADER).body;
  header.skipRest('run-time state and name');
  if (body.peekU32() === OLD_LAYOUT_CHUNK)
    throw body.unsupported('a wave dictionary in the older layout, with chunk 0x80B.');
  const list = findChunk(body, CHUNK.WAVELIST).body;
  const count = list.u32('wave count');
  if (count > 0 && (count & 0xffff) === 0) throw list.unsupported('a big-endian (GameCube) wave dictionary.');
  const waves: Wave[] = [];
  list.attempt(`after the waves shown, of ${count}`, () => {
    for (let index = 0; index < count; index++) {
      const wave = findChunk(list, CHUNK.WAVE).body;
      const found = wave.attempt(`wave ${index}`, () => readWave(wave));
      if (found) waves.push(found);
    }
  });
  return { waves, body, header, list };
}

function readWaveDictionary(reader: Reader): Sounds {
  return { kind: 'sounds', clips: readWaves(reader).waves.map(({ clip }) => clip), isBank: true, isReplaceable: true };
}

export function writeWaveDictionary(name: string, coding: Coding, waves: { name: string; data: Bytes }[]): Bytes {
  const chunks = waves.map((wave) => {
    const header = writeSampleFormat(new Writer().u32(15), coding, wave.data.length).padTo(NAME_OFFSET);
    writePaddedName(header, wave.name).zeros(32);
    return writeChunk(CHUNK.WAVE, [writeChunk(CHUNK.WAVEHEADER, [header]), writeChunk(CHUNK.WAVEDATA, [wave.data])]);
  });
  return writeChunk(CHUNK.WAVEDICT, [
    writeChunk(CHUNK.WAVEDICTHEADER, [writePaddedName(new Writer().zeros(0x34), name)]),
    writeChunk(CHUNK.WAVELIST, [new Writer().u32(waves.length), ...chunks]),
  ]);
}

export const waveDictionary: Format = {
  id: 'rws-dictionary',
  label: 'Wave dictionary',
  kind: 'sound',
  names: /\.rws$/i,
  isSearchable: true,
  editor: 'clips',
  embedded: embeddedChunk(CHUNK.WAVEDICT, 'rws'),
  hasSignature: ({ word }) => word(0) === CHUNK.WAVEDICT,
  read: whole(readWaveDictionary),
};
