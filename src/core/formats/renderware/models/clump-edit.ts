// Changes the atomics of a stored clump. Every chunk that is not named here keeps its bytes.
import type { Bytes } from '../../../assets/address';
import { transformPoints } from '../../../assets/geometry';
import type { Vector } from '../../../assets/model';
import { readerOf, viewOf } from '../../binary/reader';
import { Writer } from '../../binary/writer';
import {
  type ChunkNode,
  childOf,
  childrenOf,
  fieldsOf,
  patched,
  readChunkTree,
  replaceChunk,
  writeChunkTree,
} from '../chunk-tree';
import { CHUNK } from '../chunk-types';
import { readMatrix } from './matrix';

const [FRAMES_AT, FRAME_SIZE, POSITION_IN_FRAME] = [4, 56, 36];
const [FRAME_OF_ATOMIC, GEOMETRY_OF_ATOMIC] = [0, 4];

const wordOf = (chunk: ChunkNode, at: number): number => viewOf(fieldsOf(chunk)).getUint32(at, true);
const withWord = (chunk: ChunkNode, at: number, word: number): ChunkNode => patched(chunk, at, new Writer().u32(word));
const geometriesOf = (clump: ChunkNode): ChunkNode[] => childrenOf(childOf(clump, CHUNK.GEOMETRYLIST), CHUNK.GEOMETRY);

/** Adds a child after the last of its type, and counts it in the first word of the parent's STRUCT. */
function withAnother(parent: ChunkNode, child: ChunkNode): ChunkNode {
  const children = parent.children.toSpliced(
    parent.children.findLastIndex(({ type }) => type === child.type) + 1,
    0,
    child,
  );
  return withWord({ ...parent, children }, 0, wordOf(parent, 0) + 1);
}

/** The clumps of one file. Atomics are numbered through the whole file as it was read. */
export class ClumpEdit {
  private tree: ChunkNode;
  private readonly places: { clump: number; atomic: number }[];

  constructor(file: Bytes) {
    this.tree = readChunkTree(file);
    this.places = childrenOf(this.tree, CHUNK.CLUMP).flatMap((node, clump) =>
      childrenOf(node, CHUNK.ATOMIC).map((_, atomic) => ({ clump, atomic })),
    );
  }

  get atomicCount(): number {
    return this.places.length;
  }

  geometryOf(index: number): ChunkNode {
    const { clump, atomic } = this.at(index);
    return geometriesOf(clump)[wordOf(atomic, GEOMETRY_OF_ATOMIC)];
  }

  /** If other atomics draw the same geometry, they keep it, and this one gets its own. */
  setGeometry(index: number, geometry: ChunkNode): void {
    const { clump, atomic } = this.at(index);
    const [old, own] = [this.geometryOf(index), wordOf(atomic, GEOMETRY_OF_ATOMIC)];
    if (geometry === old) return;
    const isShared = childrenOf(clump, CHUNK.ATOMIC).some(
      (other) => other !== atomic && wordOf(other, GEOMETRY_OF_ATOMIC) === own,
    );
    if (!isShared) return this.replace(old, geometry);
    this.replace(atomic, withWord(atomic, GEOMETRY_OF_ATOMIC, geometriesOf(clump).length));
    this.addGeometry(clump, geometry);
  }

  /** Adds an atomic that has this one's frame, flags and plugins. */
  addBeside(index: number, geometry: ChunkNode): void {
    const { clump, atomic } = this.at(index);
    this.replace(clump, withAnother(clump, withWord(atomic, GEOMETRY_OF_ATOMIC, geometriesOf(clump).length)));
    this.addGeometry(clump, geometry);
  }

  /** Moves the atomic's frame to `origin`, which is in that frame's own space. */
  moveFrame(index: number, origin: Vector): void {
    const { clump, atomic } = this.at(index);
    const frames = childOf(clump, CHUNK.FRAMELIST);
    const at = FRAMES_AT + wordOf(atomic, FRAME_OF_ATOMIC) * FRAME_SIZE;
    const matrix = readMatrix(readerOf(fieldsOf(frames).subarray(at)));
    if (origin.every((value) => value === 0)) return;
    const position = transformPoints(Float32Array.from(origin), matrix);
    this.replace(frames, patched(frames, at + POSITION_IN_FRAME, new Writer().bytes(position)));
  }

  finish(): Bytes {
    return writeChunkTree(this.tree);
  }

  private at(index: number): { clump: ChunkNode; atomic: ChunkNode } {
    const place = this.places[index];
    const clump = childrenOf(this.tree, CHUNK.CLUMP)[place.clump];
    return { clump, atomic: childrenOf(clump, CHUNK.ATOMIC)[place.atomic] };
  }

  private addGeometry(clump: ChunkNode, geometry: ChunkNode): void {
    const list = childOf(clump, CHUNK.GEOMETRYLIST);
    this.replace(list, withAnother(list, { ...geometry }));
  }

  private replace(old: ChunkNode, now: ChunkNode): void {
    this.tree = replaceChunk(this.tree, old, now);
  }
}
