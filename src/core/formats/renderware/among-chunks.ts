// The engine finds a file's content by passing over top-level chunks until it meets the type that it wants.
import type { Reader } from '../binary/reader';
import type { Format, Probe } from '../format';
import { CHUNK_HEADER_SIZE, readChunk, versionOf } from './chunk';
import { CHUNK_NAMES } from './chunk-types';

const isStamp = (stamp: number): boolean => stamp > 0 && versionOf(stamp) >= 0x31000 && versionOf(stamp) < 0x38000;

/** Where the first chunk of one of these types begins. If the head ends first, the last place that it leads to. */
function startOf({ word, size }: Probe, types: number[]): number | undefined {
  let at = 0;
  while (word(at + 8) >= 0 && !types.includes(word(at))) {
    if (word(at) === 0) return undefined;
    at += CHUNK_HEADER_SIZE + word(at + 4);
  }
  return at + CHUNK_HEADER_SIZE <= size ? at : undefined;
}

function hasLaterSignature(format: Format, types: number[], probe: Probe): boolean {
  const start = startOf(probe, types);
  const isNamed = format.names.test(probe.name);
  // A chunk that we know may be what the file is for, unless the name says otherwise.
  if (!start || (CHUNK_NAMES.has(probe.word(0)) && !isNamed)) return false;
  const word = (offset: number): number => probe.word(start + offset);
  // The chunks in front are too long to see past, so the name decides.
  if (word(2 * CHUNK_HEADER_SIZE) < 0) return isNamed && isStamp(probe.word(8));
  const rest = { name: probe.name, size: probe.size - start, head: probe.head.subarray(start), word };
  return isStamp(word(8)) && format.hasSignature?.(rest) === true;
}

function skipChunksUntil(reader: Reader, types: number[]): void {
  for (let type = reader.peekU32(); type && !types.includes(type); type = reader.peekU32()) {
    if (CHUNK_HEADER_SIZE + (reader.peekU32(4) ?? 0) > reader.remaining) return;
    readChunk(reader).body.skipRest('data');
  }
}

/**
 * The same format, for a file that has other chunks before or after those of `types`. Its `read` must take the whole
 * file as one reader, which it then gets at the first such chunk.
 */
export const amongChunks = (format: Format, ...types: number[]): Format => ({
  ...format,
  hasSignature: (probe) => format.hasSignature?.(probe) === true || hasLaterSignature(format, types, probe),
  async read(file) {
    const reader = await file.reader();
    skipChunksUntil(reader, types);
    if (!types.includes(reader.peekU32() ?? 0))
      throw reader.damaged(`its name says “${format.label}”, but none of its chunks is that.`);
    const assets = await format.read({ ...file, reader: () => Promise.resolve(reader) });
    skipChunksUntil(reader, types);
    return assets;
  },
});
