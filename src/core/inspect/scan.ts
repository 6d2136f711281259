import type { Bytes } from '../assets/address';
import type { Member } from '../assets/archive';
import { hex, ProblemError } from '../assets/problem';
import { latin1 } from '../formats/binary/reader';
import type { Source } from '../formats/binary/source';
import type { FormatRegistry } from '../formats/registry';
import { type Hit, type HitFinder, hitFinder, indexOfBytes } from './signatures';

const WINDOW = 16 << 20;
/** A RenderWare chunk states its length. Anything else is found only if it ends within this much past its window. */
const OVERLAP = 8 << 20;
const ENTROPY_COLUMNS = 512;
const MOST_FOUND = 5000;
const SHORTEST_STRING = 6;

export interface Survey {
  hits: Member[];
  strings: { offset: number; text: string }[];
  /** The entropy of each equal stretch of the file, from 0 to 8 bits a byte. */
  entropy: number[];
}

function tryAt(hitAt: HitFinder, window: Bytes, view: DataView, at: number, room: number): Hit | undefined {
  try {
    return hitAt(window, view, at, room);
  } catch (error) {
    if (error instanceof ProblemError) return undefined;
    throw error;
  }
}

function addStrings(bytes: Bytes, start: number, strings: Survey['strings']): void {
  for (let at = 0, from = 0; at <= bytes.length && strings.length < MOST_FOUND; at++) {
    if (bytes[at] >= 32 && bytes[at] < 127) continue;
    if (at - from >= SHORTEST_STRING)
      strings.push({ offset: start + from, text: latin1(bytes.subarray(from, Math.min(at, from + 200))) });
    from = at + 1;
  }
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
  const hitAt = hitFinder(formats);
  let next = 0;
  for (let start = 0; start < source.size; start += WINDOW) {
    const window = await source.read(start, WINDOW + OVERLAP);
    const view = new DataView(window.buffer, window.byteOffset, window.length);
    const own = Math.min(WINDOW, window.length);
    addStrings(window.subarray(0, own), start, found.strings);
    for (let at = 0; at < own; ) {
      const column = Math.floor((start + at) / stretch);
      for (const [tally, end] = [counts[column], Math.min(own, (column + 1) * stretch - start)]; at < end; at++)
        tally[window[at]]++;
    }
    for (
      let at = Math.max(0, next - start);
      at < Math.min(own, window.length - 8) && found.hits.length < MOST_FOUND;
      at++
    ) {
      const hit = tryAt(hitAt, window, view, at, source.size - start - at);
      if (!hit) continue;
      const { label, shift = 0, length, size = length, unpack } = hit;
      const offset = start + at + shift;
      found.hits.push({
        name: `${hex(offset, 8)} ${label}`,
        offset,
        size,
        steps: [
          { kind: 'range', offset, size: length },
          ...(unpack ? [unpack, { kind: 'range' as const, offset: 0, size }] : []),
        ],
      });
      next = offset + length;
      at = next - start - 1;
    }
    onProgress?.(start + own);
  }
  return { ...found, entropy: counts.map(entropyOf) };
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
