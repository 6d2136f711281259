import type { Bytes } from '../../../assets/address';
import type { Indices, Mesh, MeshPart } from '../../../assets/model';
import type { Reader } from '../../binary/reader';
import { Writer } from '../../binary/writer';
import { plainMaterial } from './material';

/** Triangles of one material: three indices each, or a strip. */
export interface Batch {
  isStrip: boolean;
  material: number;
  indices: Uint32Array;
}

/** Where a stored triangle keeps its three corners and its material, among four u16. */
export type TriangleLayout = readonly [v0: number, v1: number, v2: number, material: number];

/** The mesh plugin is what the engine draws, so it wins over the triangle list. */
export function readMeshPlugin(reader: Reader): Batch[] {
  const isStrip = (reader.u32('flags') & 1) !== 0;
  const count = reader.u32('mesh count');
  reader.u32('index total');
  return reader.list(count, () => {
    const length = reader.u32('index count');
    const material = reader.u32('material');
    return { material, isStrip, indices: reader.u32s(length, 'indices') };
  });
}

export function batchTriangles(stored: Uint8Array, [a, b, c, materialAt]: TriangleLayout, materialBase = 0): Batch[] {
  const triangles = new Uint16Array(stored.slice().buffer);
  const lists = new Map<number, number[]>();
  for (let at = 0; at < triangles.length; at += 4) {
    const material = materialBase + triangles[at + materialAt];
    const list = lists.get(material) ?? [];
    if (list.push(triangles[at + a], triangles[at + b], triangles[at + c]) === 3) lists.set(material, list);
  }
  return Array.from(lists, ([material, list]) => ({ material, indices: Uint32Array.from(list), isStrip: false }));
}

/** Batches whose indices count from `firstVertex`, among `vertexCount` vertices. */
export interface Piece {
  batches: Batch[];
  firstVertex: number;
  vertexCount: number;
}

/** Appends a batch to `joined` from `size` on. Returns the new size, and counts bad triangles in `faults`. */
function append(
  joined: Indices,
  start: number,
  { indices, isStrip }: Batch,
  { firstVertex, vertexCount }: Piece,
  faults: { count: number },
): number {
  let size = start;
  for (let at = 2; at < indices.length; at += isStrip ? 1 : 3) {
    const swap = isStrip ? at & 1 : 0;
    const first = indices[at - 2 + swap];
    const second = indices[at - 1 - swap];
    const third = indices[at];
    if (isStrip && (first === second || first === third || second === third)) continue;
    if (first >= vertexCount || second >= vertexCount || third >= vertexCount) faults.count++;
    else {
      joined[size++] = firstVertex + first;
      joined[size++] = firstVertex + second;
      joined[size++] = firstVertex + third;
    }
  }
  return size;
}

/** Joins batches into one index list, with one run for each material. Triangles that name a vertex that is not there are left out. */
export function joinBatches(
  pieces: Piece[],
  listed: Mesh['materials'],
  reader: Reader,
): Pick<Mesh, 'indices' | 'parts' | 'materials'> {
  const runs: { piece: Piece; batch: Batch; material: number }[] = [];
  let [most, vertices] = [0, 0];
  for (const piece of pieces) {
    vertices += piece.vertexCount;
    for (const batch of piece.batches) {
      runs.push({ piece, batch, material: Math.min(batch.material, listed.length) });
      most += batch.indices.length * (batch.isStrip ? 3 : 1);
    }
  }
  const joined = vertices < 0xffff ? new Uint16Array(most) : new Uint32Array(most);
  const parts: MeshPart[] = [];
  const faults = { count: 0 };
  let size = 0;
  for (const { piece, batch, material } of runs.sort((first, second) => first.material - second.material)) {
    const start = size;
    size = append(joined, start, batch, piece, faults);
    const last = parts.at(-1);
    if (last?.material === material) last.count += size - start;
    else if (size > start) parts.push({ material, start, count: size - start });
  }
  if (faults.count > 0) {
    reader.warn({
      kind: 'damaged',
      code: 'index out of range',
      message: `${faults.count} triangles have a vertex index out of range, and are left out.`,
      offset: reader.base,
    });
  }
  // Collision worlds of other games keep their own data where the material goes.
  const materials = parts.at(-1)?.material === listed.length ? [...listed, plainMaterial()] : listed;
  return { indices: joined.subarray(0, size), parts, materials };
}

export function writeTriangles(
  { indices, parts }: Mesh,
  [a, b, c, materialAt]: TriangleLayout,
): Uint16Array<ArrayBuffer> {
  const triangles = new Uint16Array((indices.length / 3) * 4);
  for (const { material, start, count } of parts) {
    for (let from = start, to = (start / 3) * 4; from < start + count; from += 3, to += 4) {
      triangles[to + a] = indices[from];
      triangles[to + b] = indices[from + 1];
      triangles[to + c] = indices[from + 2];
      triangles[to + materialAt] = material;
    }
  }
  return triangles;
}

/** The body of a mesh plugin that draws a triangle list for each material. */
export function writeMeshPlugin({ indices, parts }: Mesh): Bytes {
  const writer = new Writer().u32(0, parts.length, indices.length);
  for (const { material, start, count } of parts)
    writer.u32(count, material).bytes(Uint32Array.from(indices.subarray(start, start + count)));
  return writer.finish();
}
