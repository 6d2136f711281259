// Changes the shapes, positions and materials of a DFF's atomics.
import type { Bytes } from '../../assets/address';
import { multiply } from '../../assets/geometry';
import { IDENTITY } from '../../assets/model';
import { toProblem } from '../../assets/problem';
import { type EditedFile, ifExact, type Part, type PartEditor } from '../../compose/part-editor';
import { isDecomposable } from '../../exporters/glb';
import { sameBytes } from '../../formats/binary/writer';
import { applyParts, isEmptyPart, positionValue } from './apply-parts';
import { type EditedPart, modelOf } from './edited-model';
import { partsOf, planImport } from './import-plan';
import { differences, ownLook, textureNamesOf, WHITE } from './looks';
import { colourPart, POSITION, SHAPE } from './model-part';
import { placeImages } from './model-textures';
import { facingAsUnder, type MaterialChoice, transform } from './shape';
import { readShape, type ShownChoice, writeShapes } from './shape-glb';

/** Names and colours a material as an export does, so that it is still recognised after a trip through Blender. */
function shownAs(choice: MaterialChoice, part: EditedPart, file: EditedFile): ShownChoice {
  const owner = choice.part === undefined ? part : modelOf(file).find(choice.part);
  const { slot = -1 } = choice;
  const old = owner?.mesh.materials[slot] ? ownLook(owner, slot) : { texture: '', colour: WHITE };
  const { texture = old.texture, colour = old.colour } = choice;
  return { choice, colour, name: texture || `colour ${colour.join(' ')}` };
}

/** A shape as an object of a mod's GLB, standing where it does in the model. */
async function objectFor(part: EditedPart, content: Bytes, changes: Part[], file: EditedFile) {
  // A wheel's position is read back from its object. Any other position is applied to the shape that is read back.
  const position = part.spins
    ? changes.find(({ kind, name }) => kind === POSITION && modelOf(file).find(name) === part)
    : undefined;
  const matrix = multiply(part.matrix, position ? positionValue(position) : IDENTITY);
  const surfaces = (await readShape(content)).map((surface) => ({
    ...surface,
    look: shownAs(surface.look, part, file),
  }));
  return isDecomposable(matrix)
    ? { name: part.name, matrix, surfaces: surfaces.map((surface) => facingAsUnder(surface, matrix)) }
    : { name: part.name, surfaces: surfaces.map((surface) => transform(surface, matrix)) };
}

/** Throws the reason for the first part that cannot be applied. */
export const applyStrictly = (file: EditedFile, parts: Part[]) =>
  applyParts(file, parts, (_, reason) => {
    throw new Error(reason);
  });

export const modelEditor: PartEditor = {
  apply: applyParts,

  async isUnchanged(file, part) {
    // A shape is only ever made because it differs from the old one.
    if (part.content) return false;
    // A faulty part stays a change, so that `apply` says what is wrong with it.
    return (
      isEmptyPart(part) ||
      applyStrictly(file, [part]).then(
        (bytes) => sameBytes(bytes, file.bytes),
        () => false,
      )
    );
  },

  /** Another program's vertices cannot be written again byte for byte, so only colours are told apart. */
  async compare(before, after) {
    const parts = modelOf(before).parts.flatMap((part) => {
      const now = modelOf(after).find(part.name);
      return part.mesh.materials.flatMap((_, slot) => {
        const colour = now?.mesh.materials[slot] && differences(ownLook(now, slot), ownLook(part, slot)).colour;
        return colour ? colourPart(part.name, slot, colour) : [];
      });
    });
    return ifExact(modelEditor, before, after, parts).catch(() => undefined);
  },

  async import(original, files, skip, place) {
    let parts: Part[] = [];
    for (const file of files) {
      try {
        if (file.suffix.toLowerCase() !== '.glb')
          throw new Error(`Only a GLB, named ${original.name}.glb, can become this model.`);
        const plan = await planImport(original, file.bytes, {}, place?.file);
        const images = place
          ? await placeImages(plan.images, place.file, textureNamesOf(modelOf(original)), original.loader)
          : [];
        const found = await partsOf(plan);
        await applyStrictly(original, found);
        parts = found;
        for (const { dictionary, part } of images) place?.offer(dictionary, part);
        for (const warning of plan.warnings) skip(file, warning);
      } catch (error) {
        skip(file, toProblem(error).message);
      }
    }
    return parts;
  },

  async export(original, parts) {
    const objects = [];
    for (const { kind, name, content } of parts) {
      const part = modelOf(original).find(name);
      if (kind === SHAPE && part && content) objects.push(await objectFor(part, content, parts, original));
    }
    return {
      files: objects.length > 0 ? [{ suffix: '.glb', bytes: await writeShapes(objects) }] : [],
      rest: parts.filter(({ content }) => !content),
    };
  },
};
