// What a GLB does to a model, for the page and for mods alike.
import type { Bytes, FileRef } from '../../assets/address';
import { determinant, invert, multiply, subtract, vectorAt } from '../../assets/geometry';
import type { Box, Matrix } from '../../assets/model';
import type { EditedFile, Part } from '../../compose/part-editor';
import { MOST_VERTICES } from '../../formats/renderware/models/geometry-edit';
import { FARTHEST, tooManyVertices } from './apply-parts';
import { type Assignment, assignObjects, boundsOfObjects, boundsOfParts, someOf } from './assign-objects';
import { comparePart, hasChanges, type PartChanges } from './compare-part';
import { type EditedPart, modelOf } from './edited-model';
import { Looks } from './looks';
import type { ImportChoices } from './model-offer-types';
import { COLOUR, materialName, POSITION, SHAPE, TEXTURE_NAME } from './model-part';
import { type GlbImage, imagesIn, mergedImageWarnings } from './model-textures';
import { type GlbObject, readGlb } from './read-glb';
import { reshape } from './reshape';
import { triangleCount } from './shape';
import { writeShape } from './shape-glb';

export interface ImportPlan extends Pick<Assignment, 'objects' | 'isNewShape' | 'warnings'> {
  /** For each part that the GLB has. */
  found: Map<EditedPart, PartChanges>;
  deleted: EditedPart[];
  images: GlbImage[];
}

const SUSPICIOUS_RATIO = 4;
const ON_ITS_SIDE = 'It seems to lie on its side. Stand it up, and export it with “+Y Up” on.';

/** Whether a move, which is in the part's own space, tips the model's upright to within 30° of level. */
function tipsOver({ matrix }: EditedPart, position: Matrix | undefined): boolean {
  const toLocal = invert(matrix);
  if (!position || !toLocal) return false;
  const up = vectorAt(multiply(matrix, multiply(position, toLocal)), 4);
  return Math.abs(up[1]) < Math.hypot(...up) / 2;
}

/** Says if `now` has the wrong size or stands the wrong way up, to judge by the box of what it replaces. */
function boxWarnings(old: Box, now: Box): string[] {
  const [before, after] = [old, now].map(({ min, max }) => subtract(max, min));
  const ratio = Math.hypot(...after) / Math.hypot(...before);
  if (!(ratio > 0 && ratio < Infinity)) return [];
  const warnings: string[] = [];
  const times = Number(Math.max(ratio, 1 / ratio).toPrecision(2));
  if (times >= SUSPICIOUS_RATIO)
    warnings.push(
      `It is about ${times.toLocaleString('en')} times ${ratio > 1 ? 'larger' : 'smaller'} than the original. Check its scale and units: a car is about 1 unit long.`,
    );
  const misfit = (order: number[]): number =>
    Math.hypot(...order.map((axis, at) => after[axis] / ratio - before[at])) / Math.hypot(...before);
  const fitsBetter = (order: number[]): boolean => misfit([0, 1, 2]) > 0.3 && misfit(order) < misfit([0, 1, 2]) / 2;
  if (fitsBetter([0, 2, 1]) || fitsBetter([1, 0, 2])) warnings.push(ON_ITS_SIDE);
  else if (fitsBetter([2, 1, 0]))
    warnings.push('It seems to be turned a quarter of the way round, compared with the original.');
  return warnings;
}

function checkObjects(objects: GlbObject[]): void {
  const flat = objects.find(({ matrix }) => determinant(matrix) === 0);
  if (flat) throw new Error(`${flat.name} has a scale of 0. Give it a size, or delete it.`);
  const { min, max } = boundsOfObjects(objects);
  if (![...min, ...max].every((value) => Math.abs(value) < FARTHEST))
    throw new Error(
      `${someOf(objects.map(({ name }) => name))} reaches too far from the origin. Check its scale and location.`,
    );
}

/** `place` is the model in the open game, if it has one. */
export async function planImport(
  file: EditedFile,
  glb: Bytes,
  choices: ImportChoices,
  place?: FileRef,
): Promise<ImportPlan> {
  const model = modelOf(file);
  const looks = new Looks(model);
  const all = (await readGlb(glb))
    .map((object) => ({ ...object, surfaces: object.surfaces.filter(({ look }) => !looks.isOverlay(look)) }))
    .filter(({ surfaces }) => surfaces.length > 0);
  if (all.length === 0 && model.parts.some(({ mesh }) => mesh.indices.length > 0))
    throw new Error(
      'The GLB has no triangles. Export meshes that have faces, and check that the export is not limited to an empty selection.',
    );
  if (all.length > 0 && model.parts.length === 0) throw new Error(`${file.name} has no mesh that could be replaced.`);

  const { versions, objects, isNewShape, warnings } = assignObjects(model, all, choices);
  const found: ImportPlan['found'] = new Map();
  const changedObjects: GlbObject[] = [];
  for (const [part, groups] of versions) {
    const results = groups.map((group) => ({ group, changes: comparePart(part, group, looks) }));
    const changed = results.filter(({ changes }) => hasChanges(changes));
    const { group, changes } = changed.at(0) ?? results[0];
    const outlineOf = ({ group: own }: (typeof results)[number]): string =>
      JSON.stringify([boundsOfObjects(own), own.map(({ surfaces }) => triangleCount(surfaces))]);
    if (new Set(changed.map(outlineOf)).size > 1)
      warnings.push(
        `The GLB has ${part.name} twice, changed in different ways. ${group[0].name} is used; delete the copy that you do not want.`,
      );
    found.set(part, changes);
    if (!changes.shape && !changes.position) continue;
    checkObjects(group);
    changedObjects.push(...group);
    if (part.mesh.isLit && !part.mesh.colours && changes.shape?.some(({ colours }) => colours))
      warnings.push(
        `The game adds the vertex colours of ${part.name} to its light, so it will look paler than where it was made.`,
      );
    if (place && changes.shape && triangleCount(changes.shape) * 3 > MOST_VERTICES) {
      const { vertexCount } = reshape(
        part.mesh,
        changes.shape.map((surface) => ({ ...surface, look: 0 })),
      );
      if (vertexCount > MOST_VERTICES && (await file.loader.game.drawsOnlyFirstPart(place, file.loader)))
        throw tooManyVertices(part.name, vertexCount, 'in a model that a track repeats');
    }
  }

  const wanted = new Set(choices.deleted?.map((name) => model.find(name)));
  const deleted =
    isNewShape && found.size === 0
      ? []
      : model.parts.filter((part) => !found.has(part) && (isNewShape || wanted.has(part)));
  const moved = [...found].filter(([, { shape, position }]) => shape ?? position).map(([part]) => part);
  if (moved.length > 0)
    warnings.push(...boxWarnings(boundsOfParts([...moved, ...deleted]), boundsOfObjects(changedObjects)));
  // The box of a nearly cubic model hardly changes when it is tipped over, but its matrices do.
  const isTipped = found.size > 0 && [...found].every(([part, { position }]) => tipsOver(part, position));
  if (isTipped && !warnings.includes(ON_ITS_SIDE)) warnings.push(ON_ITS_SIDE);
  const used = [...versions.values()].flat(2);
  if (place) warnings.push(...(await mergedImageWarnings(used, looks, model, place, file.loader)));
  return { found, deleted, objects, isNewShape, warnings, images: imagesIn(used, looks) };
}

export async function partsOf({ found, deleted }: ImportPlan): Promise<Part[]> {
  const parts: Part[] = deleted.map(({ name }) => ({ kind: SHAPE, name, value: { isDeleted: true } }));
  for (const [{ name }, { shape, position, looks }] of found) {
    if (shape) parts.push({ kind: SHAPE, name, content: await writeShape(shape) });
    if (position) parts.push({ kind: POSITION, name, value: position });
    for (const [slot, { colour, texture }] of looks) {
      if (colour) parts.push({ kind: COLOUR, name: materialName(name, slot), value: colour });
      if (texture !== undefined) parts.push({ kind: TEXTURE_NAME, name: materialName(name, slot), value: texture });
    }
  }
  return parts;
}
