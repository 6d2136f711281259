import type { Floats, Material, Mesh } from '../../../assets/model';
import { firstNonFinite, warnOfNonFinite } from '../../binary/finite';
import type { Reader } from '../../binary/reader';

/** Marks the vertices of the triangles whose material passes. */
function verticesDrawn(
  { positions, indices, parts, materials }: Mesh,
  passes: (material: Material) => unknown,
): Uint8Array {
  const isDrawn = new Uint8Array(positions.length / 3);
  for (const { material, start, count } of parts) {
    if (passes(materials[material])) for (const vertex of indices.subarray(start, start + count)) isDrawn[vertex] = 1;
  }
  return isDrawn;
}

/**
 * Sets each NaN and infinity in a mesh's vertices to 0, since they would spoil bounds and exports. Real files hold them in
 * coordinates that nothing draws, so only those that are drawn get a warning.
 */
export function mendVertices(mesh: Mesh, reader: Reader): void {
  function mend(
    values: Floats,
    size: number,
    name: string,
    isUsedBy: (material: Material) => unknown = () => true,
  ): void {
    const first = firstNonFinite(values);
    if (first < 0) return;
    const isDrawn = verticesDrawn(mesh, isUsedBy);
    let message: string | undefined;
    for (let at = first; at < values.length; at++) {
      if (Number.isFinite(values[at])) continue;
      const vertex = Math.floor(at / size);
      if (isDrawn[vertex]) message ??= `vertex ${vertex} has ${values[at]} in its ${name}, which is read as 0.`;
      values[at] = 0;
    }
    if (message) warnOfNonFinite(reader, message, reader.base);
  }

  for (const positions of [mesh.positions, ...mesh.morphTargets]) mend(positions, 3, 'position');
  if (mesh.normals) mend(mesh.normals, 3, 'normal');
  for (const [set, uvs] of mesh.uvs.entries())
    mend(uvs, 2, 'UVs', ({ texture, dual }) => [texture ?? dual, dual].at(set));
}
