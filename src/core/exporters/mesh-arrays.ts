import { add, cross, subtract, transformNormals, transformPoints, vectorAt } from '../assets/geometry';
import type { Floats, Indices, Matrix, Mesh, MeshPart } from '../assets/model';

/** The mesh's normals at unit length, which other programs require. A zero normal is rebuilt from its triangles. */
export function repairedNormals({
  normals: stored,
  positions,
  indices,
}: Pick<Mesh, 'normals' | 'positions' | 'indices'>): Floats | undefined {
  if (!stored) return undefined;
  const normals = stored.slice();
  const isEmpty = (at: number): boolean =>
    Math.abs(stored[at]) + Math.abs(stored[at + 1]) + Math.abs(stored[at + 2]) < 1e-6;
  for (let corner = 0; corner < indices.length; corner++) {
    const at = indices[corner] * 3;
    if (!isEmpty(at)) continue;
    const [a, b, c] = [0, 1, 2].map((step) => vectorAt(positions, indices[corner - (corner % 3) + step] * 3));
    normals.set(add(vectorAt(normals, at), cross(subtract(b, a), subtract(c, a))), at);
  }
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2);
    if (length > 1e-20 && length < 1e20) for (let axis = 0; axis < 3; axis++) normals[at + axis] /= length;
    else normals.set([0, 1, 0], at);
  }
  return normals;
}

/** The mesh with `matrix` applied to its vertices. */
export function baked(mesh: Mesh, matrix: Matrix): Mesh {
  return {
    ...mesh,
    positions: transformPoints(mesh.positions, matrix),
    normals: mesh.normals && transformNormals(mesh.normals, matrix),
    morphTargets: mesh.morphTargets.map((target) => transformPoints(target, matrix)),
  };
}

/** A part's triangles, numbered among only the vertices that they use. */
export function compactPart(
  { indices, positions }: Mesh,
  { start, count }: MeshPart,
): { vertices: number[]; indices: Indices } {
  const renumbered = positions.length / 3 < 0xffff ? new Uint16Array(count) : new Uint32Array(count);
  let [lowest, highest] = [positions.length, 0];
  for (let at = start; at < start + count; at++) {
    if (indices[at] < lowest) lowest = indices[at];
    if (indices[at] > highest) highest = indices[at];
  }
  // One more than each vertex's new number, so that 0 stands for one that has none yet.
  const numbers = new Uint32Array(Math.max(0, highest - lowest + 1));
  const vertices: number[] = [];
  for (let at = 0; at < count; at++) {
    const vertex = indices[start + at];
    renumbered[at] = (numbers[vertex - lowest] ||= vertices.push(vertex)) - 1;
  }
  return { vertices, indices: renumbered };
}

/** Picks out the values of these vertices, from an array that has `width` values for each vertex. */
export function gather(values: ArrayLike<number>, width: number, vertices: ArrayLike<number>): Floats {
  const gathered = new Float32Array(vertices.length * width);
  for (let to = 0, vertex = 0; vertex < vertices.length; vertex++) {
    for (let part = 0; part < width; part++) gathered[to++] = values[vertices[vertex] * width + part];
  }
  return gathered;
}
