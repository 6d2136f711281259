// Changes stored materials field by field, so that their surface values and plugins stay.
import { readerOf } from '../../binary/reader';
import { Writer } from '../../binary/writer';
import { writeString } from '../chunk';
import { type ChunkNode, childOf, childrenOf, chunkFrom, fieldsOf, patched, replaceChunk } from '../chunk-tree';
import { CHUNK } from '../chunk-types';
import { DEFAULT_SAMPLER } from '../textures/pc-dictionary';
import { writeTexture } from '../textures/texture';

const [COLOUR_AT, TEXTURED_AT] = [4, 12];

/** A geometry's material for each slot. Slots that share a material have the same node. */
export function materialsOf(geometry: ChunkNode): ChunkNode[] {
  const list = childOf(geometry, CHUNK.MATLIST);
  const [fields, stored] = [readerOf(fieldsOf(list)), childrenOf(list, CHUNK.MATERIAL).values()];
  const slots: ChunkNode[] = [];
  for (const source of fields.i32s(fields.u32('material count'), 'sources'))
    slots.push((source < 0 && stored.next().value) || slots[source]);
  return slots;
}

export function withMaterials(geometry: ChunkNode, slots: ChunkNode[]): ChunkNode {
  const old = materialsOf(geometry);
  if (old.length === slots.length && old.every((material, slot) => material === slots[slot])) return geometry;
  const list = childOf(geometry, CHUNK.MATLIST);
  const fields = new Writer().u32(slots.length);
  const firstSlots = new Map<ChunkNode, number>();
  for (const [slot, material] of slots.entries()) {
    fields.u32(firstSlots.get(material) ?? -1);
    if (!firstSlots.has(material)) firstSlots.set(material, slot);
  }
  const children = [{ ...childOf(list, CHUNK.STRUCT), data: fields.finish() }, ...firstSlots.keys()];
  return replaceChunk(geometry, list, { ...list, children });
}

export const withColour = (material: ChunkNode, colour: number[]): ChunkNode =>
  patched(material, COLOUR_AT, new Writer().u8(...colour));

/** An empty name takes the texture away. */
export function withTexture(material: ChunkNode, name: string): ChunkNode {
  const { stamp } = material;
  const old = childrenOf(material, CHUNK.TEXTURE).at(0);
  if (old && name) return replaceChunk(material, childOf(old, CHUNK.STRING), chunkFrom(writeString(name, stamp)));
  const flagged = patched(material, TEXTURED_AT, new Writer().u32(name ? 1 : 0));
  if (!name) return old ? replaceChunk(flagged, old) : material;
  const fields = childOf(flagged, CHUNK.STRUCT);
  return replaceChunk(flagged, fields, fields, chunkFrom(writeTexture({ name, sampler: DEFAULT_SAMPLER }, stamp)));
}

/** A white material without texture or effects, which takes light as `like` does. */
export function plainMaterialLike(like: ChunkNode | undefined, stamp: number): ChunkNode {
  const chunk = (type: number, data = new Uint8Array(0)): ChunkNode => ({ type, stamp, children: [], data });
  const fields = like ? fieldsOf(like) : new Writer().u32(0, 0, 0, 0).f32(1, 1, 1).finish();
  const material = { ...chunk(CHUNK.MATERIAL), children: [chunk(CHUNK.STRUCT, fields), chunk(CHUNK.EXTENSION)] };
  return patched(withColour(material, [255, 255, 255, 255]), TEXTURED_AT, new Writer().u32(0));
}
