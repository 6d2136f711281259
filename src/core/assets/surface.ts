import { type Material, type Mesh, usedMaterials } from './model';
import type { AlphaKind } from './pictures';
import type { Scene } from './scene';

/** Collision and gate worlds, whose material colours are data and which have no light of their own. */
export const isBareWorld = (mesh: Mesh): boolean =>
  mesh.sectors !== undefined && usedMaterials(mesh).every(({ texture }) => !texture);

/** What a material multiplies its surface by, 0 to 1. */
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
