import type { Mesh } from '../../../core/assets/model';
import type { PartRules } from '../../../core/compose/game';
import { carRole, partIdOf } from '../assets/car';

const BODY = 41;
/** The game animates this part between its two morph targets. */
const MORPHED = 18;
/** A collision tree, which the game builds for these parts itself, numbers its triangles with 16 bits. */
const MOST_COLLIDING = 65_535;

/**
 * What the game needs of one part of a car. It also needs at most 128 atomics, a part id as each geometry's only user data, and
 * the materials and morph targets that some parts have. Those hold because no change adds or removes any of these.
 */
export function carPartRules(mesh: Mesh): PartRules {
  const id = partIdOf(mesh) ?? -1;
  const role = carRole(id);
  return {
    isBody: id === BODY,
    spins: role.endsWith('wheel'),
    isNeeded: id === MORPHED || role === 'collision',
    ignoresFrame: role === 'collision',
    mostTriangles: role === 'collision' ? MOST_COLLIDING : undefined,
  };
}
