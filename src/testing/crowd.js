// Many models beside as many dictionaries, as in a folder that a whole game was unpacked into.
import { translation } from '../core/assets/geometry';
import { writeClump } from '../core/formats/renderware/models/clump';
import { writePcDictionary } from '../core/formats/renderware/textures/pc-dictionary';
import { MeshBuilder, textured } from '../games/mashed/sample/mesh-builder';

const SIDE = 16;

export const dictionaryWith = (...names) =>
  writePcDictionary(
    names.map((name) => ({
      name,
      levels: [{ encoding: 'rgba', width: SIDE, height: SIDE, data: new Uint8Array(SIDE * SIDE * 4).fill(200) }],
    })),
  );

export function modelWith(...textures) {
  const builder = new MeshBuilder();
  for (const [y, name] of textures.entries())
    builder.sheet(
      textured(name),
      [0, 1].map((v) => [0, 1].map((u) => ({ at: [u, y + v, 0], uv: [u, v] }))),
    );
  return writeClump([{ matrix: translation([0, 0, 0]), mesh: builder.finish() }]);
}

/** The texture that each model asks for, by where that is. */
export const TEXTURE_PLACES = {
  'in its own dictionary': (number) => `t${number}`,
  'in another': (number, count) => `t${(number + count / 2) % count}`,
  missing: (number) => `lost${number}`,
};

/** The files' bytes by name. `folderOf` may put each pair into a folder. */
export const crowdOf = (count, textureOf, folderOf = (_number) => '') =>
  Object.fromEntries(
    Array.from({ length: count }, (_, number) => [
      [`${folderOf(number)}M${number}.DFF`, modelWith(textureOf(number, count))],
      [`${folderOf(number)}M${number}.TXD`, dictionaryWith(`t${number}`)],
    ]).flat(),
  );
