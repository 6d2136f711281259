import type { Bytes } from '../../assets/address';
import { checkLimit } from '../binary/limits';
import type { Reader } from '../binary/reader';
import { readerOf } from '../binary/reader';
import { concat } from '../binary/writer';
import { CHUNK_HEADER_SIZE, readChunk, writeChunk } from './chunk';
import { CHUNK } from './chunk-types';

/** The types whose bodies are only more chunks. */
const CONTAINERS = new Set<number>(
  (
    [
      'EXTENSION',
      'CAMERA',
      'TEXTURE',
      'MATERIAL',
      'MATLIST',
      'PLANESECTOR',
      'ATOMICSECTOR',
      'WORLD',
      'FRAMELIST',
      'GEOMETRY',
      'CLUMP',
      'LIGHT',
      'ATOMIC',
      'TEXTURENATIVE',
      'TEXDICTIONARY',
      'GEOMETRYLIST',
      'UVANIMDICT',
    ] as const
  ).map((name) => CHUNK[name]),
);

/** Writes a run of chunks again from its leaves, working out every size afresh. An intact file comes out the same. */
export function rebuildChunks(reader: Reader, depth = 0): Bytes {
  checkLimit('nesting depth', depth / 2);
  const parts: Bytes[] = [];
  while (
    reader.remaining >= CHUNK_HEADER_SIZE &&
    reader.peekU32() !== 0 &&
    (depth > 0 || (reader.peekU32(4) ?? 0) <= reader.remaining - CHUNK_HEADER_SIZE)
  ) {
    const { type, stamp, body } = readChunk(reader);
    parts.push(
      writeChunk(
        type,
        [CONTAINERS.has(type) ? rebuildChunks(body, depth + 1) : body.bytes(body.remaining, 'data')],
        stamp,
      ),
    );
  }
  return concat([...parts, reader.bytes(reader.remaining, 'padding')]);
}

export const rewriteChunks = (file: Bytes): Bytes => rebuildChunks(readerOf(file));
