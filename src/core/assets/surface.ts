import { type Material, type Mesh, usedMaterials } from './model';
import type { AlphaKind } from './pictures';
import type { Scene } from './scene';

/** Whether a mesh is data rather than scenery, as a collision world is: its colours are codes, and it has no light. */
export const isBareWorld = (mesh: Mesh): boolean =>
  mesh.sectors !== undefined && usedMaterials(mesh).every(({ texture }) => !texture);

/** The colour, from 0 to 1, by which a material multiplies its surface. */
export function tintOf(mesh: Mesh, { colour }: Material, isBare: boolean): number[] {
  if (isBare) return [...colour.slice(0, 3).map((value) => value / 255), 1];
  return mesh.isTinted ? colour.map((value) => value / 255) : [1, 1, 1, 1];
}

/** Blending is on only where a texel, a vertex or the material really has alpha. A dual texture never counts. */
export function surfaceAlpha(mesh: Mesh, part: Mesh['parts'][number], textures: Scene['textures']): AlphaKind {
  const { colours, indices, isTinted } = mesh;
  const { colour, texture } = mesh.materials[part.material];
  if (isTinted && colour[3] < 255) return 'blended';
  for (let at = part.start; colours && at < part.start + part.count; at++)
    if (colours[indices[at] * 4 + 3] < 255) return 'blended';
  return textures.get(texture?.name.toLowerCase() ?? '')?.alpha ?? 'opaque';
}
