// Compares the objects that stand for one part with that part, and gives the smallest changes that make it so.
import {
  determinant,
  invert,
  multiply,
  positionOf,
  subtract,
  transformPoints,
  translation,
  vectorAt,
} from '../../assets/geometry';
import { IDENTITY, type Matrix, type Mesh, type Vector } from '../../assets/model';
import { baked, gather } from '../../exporters/mesh-arrays';
import { centreOf } from './assign-objects';
import type { EditedPart } from './edited-model';
import { differences, type Look, type Looks, ownLook, slotsOfTriangles } from './looks';
import { type Match, matchTriangles, toleranceFor } from './match-triangles';
import type { GlbLook, GlbObject } from './read-glb';
import { boundsOfAll, facingAsUnder, type Shape, type Surface, transform, triangleCount } from './shape';

export interface PartChanges {
  shape?: Shape;
  position?: Matrix;
  /** What differs in the part's own materials, by slot. */
  looks: Map<number, Partial<Look>>;
}

type Surfaces = Surface<GlbLook>[];

/** The export turns a frame that is skewed by up to 1e-4 into a rotation and a scale, so less than this is no change. */
const LEAST_TURN = 3e-4;

export const hasChanges = ({ shape, position, looks }: PartChanges): boolean => !!shape || !!position || looks.size > 0;

/** Takes the rounding errors out of a matrix that only moves, or does nothing. */
function cleaned(matrix: Matrix, tolerance: number): Matrix | undefined {
  if (!matrix.slice(0, 12).every((value, at) => Math.abs(value - IDENTITY[at]) < LEAST_TURN)) return matrix;
  const [x, y, z] = positionOf(matrix).map((value) => (Math.abs(value) <= tolerance ? 0 : value));
  return x || y || z ? translation([x, y, z]) : undefined;
}

/** Many programs give every mesh white vertex colours, which in glTF means the same as none. */
function withoutIdleColours(surfaces: Surfaces, { colours, isLit }: Mesh): Surfaces {
  const isIdle = surfaces.every((surface) => surface.colours?.every((value) => value === 255) ?? true);
  const isUsual = !colours || (isLit && colours.some((value) => value < 255));
  return isIdle && isUsual ? surfaces.map((surface) => ({ ...surface, colours: undefined })) : surfaces;
}

class Comparison {
  private readonly toLocal: Matrix | undefined;
  /** How far a point of the part may be off in its own space, after it has been in the model's. */
  private readonly tolerance: number;

  constructor(
    private readonly part: EditedPart,
    private readonly objects: GlbObject[],
    private readonly looks: Looks,
  ) {
    this.toLocal = invert(part.matrix);
    const scale = Math.max(...[0, 4, 8].map((at) => Math.hypot(...vectorAt(this.toLocal ?? IDENTITY, at))));
    const { positions } = part.mesh;
    this.tolerance = Math.max(toleranceFor(positions), scale * toleranceFor(transformPoints(positions, part.matrix)));
  }

  changes(): PartChanges {
    const { part, objects, toLocal, tolerance } = this;
    const { mesh } = part;
    if (objects.length === 1 && toLocal) {
      // An object that was only moved still has the old vertices.
      const [{ surfaces, matrix }] = objects;
      const position = cleaned(multiply(toLocal, matrix), tolerance);
      const found = this.ifSame(
        mesh,
        surfaces.map((surface) => facingAsUnder(surface, part.matrix)),
        toleranceFor(mesh.positions),
      );
      if (found && determinant(matrix) !== 0) return { ...found, position };
    }
    if (!toLocal) {
      const placed = baked({ ...mesh, normals: undefined }, part.matrix);
      const found = this.ifSame(placed, this.surfacesIn(IDENTITY), toleranceFor(placed.positions));
      if (found) return found;
      throw new Error(`The model gives ${part.name} a scale of 0, so its shape cannot be changed.`);
    }
    const local = this.surfacesIn(toLocal);
    const oldCentre = centreOf(boundsOfAll([{ positions: gather(mesh.positions, 3, mesh.indices) }]));
    const shift = cleaned(translation(subtract(centreOf(boundsOfAll(local)), oldCentre)), tolerance);
    const back = shift && invert(shift);
    const found = this.ifSame(mesh, back ? local.map((surface) => transform(surface, back)) : local, tolerance * 2);
    if (found) return { ...found, position: shift };

    const position =
      part.spins && part.hasOwnFrame ? cleaned(translation(this.axleOf(local, toLocal)), tolerance) : undefined;
    const toAxle = position && invert(position);
    return { ...this.reshaped(toAxle ? this.surfacesIn(multiply(toAxle, toLocal)) : local), position };
  }

  /** A wheel spins about its object's origin, unless that lies outside it, as after transforms are applied. */
  private axleOf(local: Surfaces, toLocal: Matrix): Vector {
    const [origin, box] = [positionOf(multiply(toLocal, this.objects[0].matrix)), boundsOfAll(local)];
    const reach = Math.max(...subtract(box.max, box.min)) / 2;
    return Math.hypot(...subtract(origin, centreOf(box))) <= reach ? origin : centreOf(box);
  }

  private surfacesIn(space: Matrix): Surfaces {
    return this.objects.flatMap(({ surfaces, matrix }) => {
      const own = cleaned(multiply(space, matrix), this.tolerance);
      return surfaces.map((surface) => facingAsUnder(own ? transform(surface, own) : surface, matrix));
    });
  }

  /** The changes to the materials, if the surfaces are the old triangles and each old material has become one look. */
  private ifSame(mesh: Mesh, surfaces: Surfaces, tolerance: number): PartChanges | undefined {
    if (triangleCount(surfaces) > mesh.indices.length / 3) return undefined;
    const match = matchTriangles(mesh, withoutIdleColours(surfaces, mesh), tolerance);
    if (!match.isSame) return undefined;
    const [slots, seen] = [slotsOfTriangles(mesh), new Map<number, Look>()];
    for (const [index, surface] of surfaces.entries()) {
      const look = this.looks.read(surface.look);
      // The export gives no picture to a mesh without UVs, so one that has both needs its UVs stored.
      if (surface.look.image && surface.uvs.length > 0 && mesh.uvs.length === 0) return undefined;
      for (const slot of new Set(match.corners[index].map((corner) => slots[Math.floor(corner / 3)]))) {
        if (Object.keys(differences(look, seen.get(slot) ?? look)).length > 0) return undefined;
        seen.set(slot, look);
      }
    }
    return { looks: this.differing(seen) };
  }

  private reshaped(given: Surfaces): PartChanges {
    const { mesh } = this.part;
    const surfaces = withoutIdleColours(given, mesh);
    const match: Match = matchTriangles(mesh, surfaces, this.tolerance);
    const { choices, changed } = this.looks.choose(this.part, surfaces, match.corners);
    // Blender adds normals to every mesh. A part that had none is lit without them, and stays so after an edit.
    const keepsNormals = !!mesh.normals || match.found === 0;
    const shape = surfaces.map((surface, index) => ({
      ...surface,
      look: choices[index],
      normals: keepsNormals ? surface.normals : undefined,
      uvs: surface.uvs.slice(0, Math.max(1, mesh.uvs.length)),
      moves: surface.moves.slice(0, mesh.morphTargets.length),
    }));
    return { shape, looks: this.differing(changed) };
  }

  private differing(looks: Map<number, Look>): PartChanges['looks'] {
    const all = Array.from(looks, ([slot, look]) => [slot, differences(look, ownLook(this.part, slot))] as const);
    return new Map(all.filter(([, fields]) => Object.keys(fields).length > 0));
  }
}

export const comparePart = (part: EditedPart, objects: GlbObject[], looks: Looks): PartChanges =>
  new Comparison(part, objects, looks).changes();
