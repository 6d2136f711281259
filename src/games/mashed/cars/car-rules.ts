import { type Mesh, type Model } from '../../../core/assets/model';
import type { PartRules } from '../../../core/compose/game';
import { carRole, isCar, partIdOf } from '../assets/car';

const BODY = 41;
/** The game animates this part between its two morph targets. */
const MORPHED = 18;
/** A collision tree, which the game builds for these parts itself, numbers its triangles with 16 bits. */
const MOST_COLLIDING = 65_535;
const [MOST_ATOMICS, ID_COUNT] = [128, 140];
/** The game uses the first material of these parts without checking that there is one. */
const NEED_MATERIAL = [17, 21, 24, 59, 60, 61, 62];

/** What a GLB's change to one part of a car must respect. Such a change cannot cause any other of `carFaults`. */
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

function partFault(mesh: Mesh): string | undefined {
  const id = partIdOf(mesh);
  if (id === undefined || mesh.userData.length !== 1)
    return 'Each geometry of a car needs exactly one user-data array, which holds its part id.';
  if (!Number.isInteger(id) || id < 0 || id >= ID_COUNT)
    return `A car’s part ids go from 0 to ${ID_COUNT - 1}, and it has ${id}.`;
  // The mesh's own positions are its first morph target.
  if (id === MORPHED && mesh.morphTargets.length === 0) return `Part ${id} of a car needs two morph targets.`;
  if (NEED_MATERIAL.includes(id) && mesh.materials.length === 0) return `Part ${id} of a car needs a material.`;
  if (mesh.indices.length / 3 > (carPartRules(mesh).mostTriangles ?? Infinity))
    return `Part ${id} of a car may have ${MOST_COLLIDING.toLocaleString('en')} triangles.`;
  return undefined;
}

function carFaults(model: Model): string[] {
  const meshes = model.nodes.flatMap(({ mesh }) => mesh ?? []);
  const faults = meshes.flatMap((mesh) => partFault(mesh) ?? []);
  return meshes.length > MOST_ATOMICS ? [`A car may have ${MOST_ATOMICS} atomics.`, ...faults] : faults;
}

/** Why the game could not use `model` in the place of the car `old`. What the old car does too is accepted. */
export function carFault(model: Model, old: Model): string | undefined {
  if (!isCar(old)) return undefined;
  const accepted = new Set(carFaults(old));
  return carFaults(model).find((fault) => !accepted.has(fault));
}
