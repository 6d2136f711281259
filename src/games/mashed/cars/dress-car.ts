import { type Model } from '../../../core/assets/model';
import { CAR_TEXTURES, carParts, carRole, GLOSSY_PARTS, partIdOf } from '../assets/car';

const GLOSS = { texture: { name: CAR_TEXTURES.gloss, sampler: 0x1102 }, strength: 0.25 };

/**
 * Names a car's parts, hides those that the game does not draw on an intact car, and adds its gloss. The parts
 * overlap, and only their ids tell them apart.
 */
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
