// The smallest things that can be changed in a model. A part with neither value nor content changes nothing.
import type { Part } from '../../compose/part-editor';

/** An atomic's triangles, as a GLB in the atomic's own space. The value `{ isDeleted: true }` leaves it without any. */
export const SHAPE = 'shape';
/** A matrix that moves, turns or scales an atomic within its own space. */
export const POSITION = 'position';
/** A material's red, green, blue and alpha, from 0 to 255. */
export const COLOUR = 'colour';
/** The name of a material's texture. */
export const TEXTURE_NAME = 'texture name';

export const MODEL_KINDS = [SHAPE, POSITION, COLOUR, TEXTURE_NAME];

export const materialName = (part: string, slot: number): string => `${part} material ${slot}`;

export function splitMaterialName(name: string): { part: string; slot: number } | undefined {
  const [, part, slot] = /^(.*) material (\d{1,5})$/is.exec(name) ?? [];
  return part === undefined ? undefined : { part, slot: Number(slot) };
}

export const colourPart = (part: string, slot: number, colour: number[]): Part => ({
  kind: COLOUR,
  name: materialName(part, slot),
  value: colour,
});
