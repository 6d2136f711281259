import { type Model } from '../../../core/assets/model';
import { CAR_TEXTURES, carParts, carRole, GLOSSY_PARTS, partIdOf } from '../assets/car';

const GLOSS = { texture: { name: CAR_TEXTURES.gloss, sampler: 0x1102 }, strength: 0.25 };

/** A car's atomics overlap, and only their part ids tell which the game draws. */
export function dressCar({ nodes }: Model): void {
  const shown = carParts('game', 'intact');
  for (const node of nodes) {
    if (!node.mesh) continue;
    const id = partIdOf(node.mesh);
    node.isHidden = id === undefined || !shown.includes(id);
    if (id === undefined) continue;
    node.name = `${carRole(id)} ${id}`;
    if (GLOSSY_PARTS.includes(id)) for (const material of node.mesh.materials) material.environment ??= GLOSS;
  }
}
