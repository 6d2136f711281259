// Decides which objects of a GLB make each part of a model.
import { invert, mix, multiply, subtract, transformPoints, translation } from '../../assets/geometry';
import { groupBy } from '../../assets/group-by';
import { type Box, IDENTITY, type Vector } from '../../assets/model';
import type { EditedModel, EditedPart } from './edited-model';
import { withoutTwinNumber } from './looks';
import type { ImportChoices, ObjectSummary } from './model-offer-types';
import type { GlbObject } from './read-glb';
import { boundsOfAll, triangleCount, withoutTranslation } from './shape';

/** Blender cuts a name at 63 bytes, and further to make room for `.001`. */
const KEPT_LETTERS = 59;

export interface Assignment {
  /** The objects that make each part. A part has several versions where the GLB holds both scenes of an export. */
  versions: Map<EditedPart, GlbObject[][]>;
  objects: ObjectSummary[];
  isNewShape: boolean;
  warnings: string[];
}

export const boundsOfObjects = (objects: GlbObject[]): Box =>
  boundsOfAll(
    objects.flatMap(({ surfaces, matrix }) =>
      surfaces.map(({ positions }) => ({ positions: transformPoints(positions, matrix) })),
    ),
  );

export const boundsOfParts = (parts: EditedPart[]): Box =>
  boundsOfAll(parts.map(({ mesh, matrix }) => ({ positions: transformPoints(mesh.positions, matrix) })));

export const centreOf = ({ min, max }: Box): Vector => mix(min, max, 0.5);

/** Some of a long list of names, for a message. */
export const someOf = (names: string[]): string =>
  names.slice(0, 4).join(', ') + (names.length > 4 ? ` and ${names.length - 4} more` : '');

function nearestTo(point: Vector, parts: EditedPart[]): EditedPart | undefined {
  const distances = parts.map((part) => Math.hypot(...subtract(centreOf(boundsOfParts([part])), point)));
  return parts[distances.indexOf(Math.min(...distances))];
}

/** Gives the part that each object is named after. */
function partsByName(
  model: EditedModel,
  objects: GlbObject[],
): (name: string, object?: GlbObject) => EditedPart | undefined {
  const keyOf = (name: string): string => name.slice(0, KEPT_LETTERS).toLowerCase();
  const byStart = new Map(model.parts.toReversed().map((part) => [keyOf(part.name), part]));
  const find = (name: string) =>
    model.find(name) ?? model.find(withoutTwinNumber(name)) ?? byStart.get(keyOf(withoutTwinNumber(name)));
  const named = groupBy(objects, ({ name }) => find(name));
  const families = groupBy(model.parts, ({ family }) => family);
  return (name, object) => {
    const part = find(name);
    const twins = families.get(part?.family ?? '') ?? [];
    const isUnnumbered =
      twins.length > 1 &&
      (named.get(part)?.length ?? 0) >= twins.length &&
      !twins.slice(1).some((twin) => named.has(twin));
    if (!object || !isUnnumbered) return part;
    // Version 1.1.0 exported twins under one name, so only their places tell them apart.
    return nearestTo(centreOf(boundsOfObjects([object])), twins) ?? part;
  };
}

/** Moves a new shape so that the middle of its base is where the old one's was, unless it was modelled in that place. */
function standingOn(old: Box, objects: GlbObject[]): GlbObject[] {
  const baseOf = (box: Box): Vector => [centreOf(box)[0], box.min[1], centreOf(box)[2]];
  const [shift, size] = [subtract(baseOf(old), baseOf(boundsOfObjects(objects))), subtract(old.max, old.min)];
  const isThere = shift.every((value, axis) => Math.abs(value) <= size[axis] * (axis === 1 ? 0.02 : 0.25));
  if (isThere || !shift.every(Number.isFinite)) return objects;
  return objects.map((object) => ({ ...object, matrix: multiply(translation(shift), object.matrix) }));
}

/**
 * Moves objects that several wheels share to the middle of one of them. They are taken to be modelled for the nearest
 * of `wheels`, and are turned as this wheel's frame is turned from that one's.
 */
function atWheel(wheel: EditedPart, wheels: EditedPart[], objects: GlbObject[]): GlbObject[] {
  const centre = centreOf(boundsOfObjects(objects));
  const middleOf = (part: EditedPart): Vector => centreOf(boundsOfParts([part]));
  const turn = multiply(wheel.matrix, invert((nearestTo(centre, wheels) ?? wheel).matrix) ?? IDENTITY);
  const fromMiddle = multiply(withoutTranslation(turn), translation(subtract([0, 0, 0], centre)));
  const move = multiply(translation(middleOf(wheel)), fromMiddle);
  return move.every(Number.isFinite)
    ? objects.map((object) => ({ ...object, matrix: multiply(move, object.matrix) }))
    : objects;
}

const isApart = (a: Box, b: Box): boolean => a.min.some((low, axis) => low > b.max[axis] || a.max[axis] < b.min[axis]);

export function assignObjects(
  model: EditedModel,
  found: GlbObject[],
  { assigned = {}, keepsPlace }: ImportChoices,
): Assignment {
  const partNamed = partsByName(model, found);
  const named = found.map((object) => partNamed(object.name, object));
  const chosen = found.map(({ name }) =>
    Object.hasOwn(assigned, name) ? [...new Set(assigned[name].flatMap((part) => model.find(part) ?? []))] : undefined,
  );
  const isNewShape = !model.isAssembly && !named.some(Boolean) && !chosen.some((parts) => parts?.length);
  const present = new Set(named);
  const main = isNewShape
    ? model.parts.at(0)
    : model.parts.find((part) => present.has(part) && (part.isBody ?? !model.isAssembly));
  const targets = found.map(({ ancestors }, at): EditedPart[] => {
    const part =
      named[at] ?? ancestors.map((name) => partNamed(name)).find((above) => above && present.has(above)) ?? main;
    return chosen[at] ?? (part ? [part] : []);
  });
  const used = found.filter((_, at) => targets[at].length > 0);
  const placed = isNewShape && !keepsPlace ? standingOn(boundsOfParts(model.parts), used) : used;
  const placedAs = new Map(used.map((object, at) => [object, placed[at]]));
  // New objects that touch the model were modelled in place. Those that stand clear of it are brought to their parts together.
  const newcomers = [...found.keys()].filter(
    (at) => !named[at] && chosen[at]?.length && targets[at].filter(({ spins }) => spins).length <= 1,
  );
  const brought = newcomers.map((at) => found[at]);
  if (!keepsPlace && brought.length > 0 && isApart(boundsOfObjects(brought), boundsOfParts(model.parts))) {
    const home = boundsOfParts([...new Set(newcomers.flatMap((at) => targets[at]))]);
    for (const [at, object] of standingOn(home, brought).entries()) placedAs.set(brought[at], object);
  }

  const replaced = new Set(chosen.flatMap((parts) => parts ?? []));
  const uses = found.flatMap((object, at) =>
    targets[at]
      // What the user assigns to a part takes the place of the objects that only have its name.
      .filter((part) => chosen[at] ?? !replaced.has(part))
      .map((part) => ({
        part,
        source: object,
        object: placedAs.get(object) ?? object,
        isOwn: !chosen[at] && named[at] === part,
        wheels: part.spins ? targets[at].filter(({ spins }) => spins) : [],
      })),
  );
  const isDoubled = model.parts.some(({ node }) => node.isHidden);
  const versions = new Map<EditedPart, GlbObject[][]>();
  for (const [part, own] of groupBy(uses, (use) => use.part)) {
    const copies = own.filter(({ isOwn }) => isOwn).map(({ object }) => object);
    const shared = own.filter(({ wheels }) => wheels.length > 1);
    const others = [
      ...own.filter(({ isOwn, wheels }) => !isOwn && wheels.length <= 1).map(({ object }) => object),
      ...(shared.length > 0
        ? atWheel(
            part,
            shared[0].wheels,
            shared.map(({ object }) => object),
          )
        : []),
    ];
    const groups =
      isDoubled && !part.node.isHidden && copies.length > 0
        ? [...groupBy(copies, ({ root }) => root).values()]
        : [copies];
    versions.set(
      part,
      groups.map((group) => [...group, ...others]),
    );
  }

  const usesOf = groupBy(uses, ({ source }) => source);
  const objects = found.map(
    (object, at): ObjectSummary => ({
      name: object.name,
      triangles: triangleCount(object.surfaces),
      isNamed: named[at] !== undefined,
      parts: (usesOf.get(object) ?? []).map(({ part }) => part.name),
    }),
  );
  const strays = objects.filter(({ isNamed }, at) => !isNamed && !chosen[at] && !isNewShape);
  const warnings = Array.from(
    groupBy(strays, ({ parts }) => parts.at(0)),
    ([part, own]) => {
      const names = someOf(own.map(({ name }) => name));
      return part === undefined
        ? `Left out: ${names}. Assign each to a part, or give it a part’s name, such as “${(model.parts.find(({ isBody }) => isBody) ?? model.parts[0]).name}”.`
        : `Joined to ${part}, since no part has such a name: ${names}.`;
    },
  );
  return { versions, objects, isNewShape, warnings };
}
