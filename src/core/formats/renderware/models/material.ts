import type { Bytes } from '../../../assets/address';
import type { Material, TextureUse } from '../../../assets/model';
import type { Reader } from '../../binary/reader';
import { Writer } from '../../binary/writer';
import { findChunk, type PluginReaders, readPlugins, readStruct, writeChunk, writeStruct } from '../chunk';
import { CHUNK } from '../chunk-types';
import { readTexture, writeTexture } from '../textures/texture';
import { readUserData } from './user-data';

const EFFECT = { bump: 1, environment: 2, dual: 4, uvTransform: 5 };

export const plainMaterial = (colour = [255, 255, 255, 255]): Material => ({ colour, uvAnimations: [], userData: [] });

const readOptionalTexture = (reader: Reader): TextureUse | undefined =>
  reader.u32('has a texture') ? readTexture(reader) : undefined;

function readEffectSlot(reader: Reader, material: Material): void {
  const type = reader.u32('effect type');
  if (type === EFFECT.bump) {
    const strength = reader.f32('strength');
    const [bumped, bump] = [readOptionalTexture(reader), readOptionalTexture(reader)];
    const texture = bump ?? bumped;
    material.bump = texture && { texture, strength };
  } else if (type === EFFECT.environment) {
    const strength = reader.f32('strength');
    reader.u32('uses frame alpha');
    const texture = readOptionalTexture(reader);
    material.environment = texture && { texture, strength };
  } else if (type === EFFECT.dual) {
    const factors = { source: reader.u32('source blend'), destination: reader.u32('destination blend') };
    const texture = readOptionalTexture(reader);
    material.dual = texture && { texture, ...factors };
  }
}

function readUvAnimationNames(reader: Reader): string[] {
  const fields = readStruct(reader);
  const names: string[] = [];
  for (let mask = fields.u32('slot mask'); mask !== 0; mask &= mask - 1) names.push(fields.name(32, 'animation name'));
  return names;
}

const MATERIAL_PLUGINS: PluginReaders<Material> = {
  [CHUNK.USERDATA]: (plugin, material) => (material.userData = readUserData(plugin)),
  [CHUNK.UVANIM]: (plugin, material) => (material.uvAnimations = readUvAnimationNames(plugin)),
  [CHUNK.EFFECTS](plugin, material) {
    plugin.u32('effect kind');
    for (let slot = 0; slot < 2 && plugin.remaining > 0; slot++) readEffectSlot(plugin, material);
  },
};

function readMaterial(reader: Reader): Material {
  const { body } = findChunk(reader, CHUNK.MATERIAL);
  const fields = readStruct(body);
  fields.u32('flags');
  const material = plainMaterial([fields.u8('red'), fields.u8('green'), fields.u8('blue'), fields.u8('alpha')]);
  fields.skip(4, 'unused');
  if (fields.u32('textured')) material.texture = readTexture(body);
  fields.skipRest('ambient, specular and diffuse');
  readPlugins(body, MATERIAL_PLUGINS, material);
  return material;
}

export function readMaterialList(reader: Reader): Material[] {
  const { body } = findChunk(reader, CHUNK.MATLIST);
  const fields = readStruct(body);
  const materials: Material[] = [];
  for (const source of fields.i32s(fields.u32('material count'), 'sources')) {
    if (source >= materials.length)
      throw fields.damaged(
        `material ${materials.length} reuses ${source}, which is not before it.`,
        fields.offset,
        'index out of range',
      );
    materials.push(source < 0 ? readMaterial(body) : materials[source]);
  }
  return materials;
}

function writeEffects({ dual, environment, uvAnimations }: Material): Bytes[] {
  const write = (type: number, slot: Writer): Bytes =>
    writeChunk(CHUNK.EFFECTS, [new Writer().u32(type, type), slot.u32(0)]);
  if (dual)
    return [write(EFFECT.dual, new Writer().u32(dual.source, dual.destination, 1).bytes(writeTexture(dual.texture)))];
  if (environment) {
    return [
      write(
        EFFECT.environment,
        new Writer().f32(environment.strength).u32(0, 1).bytes(writeTexture(environment.texture)),
      ),
    ];
  }
  if (uvAnimations.length === 0) return [];
  return [
    write(EFFECT.uvTransform, new Writer()),
    writeChunk(CHUNK.UVANIM, [writeStruct(new Writer().u32(1).name(uvAnimations[0], 32))]),
  ];
}

function writeMaterial(material: Material): Bytes {
  const { colour, texture } = material;
  return writeChunk(CHUNK.MATERIAL, [
    writeStruct(
      new Writer()
        .u32(0)
        .u8(...colour)
        .u32(0, texture ? 1 : 0)
        .f32(1, 1, 1),
    ),
    ...(texture ? [writeTexture(texture)] : []),
    writeChunk(CHUNK.EXTENSION, writeEffects(material)),
  ]);
}

export const writeMaterialList = (materials: Material[]): Bytes =>
  writeChunk(CHUNK.MATLIST, [
    writeStruct(new Writer().u32(materials.length, ...materials.map(() => -1))),
    ...materials.map(writeMaterial),
  ]);
