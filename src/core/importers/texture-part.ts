import type { Bytes } from '../assets/address';
import type { Part } from '../compose/part-editor';

export const TEXTURE = 'texture';
export const DEPTHS = [4, 8, 32] as const;
export type Depth = (typeof DEPTHS)[number];

/** How a picture is stored as a texture. */
export interface Storage {
  depth: Depth;
  levels: number;
  /** Whether a picture that has no alpha takes that of the old texture. */
  keepsAlpha: boolean;
}

/** The part that stores a PNG as `wanted`. Its value holds only what differs from the `usual` way. */
export function texturePart(name: string, content: Bytes, usual: Storage, wanted: Partial<Storage>): Part {
  const defaults = new Map<string, unknown>(Object.entries(usual));
  const choices = Object.entries(wanted).filter(([key, value]) => value !== defaults.get(key));
  return { kind: TEXTURE, name, content, ...(choices.length > 0 && { value: Object.fromEntries(choices) }) };
}
