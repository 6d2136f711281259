import type { Bytes } from '../../assets/address';
import { hex } from '../../assets/problem';
import { type Reader, viewOf } from '../binary/reader';
import { alignUp, Writer } from '../binary/writer';
import type { Embedded } from '../format';
import { CHUNK, CHUNK_NAMES } from './chunk-types';

export const STAMP_FIELD = 'library stamp';
export const CHUNK_HEADER_SIZE = 12;
/** The stamp of version 3.7.0.2, which new chunks get. */
const WRITTEN_STAMP = 0x1c02000a;

export interface Chunk {
  type: number;
  stamp: number;
  /** 0x37002 for 3.7.0.2. */
  version: number;
  body: Reader;
}

const chunkName = (type: number): string => CHUNK_NAMES.get(type) ?? `chunk ${hex(type)}`;

export const versionOf = (stamp: number): number =>
  stamp < 0x10000 ? stamp << 8 : (((stamp >>> 14) & 0x3ff00) + 0x30000) | ((stamp >>> 16) & 0x3f);

const versionText = (version: number): string =>
  [version >> 16, (version >> 12) & 15, (version >> 8) & 15, version & 0xff].join('.');

export function readChunkHeader(reader: Reader): { type: number; size: number; stamp: number } {
  const header = { type: reader.u32('chunk type'), size: reader.u32('chunk size'), stamp: reader.u32(STAMP_FIELD) };
  if (reader.isTracing) reader.traced(`version ${versionText(versionOf(header.stamp))}`);
  return header;
}

/** A chunk that overruns its parent is cut to fit, so that what is there can be read. A file is warned of this once. */
export function readChunk(reader: Reader): Chunk {
  const type = reader.peekU32() ?? 0;
  const size = reader.peekU32(4) ?? 0;
  const room = reader.remaining - CHUNK_HEADER_SIZE;
  if (room < 0) throw reader.damaged(`expected a chunk, but ${reader.remaining} bytes remain.`);
  if (size > room && reader.warnings.length === 0) {
    reader.warn({
      kind: 'damaged',
      offset: reader.offset,
      message: `${chunkName(type)} says it holds ${size} bytes, but ${room} remain.`,
    });
  }
  const length = CHUNK_HEADER_SIZE + Math.min(size, room);
  const body = reader.isTracing
    ? reader.section(length, chunkName(type), CHUNK_NAMES.has(type) ? undefined : 'unknown chunk')
    : reader.section(length, 'a chunk');
  const { stamp } = readChunkHeader(body);
  return { type, stamp, version: versionOf(stamp), body };
}

/** The next chunk of this type. Others are passed over, as the engine does. */
export function findChunk(reader: Reader, type: number): Chunk {
  const start = reader.offset;
  while (reader.remaining >= CHUNK_HEADER_SIZE) {
    const chunk = readChunk(reader);
    if (chunk.type === type) return chunk;
  }
  throw reader.damaged(`expected ${chunkName(type)} here.`, start);
}

/** Whether a chunk of this type, and in it a STRUCT of the same stamp, begin `ahead` bytes past the reader. */
export const startsWithStruct = (reader: Reader, ahead: number, type: number): boolean =>
  reader.peekU32(ahead) === type &&
  reader.peekU32(ahead + 12) === CHUNK.STRUCT &&
  reader.peekU32(ahead + 8) === reader.peekU32(ahead + 20);

/** How a scan knows a file that is one chunk of this type: by a version 3 stamp, and by what comes first inside it. */
export const embeddedChunk = (type: number, extension: string): Embedded => ({
  firstWord: type,
  name: `chunk.${extension}`,
  lengthOf(bytes) {
    if (bytes.length < 2 * CHUNK_HEADER_SIZE) return undefined;
    const view = viewOf(bytes);
    const [size, stamp, firstInside, thirdInside] = [4, 8, 12, 20].map((at) => view.getUint32(at, true));
    // An animation begins with its own version, and a platform-independent dictionary has two words before an image.
    const hasInside = thirdInside === stamp || firstInside === 0x100 || thirdInside === CHUNK.IMAGE;
    return hasInside && stamp > 0 && versionOf(stamp) >> 15 === 6 ? CHUNK_HEADER_SIZE + size : undefined;
  },
});

export const readStruct = (reader: Reader): Reader => findChunk(reader, CHUNK.STRUCT).body;

export function readString(reader: Reader, name: string): string {
  const { body } = findChunk(reader, CHUNK.STRING);
  return body.name(body.remaining, name);
}

export type PluginReaders<Owner> = Partial<Record<number, (body: Reader, owner: Owner) => void>>;

/** Reads the EXTENSION that ends most chunks. A plugin that cannot be read is skipped with a warning. */
export function readPlugins<Owner>(reader: Reader, plugins?: PluginReaders<Owner>, owner?: Owner): void {
  if (reader.peekU32() !== CHUNK.EXTENSION) return;
  const list = readChunk(reader).body;
  while (list.remaining >= CHUNK_HEADER_SIZE) {
    const { type, body } = readChunk(list);
    const read = plugins?.[type];
    if (read && owner) body.attempt(chunkName(type), () => read(body, owner));
    else body.skipRest('plugin data');
  }
}

export function writeChunk(type: number, parts: (Bytes | Writer)[] = [], stamp = WRITTEN_STAMP): Bytes {
  const bodies = parts.map((part) => (part instanceof Writer ? part.finish() : part));
  const size = bodies.reduce((sum, body) => sum + body.length, 0);
  const writer = new Writer(CHUNK_HEADER_SIZE + size).u32(type, size, stamp);
  for (const body of bodies) writer.bytes(body);
  return writer.finish();
}

export const writeStruct = (fields: Writer, stamp?: number): Bytes => writeChunk(CHUNK.STRUCT, [fields], stamp);

export const writeString = (text: string, stamp?: number): Bytes =>
  writeChunk(CHUNK.STRING, [new Writer().name(text, alignUp(text.length + 1, 4))], stamp);
