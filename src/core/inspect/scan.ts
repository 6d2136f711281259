import type { Bytes } from '../assets/address';
import type { Member } from '../assets/archive';
import { hex } from '../assets/problem';
import { latin1 } from '../formats/binary/reader';
import type { Source } from '../formats/binary/source';
import type { FormatRegistry } from '../formats/registry';
import { type Hit, HitFinder } from './signatures';

const WINDOW = 16 << 20;
/** A RenderWare chunk states its length. Anything else is found only if it ends within this much past its window. */
const OVERLAP = 8 << 20;
const ENTROPY_COLUMNS = 512;
/** Progress is reported about once a per cent. */
const COLUMNS_A_REPORT = 5;
const MOST_FOUND = 5000;
const SHORTEST_STRING = 6;

export interface Survey {
  hits: Member[];
  strings: { offset: number; text: string }[];
  /** The entropy of each equal stretch of the file, from 0 to 8 bits a byte. */
  entropy: number[];
}

function addStrings(bytes: Bytes, start: number, strings: Survey['strings']): void {
  const isText = (at: number): boolean => at < bytes.length && bytes[at] >= 32 && bytes[at] < 127;
  for (let from = 0; from < bytes.length && strings.length < MOST_FOUND; ) {
    // The shortest string's last byte is tested first, which rules out all of its places at once.
    let at = from + SHORTEST_STRING - 1;
    while (at >= from && isText(at)) at--;
    if (at < from) {
      for (at = from + SHORTEST_STRING; isText(at); ) at++;
      strings.push({ offset: start + from, text: latin1(bytes.subarray(from, Math.min(at, from + 200))) });
    }
    from = at + 1;
  }
}

function addCounts(bytes: Bytes, counts: Uint32Array): void {
  for (let at = 0; at < bytes.length; at++) counts[bytes[at]]++;
}

function memberOf({ label, shift = 0, length, size = length, unpack }: Hit, place: number): Member {
  const offset = place + shift;
  return {
    name: `${hex(offset, 8)} ${label}`,
    offset,
    size,
    steps: [
      { kind: 'range', offset, size: length },
      ...(unpack ? [unpack, { kind: 'range' as const, offset: 0, size }] : []),
    ],
  };
}

function entropyOf(counts: Uint32Array): number {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.reduce((bits, count) => (count > 0 ? bits - (count / total) * Math.log2(count / total) : bits), 0);
}

/** Looks through a file of unknown format at every byte offset. */
export async function survey(
  source: Source,
  formats: FormatRegistry,
  onProgress?: (done: number) => void,
): Promise<Survey> {
  const found: Survey = { hits: [], strings: [], entropy: [] };
  const stretch = Math.max(256, Math.ceil(source.size / ENTROPY_COLUMNS));
  const counts = Array.from({ length: Math.ceil(source.size / stretch) }, () => new Uint32Array(256));
  const finder = new HitFinder(formats);
  /** The place in the file from which hits are looked for. It lies past the last one. */
  let next = 0;
  function addHits(window: Bytes, start: number, end: number): void {
    while (found.hits.length < MOST_FOUND) {
      const at = finder.nextPlace(window, next - start, end);
      next = start + at;
      if (at >= end) return;
      const hit = finder.hitAt(window, at, next, source.size - next);
      if (hit) found.hits.push(memberOf(hit, next));
      next += hit ? (hit.shift ?? 0) + hit.length : 1;
    }
  }

  for (let start = 0; start < source.size; start += WINDOW) {
    const window = await source.read(start, WINDOW + OVERLAP);
    const own = Math.min(WINDOW, window.length);
    addStrings(window.subarray(0, own), start, found.strings);
    for (let at = 0; at < own; ) {
      const column = Math.floor((start + at) / stretch);
      const end = Math.min(own, (column + 1) * stretch - start);
      addCounts(window.subarray(at, end), counts[column]);
      addHits(window, start, Math.min(end, window.length - 8));
      at = end;
      if (column % COLUMNS_A_REPORT === 0) onProgress?.(start + at);
    }
  }
  return { ...found, entropy: counts.map(entropyOf) };
}

function indexOfBytes(bytes: Uint8Array, wanted: Uint8Array): number {
  for (let at = bytes.indexOf(wanted[0]); at >= 0; at = bytes.indexOf(wanted[0], at + 1))
    if (wanted.every((byte, step) => bytes[at + step] === byte)) return at;
  return -1;
}

/** The next place of `wanted` at or after `from`, going round to the start. */
export async function findBytes(source: Source, wanted: Uint8Array, from: number): Promise<number | undefined> {
  for (const [first, end] of [
    [from, source.size],
    [0, from],
  ]) {
    for (let start = first; start < end; start += WINDOW) {
      const at = indexOfBytes(await source.read(start, WINDOW + wanted.length - 1), wanted);
      if (at >= 0) return start + at;
    }
  }
  return undefined;
}
