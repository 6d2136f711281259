// The engine finds a file's content by passing over top-level chunks until it meets the type that it wants.
import type { Reader } from '../binary/reader';
import type { Format, Probe } from '../format';
import { CHUNK_HEADER_SIZE, readChunk, versionOf } from './chunk';
import { CHUNK_NAMES } from './chunk-types';

const isStamp = (stamp: number): boolean => stamp > 0 && versionOf(stamp) >= 0x31000 && versionOf(stamp) < 0x38000;

/** A file with more chunks than these reads can pass over is judged by its name. */
const MOST_READS = 32;

async function hasLaterSignature(format: Format, types: number[], probe: Probe): Promise<boolean> {
  const isNamed = format.names.test(probe.name);
  // A chunk that we know may be what the file is for, unless the name says otherwise.
  if (CHUNK_NAMES.has(probe.word(0)) && !isNamed) return false;
  let [rest, reads] = [probe, 0];
  let at = 0;
  while (!types.includes(rest.word(at))) {
    if (rest.word(at) <= 0) return false;
    at += CHUNK_HEADER_SIZE + rest.word(at + 4);
    if (at + CHUNK_HEADER_SIZE > rest.size) return false;
    if (at + CHUNK_HEADER_SIZE <= rest.head.length) continue;
    if (!isStamp(probe.word(8))) return false;
    if (++reads > MOST_READS) return isNamed;
    [rest, at] = [await rest.from(at), 0];
  }
  const wanted = await rest.from(at);
  return wanted.size < probe.size && isStamp(wanted.word(8)) && format.hasSignature?.(wanted) === true;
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
  hasDistantSignature: (probe) => hasLaterSignature(format, types, probe),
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
