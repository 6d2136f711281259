// A lossless tree of a file's chunks. Changing one node and writing the tree mends every size above it, and keeps all other bytes.
import type { Bytes } from '../../assets/address';
import { ProblemError } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import type { Reader } from '../binary/reader';
import { readerOf } from '../binary/reader';
import { Writer } from '../binary/writer';
import { CHUNK_HEADER_SIZE, readChunk } from './chunk';
import { CHUNK, CHUNK_NAMES } from './chunk-types';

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

/** Nodes are never changed in place, so one may be used in several trees. A whole file is a node without a header. */
export interface ChunkNode {
  readonly type: number;
  readonly stamp: number;
  readonly children: readonly ChunkNode[];
  /** What follows the children: all of a leaf's body, or a container's padding. */
  readonly data: Bytes;
}

function readBody(reader: Reader, depth: number): Pick<ChunkNode, 'children' | 'data'> {
  checkLimit('nesting depth', depth / 2);
  const children: ChunkNode[] = [];
  while (
    reader.remaining >= CHUNK_HEADER_SIZE &&
    reader.peekU32() !== 0 &&
    (depth > 0 || (reader.peekU32(4) ?? 0) <= reader.remaining - CHUNK_HEADER_SIZE)
  ) {
    const { type, stamp, body } = readChunk(reader);
    const inside = CONTAINERS.has(type)
      ? readBody(body, depth + 1)
      : { children: [], data: body.bytes(body.remaining, 'data') };
    children.push({ type, stamp, ...inside });
  }
  return { children, data: reader.bytes(reader.remaining, 'padding') };
}

export const readChunkTree = (file: Bytes): ChunkNode => ({ type: 0, stamp: 0, ...readBody(readerOf(file), 0) });

/** The node of one written chunk. */
export const chunkFrom = (bytes: Bytes): ChunkNode => readChunkTree(bytes).children[0];

const sizeOf = ({ children, data }: ChunkNode): number =>
  children.reduce((size, child) => size + CHUNK_HEADER_SIZE + sizeOf(child), data.length);

function writeBody(writer: Writer, { children, data }: ChunkNode): Writer {
  for (const child of children) writeBody(writer.u32(child.type, sizeOf(child), child.stamp), child);
  return writer.bytes(data);
}

export const writeChunkTree = (file: ChunkNode): Bytes => writeBody(new Writer(sizeOf(file)), file).finish();

/** Writes a file again from its leaves, working out every size afresh. An intact file comes out the same. */
export const rewriteChunks = (file: Bytes): Bytes => writeChunkTree(readChunkTree(file));

/** `tree` with `now` in the place of `old`, which is found by identity at any depth. Untouched branches are shared. */
export function replaceChunk(tree: ChunkNode, old: ChunkNode, ...now: ChunkNode[]): ChunkNode {
  const { children } = tree;
  if (children.includes(old)) return { ...tree, children: children.toSpliced(children.indexOf(old), 1, ...now) };
  for (const [at, child] of children.entries()) {
    const changed = replaceChunk(child, old, ...now);
    if (changed !== child) return { ...tree, children: children.with(at, changed) };
  }
  return tree;
}

export const childrenOf = ({ children }: ChunkNode, type: number): ChunkNode[] =>
  children.filter((child) => child.type === type);

export function childOf({ children }: ChunkNode, type: number): ChunkNode {
  const child = children.find((other) => other.type === type);
  if (!child) throw new ProblemError({ kind: 'damaged', message: `expected ${CHUNK_NAMES.get(type)}.` });
  return child;
}

/** The bytes of a container's STRUCT. */
export const fieldsOf = (node: ChunkNode): Bytes => childOf(node, CHUNK.STRUCT).data;

/** The container with some bytes of its STRUCT overwritten. */
export function patched(node: ChunkNode, offset: number, fields: Writer): ChunkNode {
  const struct = childOf(node, CHUNK.STRUCT);
  const data = new Uint8Array(struct.data);
  data.set(fields.finish(), offset);
  return replaceChunk(node, struct, { ...struct, data });
}
