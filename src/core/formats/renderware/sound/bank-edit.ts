// Puts new sound into a stream or a wave dictionary. Only that sound and the fields that measure it change.
import type { Bytes } from '../../../assets/address';
import { groupBy } from '../../../assets/group-by';
import { checkLimit } from '../../binary/limits';
import { nulEnded, type Reader, readerOf, viewOf } from '../../binary/reader';
import { concat, Writer } from '../../binary/writer';
import { CHUNK_HEADER_SIZE, findChunk } from '../chunk';
import { CHUNK } from '../chunk-types';
import { DATA_SIZE_AT, SAMPLE_FORMAT_SIZE } from './sample-format';
import { readStreamTable, type StreamClip } from './stream';
import { readWaves } from './wave-dictionary';

/** Encoded sound, by the index of the clip that it replaces. A stream's layer keeps its rate, which all its clips share. */
export type NewClips = Map<number, { data: Bytes; rate: number }>;

/** Gathers changes to a file, each at its place in the old bytes. */
class Patch {
  private readonly splices: { start: number; end: number; bytes: Bytes }[] = [];
  private readonly words = new Map<number, number>();

  constructor(private readonly file: Bytes) {}

  word(at: number): number {
    return this.words.get(at) ?? viewOf(this.file).getUint32(at, true);
  }

  set(at: number, value: number): void {
    this.words.set(at, value);
  }

  /** Replaces a stretch, and mends the sizes of the chunks around it. Returns how much the file grows. */
  splice(start: number, end: number, bytes: Bytes, chunks: Reader[]): number {
    const growth = bytes.length - (end - start);
    this.splices.push({ start, end, bytes });
    for (const { base } of chunks) this.set(base + 4, this.word(base + 4) + growth);
    return growth;
  }

  finish(): Bytes {
    const words = Array.from(this.words, ([start, value]) => ({
      start,
      end: start + 4,
      bytes: new Writer().u32(value).finish(),
    }));
    const parts: Bytes[] = [];
    let done = 0;
    for (const { start, end, bytes } of [...this.splices, ...words].sort((a, b) => a.start - b.start)) {
      parts.push(this.file.subarray(done, start), bytes);
      done = end;
    }
    parts.push(this.file.subarray(done));
    checkLimit(
      'bytes of a sound bank',
      parts.reduce((size, { length }) => size + length, 0),
    );
    return concat(parts);
  }
}

/** A segment's packet groups, with `data` in place of some layers. The other layers keep their packets. */
function rebuiltSegment(old: Bytes, layers: (StreamClip & { data?: Bytes })[], groupSize: number): Bytes {
  const groups = layers.reduce(
    (most, { data, size, layer }) => Math.max(most, Math.ceil((data?.length ?? size) / layer.usablePacket)),
    0,
  );
  checkLimit('bytes of a sound bank', groups * groupSize);
  const packets = new Uint8Array(groups * groupSize);
  packets.set(old.subarray(0, packets.length));
  for (const { data, layer } of layers) {
    const { start, usablePacket, paddedPacket } = layer;
    for (let group = 0; data && group < groups; group++) {
      const at = group * groupSize + start;
      packets.fill(0, at, at + paddedPacket).set(data.subarray(group * usablePacket, (group + 1) * usablePacket), at);
    }
  }
  return packets;
}

export function putStreamClips(file: Bytes, added: NewClips): Bytes {
  const stream = findChunk(readerOf(file), CHUNK.STREAM).body;
  const [header, data] = [findChunk(stream, CHUNK.STREAMHEADER).body, findChunk(stream, CHUNK.STREAMDATA).body];
  const { clips, segments, groupSize } = readStreamTable(header, data.offset, data.remaining);
  if (clips.some(({ clip, layer }) => clip.codec === 'pcm16' && clip.channels > 1 && layer.interleave > 4))
    throw new Error('The viewer cannot write PCM whose channels are stored apart, as this bank’s are.');
  const layersOf = groupBy(
    clips.map((clip, index) => ({ ...clip, data: added.get(index)?.data })),
    ({ segment }) => segment,
  );

  const patch = new Patch(file);
  let [growth, done] = [0, 0];
  for (const segment of segments.toSorted((a, b) => a.offset - b.offset || a.paddedSize - b.paddedSize)) {
    if (segment.offset < done)
      throw new Error('Some clips of this bank share their bytes, so none can be replaced alone.');
    done = segment.offset + segment.paddedSize;
    patch.set(segment.at + 4, segment.offset + growth);
    const layers = layersOf.get(segment) ?? [];
    if (!layers.some((layer) => layer.data)) continue;

    const [start, end] = [segment.offset, done].map((at) => data.offset + Math.min(at, data.remaining));
    const packets = rebuiltSegment(file.subarray(start, end), layers, groupSize);
    growth += patch.splice(start, end, packets, [stream, data]);
    patch.set(segment.at, packets.length);
    for (const { data: encoded, size, sizeAt, formatAt } of layers) {
      const [now, totalAt] = [encoded?.length ?? size, formatAt + DATA_SIZE_AT];
      // The layer's total over all segments is not always their exact sum, so it moves by the difference. Zero stays zero.
      if (patch.word(totalAt) > 0) patch.set(totalAt, Math.max(now, patch.word(totalAt) + now - patch.word(sizeAt)));
      patch.set(sizeAt, now);
    }
  }
  return patch.finish();
}

const FORMAT_AT = CHUNK_HEADER_SIZE + 4;

export function putWaves(file: Bytes, added: NewClips): Bytes {
  const { waves, body, list } = readWaves(readerOf(file));
  const patch = new Patch(file);
  for (const [index, { data, rate }] of added) {
    const { whole, header, samples } = waves[index];
    patch.splice(samples.base + CHUNK_HEADER_SIZE, samples.offset, data, [body, list, whole, samples]);
    const stored = header.base + FORMAT_AT;
    const [oldRate, oldSize] = [patch.word(stored), patch.word(stored + DATA_SIZE_AT)];
    // The second format is the one that the loader converts the wave to, so its size must follow the stored one.
    for (const at of [stored, stored + SAMPLE_FORMAT_SIZE]) {
      if (patch.word(at) === 0) continue;
      const size = patch.word(at + DATA_SIZE_AT);
      patch.set(at + DATA_SIZE_AT, oldSize > 0 ? Math.ceil((size * data.length) / oldSize) : data.length);
      if (patch.word(at) === oldRate) patch.set(at, rate);
    }
  }
  return patch.finish();
}

/** What the loader takes from a dictionary besides its waves' names and sound: its own name, and two words of each wave. */
export function dictionarySettings(file: Bytes): unknown[] {
  const { waves, header } = readWaves(readerOf(file));
  const wordsOf = ({ data }: Reader): number[] =>
    [0, 0x5c].map((at) => viewOf(data).getUint32(CHUNK_HEADER_SIZE + at, true));
  return [nulEnded(header.data, CHUNK_HEADER_SIZE + 0x34), waves.map((wave) => wordsOf(wave.header))];
}
