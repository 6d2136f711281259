import type { Mesh, MeshPart } from '../../../assets/model';
import type { Reader } from '../../binary/reader';
import { plainMaterial } from './material';

/** Triangles of one material, three indices each. */
export interface Batch {
  material: number;
  indices: Uint32Array;
}

/** Where a stored triangle keeps its three corners and its material, among four u16. */
export type TriangleLayout = readonly [v0: number, v1: number, v2: number, material: number];

function unstrip(strip: Uint32Array): Uint32Array {
  const list = new Uint32Array(Math.max(0, strip.length - 2) * 3);
  let size = 0;
  for (let at = 2; at < strip.length; at++) {
    const first = strip[at - 2 + (at & 1)];
    const second = strip[at - 1 - (at & 1)];
    if (first === second || first === strip[at] || second === strip[at]) continue;
    list[size++] = first;
    list[size++] = second;
    list[size++] = strip[at];
  }
  return list.subarray(0, size);
}

/** The mesh plugin is what the engine draws, so it wins over the triangle list. */
export function readMeshPlugin(reader: Reader): Batch[] {
  const isStrip = (reader.u32('flags') & 1) !== 0;
  const count = reader.u32('mesh count');
  reader.u32('index total');
  return reader.list(count, () => {
    const length = reader.u32('index count');
    const material = reader.u32('material');
    const indices = reader.u32s(length, 'indices');
    return { material, indices: isStrip ? unstrip(indices) : indices.subarray(0, length - (length % 3)) };
  });
}

export function batchTriangles(
  triangles: Uint16Array,
  [a, b, c, materialAt]: TriangleLayout,
  materialBase = 0,
): Batch[] {
  const lists = new Map<number, number[]>();
  for (let at = 0; at < triangles.length; at += 4) {
    const material = materialBase + triangles[at + materialAt];
    const list = lists.get(material) ?? [];
    if (list.push(triangles[at + a], triangles[at + b], triangles[at + c]) === 3) lists.set(material, list);
  }
  return Array.from(lists, ([material, list]) => ({ material, indices: Uint32Array.from(list) }));
}

/** Batches whose indices count from `firstVertex`, among `vertexCount` vertices. */
export interface Piece {
  batches: Batch[];
  firstVertex: number;
  vertexCount: number;
}

/** One index list with one run a material. Triangles that name a vertex that is not there are left out. */
export function joinBatches(
  pieces: Piece[],
  listed: Mesh['materials'],
  reader: Reader,
): Pick<Mesh, 'indices' | 'parts' | 'materials'> {
  const runs = pieces
    .flatMap((piece) =>
      piece.batches.map((batch) => ({
        piece,
        indices: batch.indices,
        material: Math.min(batch.material, listed.length),
      })),
    )
    .sort((first, second) => first.material - second.material);
  const total = runs.reduce((sum, run) => sum + run.indices.length, 0);
  const vertices = pieces.reduce((sum, piece) => sum + piece.vertexCount, 0);
  const joined = vertices < 0xffff ? new Uint16Array(total) : new Uint32Array(total);
  const parts: MeshPart[] = [];
  let size = 0;
  for (const {
    piece: { firstVertex, vertexCount },
    indices,
    material,
  } of runs) {
    const start = size;
    for (let at = 0; at < indices.length; at += 3) {
      if (indices[at] >= vertexCount || indices[at + 1] >= vertexCount || indices[at + 2] >= vertexCount) continue;
      joined[size++] = firstVertex + indices[at];
      joined[size++] = firstVertex + indices[at + 1];
      joined[size++] = firstVertex + indices[at + 2];
    }
    const last = parts.at(-1);
    if (last?.material === material) last.count += size - start;
    else if (size > start) parts.push({ material, start, count: size - start });
  }
  if (size < total) {
    const message = `${(total - size) / 3} triangles have a vertex index out of range, and are left out.`;
    reader.warn({ kind: 'damaged', message, offset: reader.base });
  }
  // Collision worlds of other games keep their own data where the material goes.
  const materials = parts.at(-1)?.material === listed.length ? [...listed, plainMaterial()] : listed;
  return { indices: size < total ? joined.slice(0, size) : joined, parts, materials };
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
