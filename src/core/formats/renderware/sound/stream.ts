import type { Bytes } from '../../../assets/address';
import { assetOf, type Contents } from '../../../assets/asset';
import type { Clip } from '../../../assets/sounds';
import { checkLimit } from '../../binary/limits';
import type { Reader, Span } from '../../binary/reader';
import { Writer } from '../../binary/writer';
import { PS_FRAME_SIZE } from '../../codecs/ps-adpcm';
import { framesIn } from '../../decode-clip';
import type { Format } from '../../format';
import { CHUNK_HEADER_SIZE, embeddedChunk, findChunk, readChunkHeader, writeChunk } from '../chunk';
import { CHUNK } from '../chunk-types';
import {
  type Coding,
  codingOf,
  GAMECUBE_DSP,
  readPaddedName,
  readSampleFormat,
  writePaddedName,
  writeSampleFormat,
} from './sample-format';

const GUID_SIZE = 16;

export interface Segment {
  paddedSize: number;
  offset: number;
  /** Where those two fields are in the file. */
  at: number;
}

interface Layer {
  paddedPacket: number;
  usablePacket: number;
  interleave: number;
  start: number;
}

/** A clip, which is one layer of one segment, with the places in the file of the fields that give its size. */
export interface StreamClip {
  clip: Clip;
  size: number;
  segment: Segment;
  layer: Layer;
  sizeAt: number;
  formatAt: number;
}

export interface StreamTable {
  clips: StreamClip[];
  segments: Segment[];
  groupSize: number;
}

function readSegment(reader: Reader): Segment {
  reader.skip(0x18, 'run-time state');
  return { at: reader.offset, paddedSize: reader.u32('padded size'), offset: reader.u32('offset') };
}

function readLayer(reader: Reader): Layer {
  reader.skip(0x10, 'run-time state');
  const paddedPacket = reader.u32('padded packet');
  reader.skip(4, 'run-time state');
  const interleave = reader.u16('interleave');
  reader.u16('frame size');
  reader.skip(4, 'run-time state');
  return {
    paddedPacket,
    interleave,
    usablePacket: reader.u32('usable packet'),
    start: reader.u32('start in a packet group'),
  };
}

function readLayerCoding(reader: Reader, layer: Layer, index: number): (Coding & Pick<Clip, 'interleave'>) | undefined {
  const format = readSampleFormat(reader);
  reader.skip(format.codecId === GAMECUBE_DSP ? 0x64 : 4, 'padding');
  return reader.attempt(`layer ${index}`, () => {
    if (layer.usablePacket < 1 || layer.usablePacket > layer.paddedPacket) {
      throw reader.damaged(`it uses ${layer.usablePacket} bytes of packets that hold ${layer.paddedPacket}.`);
    }
    const coding = codingOf(format, reader);
    if (coding.codec !== 'ps-adpcm' || coding.channels === 1) return coding;
    if (layer.interleave === 0 || layer.interleave % PS_FRAME_SIZE !== 0) {
      throw reader.damaged(`an interleave of ${layer.interleave} is not a whole number of frames.`);
    }
    return { ...coding, interleave: layer.interleave };
  });
}

/** How many of a layer's own bytes lie in `stored` bytes of packet groups. */
function usableIn(stored: number, { start, usablePacket }: Layer, groupSize: number): number {
  const room = Math.max(0, stored - start);
  return Math.floor(room / groupSize) * usablePacket + Math.min(room % groupSize, usablePacket);
}

export function readStreamTable(reader: Reader, dataStart: number, dataSize: number): StreamTable {
  reader.skip(0x20, 'run-time state');
  if (((reader.peekU32() ?? 1) & 0xffff) === 0 && reader.peekU32())
    throw reader.unsupported('a big-endian (GameCube) sound stream.');
  const segmentCount = reader.count('segment count', 0x20);
  reader.skip(4, 'run-time pointer');
  const layerCount = reader.count('layer count', 0x28);
  reader.skip(0x24, 'run-time state');
  readPaddedName(reader, 'name');
  const segments = reader.list(segmentCount, (index) => readSegment(reader.section(0x20, `segment ${index}`)));
  const sizesAt = reader.offset;
  const usableSizes = reader.u32s(segmentCount * layerCount, 'usable sizes');
  checkLimit('archive entries', usableSizes.length);
  reader.skip(segmentCount * GUID_SIZE, 'segment GUIDs');
  const names = segments.map(() => readPaddedName(reader, 'segment name'));
  const layers = reader.list(layerCount, (index) => readLayer(reader.section(0x28, `layer ${index}`)));
  const formats = layers.map((layer, index) => ({ at: reader.offset, coding: readLayerCoding(reader, layer, index) }));
  reader.skip(layerCount * GUID_SIZE, 'layer GUIDs');
  const layerNames = layers.map(() => readPaddedName(reader, 'layer name'));
  reader.skipRest('junk');

  const groupSize = layers.reduce((size, layer) => size + layer.paddedPacket, 0);
  const clips = segments.flatMap(({ offset, paddedSize }, segment) =>
    layers.flatMap((layer, index) => {
      const { coding, at: formatAt } = formats[index];
      if (!coding) return [];
      const name = layerCount > 1 ? `${names[segment]} ${layerNames[index] || index}` : names[segment];
      const promised = Math.min(usableSizes[segment * layerCount + index], usableIn(paddedSize, layer, groupSize));
      const size = Math.min(promised, usableIn(dataSize - offset, layer, groupSize));
      if (size < promised) {
        const message = `clip ${name} is cut short: ${size} of its ${promised} bytes are in the file.`;
        reader.warn({ kind: 'damaged', item: name, message, offset: dataStart + Math.min(offset, dataSize) });
      }
      const packets = {
        offset: dataStart + offset + layer.start,
        size,
        packetSize: layer.usablePacket,
        packetStride: groupSize,
      };
      const clip = { name, ...coding, frames: framesIn(size, coding), layout: packets };
      const sizeAt = sizesAt + (segment * layerCount + index) * 4;
      return { clip, size, segment: segments[segment], layer, sizeAt, formatAt };
    }),
  );
  return { clips, segments, groupSize };
}

/** Writes a stream of one layer, with the packet sizes that real speech files have. */
export function writeSoundStream(name: string, coding: Coding, clips: { name: string; data: Bytes }[]): Bytes {
  const [paddedPacket, usablePacket] = [10_240, 10_224];
  const header = writePaddedName(new Writer().zeros(0x20).u32(clips.length, 0, 1).zeros(0x24), name);
  const packets = new Writer();
  for (const { data } of clips) {
    const start = packets.length;
    for (let at = 0; at < data.length; at += usablePacket)
      packets.bytes(data.subarray(at, at + usablePacket)).padTo(paddedPacket);
    header.zeros(0x18).u32(packets.length - start, start);
  }
  header.u32(...clips.map(({ data }) => data.length)).zeros(clips.length * GUID_SIZE);
  for (const clip of clips) writePaddedName(header, clip.name);
  const interleave = coding.codec === 'pcm16' ? 2 : PS_FRAME_SIZE;
  header.zeros(0x10).u32(paddedPacket, 0).u16(interleave, interleave).u32(0, usablePacket, 0);
  writePaddedName(writeSampleFormat(header, coding, 0).zeros(4 + GUID_SIZE), 'layer');
  return writeChunk(CHUNK.STREAM, [writeChunk(CHUNK.STREAMHEADER, [header]), writeChunk(CHUNK.STREAMDATA, [packets])]);
}

/** Each clip runs from its first packet to its last, over the padding and the other layers between them. */
const clipSpans = (contents: Contents): Span[] =>
  (assetOf(contents, 'sounds')?.clips ?? []).flatMap(({ name, layout }) => {
    if (!('offset' in layout)) return [];
    const gaps = Math.max(0, Math.ceil(layout.size / layout.packetSize) - 1);
    return { name, offset: layout.offset, size: layout.size + gaps * (layout.packetStride - layout.packetSize) };
  });

export const soundStream: Format = {
  id: 'rws-stream',
  label: 'Sound stream',
  kind: 'sound',
  gapName: 'padding',
  names: /\.rws$/i,
  isSearchable: true,
  editor: 'clips',
  embedded: embeddedChunk(CHUNK.STREAM, 'rws'),
  unvisitedSpans: clipSpans,
  hasSignature: ({ word }) => word(0) === CHUNK.STREAM,
  async read(file) {
    const start = await file.reader(0, 2 * CHUNK_HEADER_SIZE);
    readChunkHeader(start);
    const headerSize = CHUNK_HEADER_SIZE + (start.peekU32(4) ?? 0);
    const reader = await file.reader(CHUNK_HEADER_SIZE, headerSize + CHUNK_HEADER_SIZE);
    const header = findChunk(reader, CHUNK.STREAMHEADER).body;
    readChunkHeader(reader);
    const { clips } = readStreamTable(header, reader.offset, file.source.size - reader.offset);
    return [{ kind: 'sounds', isBank: true, isReplaceable: true, clips: clips.map(({ clip }) => clip) }];
  },
};
