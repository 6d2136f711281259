// Finds the dictionary that each picture of a GLB belongs in.
import type { Bytes, FileRef } from '../../assets/address';
import type { Level } from '../../assets/pictures';
import { toProblem } from '../../assets/problem';
import type { SceneTexture } from '../../assets/scene';
import type { Loader } from '../../compose/loader';
import type { Part } from '../../compose/part-editor';
import { TextureSearch } from '../../compose/textures';
import { DualLayers } from '../../exporters/dual-layers';
import { viewOf } from '../../formats/binary/reader';
import { sameBytes } from '../../formats/binary/writer';
import { PNG_SIGNATURE } from '../../formats/common/png';
import { newNameFault, TextureNames } from '../texture-names';
import { TEXTURE } from '../texture-part';
import { readTexturePicture } from '../texture-picture';
import { hasSamePixels } from '../texture-storage';
import type { EditedModel } from './edited-model';
import { type Looks, textureNamesOf, withoutTwinNumber } from './looks';
import type { GlbLook, GlbObject } from './read-glb';

export interface GlbImage {
  /** The name of the texture. */
  name: string;
  bytes: Bytes;
  /** Whether the old model has a texture of this name. */
  isUsed: boolean;
}

const MOST_IMAGES = 256;

const looksIn = (objects: GlbObject[]): Set<GlbLook> =>
  new Set(objects.flatMap(({ surfaces }) => surfaces.map(({ look }) => look)));

/** The pictures that these objects show. A texture may have several, as when only one copy of it was painted on. */
export function imagesIn(objects: GlbObject[], looks: Looks): GlbImage[] {
  const images: GlbImage[] = [];
  for (const look of looksIn(objects)) {
    if (!look.image || looks.bakedInto(look)) continue;
    const [{ texture: name }, { bytes }] = [looks.read(look), look.image];
    if (images.some((other) => other.name === name && (other.bytes === bytes || sameBytes(other.bytes, bytes))))
      continue;
    const fault = looks.uses(name) ? undefined : newNameFault(name);
    if (fault)
      throw new Error(
        `The picture “${name}” cannot become a texture. ${fault} Rename the image, and its file, where the GLB was made.`,
      );
    if (images.push({ name, bytes, isUsed: looks.uses(name) }) > MOST_IMAGES)
      throw new Error(`The GLB has more than ${MOST_IMAGES} pictures. Combine some of them, and export it again.`);
  }
  return images;
}

export async function readImage(
  { name, bytes }: GlbImage,
  loader: Loader,
): Promise<{ picture: Level; asPng: () => Bytes }> {
  try {
    return await readTexturePicture('image', bytes, loader);
  } catch (error) {
    throw new Error(`The picture “${name}” cannot become a texture. ${toProblem(error).message}`);
  }
}

/** Warns of each picture that Save GLB merged from two layers, unless it is still what merging them gives. */
export async function mergedImageWarnings(
  objects: GlbObject[],
  looks: Looks,
  model: EditedModel,
  place: FileRef,
  loader: Loader,
): Promise<string[]> {
  const merged = new Map(
    [...looksIn(objects)].flatMap((look) => (look.image && looks.bakedInto(look) ? [[look.image, look]] : [])),
  );
  if (merged.size === 0) return [];
  const layers = model.parts.flatMap(({ mesh }) => mesh.materials.flatMap(({ dual }) => dual?.texture.name ?? []));
  const search = new TextureSearch([...textureNamesOf(model), ...layers], place.path, loader);
  await search.lookAround('far');
  const textures = new Map(search.found);
  for (const { mesh } of model.parts) new DualLayers(textures).flatten(mesh);

  const warnings: string[] = [];
  for (const [image, look] of [...merged].slice(0, MOST_IMAGES)) {
    const name = withoutTwinNumber(image.name || look.name);
    const saved = textures.get(name.toLowerCase())?.picture.levels[0];
    if (saved && hasSamePixels((await readImage({ ...image, isUsed: true }, loader)).picture, saved)) continue;
    warnings.push(
      `The picture “${name}” is two textures that Save GLB merged, so any painting on it is left out. Paint on “${looks.bakedInto(look)}” in a GLB from Export instead.`,
    );
  }
  return warnings;
}

export interface PlacedImage {
  image: GlbImage;
  dictionary: FileRef;
  part: Part;
  /** The texture of that name that the model finds now. */
  old?: SceneTexture;
}

/**
 * A picture goes to the dictionary that the model gets that texture from, or else to the one beside the model that has most of
 * its textures. It may be what that dictionary has already, which the caller finds out against the right version of it.
 */
export async function placeImages(
  images: GlbImage[],
  model: FileRef,
  ownNames: string[],
  loader: Loader,
): Promise<PlacedImage[]> {
  if (images.length === 0) return [];
  const near = new TextureSearch([...ownNames, ...images.map(({ name }) => name)], model.path, loader);
  await near.lookAround('near');
  async function texturesIn(file: FileRef | undefined): Promise<TextureNames | undefined> {
    const asset = await loader.asset(file, 'pictures');
    return asset?.isDictionary && asset.pictures.every(({ platform }) => platform === 'PC')
      ? new TextureNames(asset.pictures)
      : undefined;
  }
  async function findHome(): Promise<FileRef | undefined> {
    const local = await loader.lookup.search(model.path, loader.formats.namesSupplying('texture dictionary'), {
      isLocal: true,
    });
    const share = ({ path }: FileRef): number =>
      [...near.found.values()].filter((texture) => texture.path === path).length;
    for (const file of local.toSorted((a, b) => share(b) - share(a))) if (await texturesIn(file)) return file;
    return undefined;
  }

  const placed: PlacedImage[] = [];
  for (const image of images) {
    const key = image.name.toLowerCase();
    const old = near.found.get(key);
    const holder = old && near.searched.get(old.path);
    const stored = (await texturesIn(holder))?.all.find(({ picture }) => picture.name.toLowerCase() === key);
    if (!stored && (old || image.isUsed)) {
      // An export also takes pictures from where the game would not look, or from files that cannot be changed.
      const far = new TextureSearch([key], model.path, loader);
      await far.lookAround('far');
      const shown = far.found.get(key)?.picture.levels[0];
      if (shown && hasSamePixels((await readImage(image, loader)).picture, shown)) continue;
    }
    const dictionary = stored ? holder : await findHome();
    if (!dictionary)
      throw new Error(
        `There is no PC texture dictionary beside ${model.name} for the picture “${image.name}”. Open the game’s folder, or take the picture out of the material.`,
      );
    const isPng = image.bytes.length > 4 && viewOf(image.bytes).getUint32(0, true) === PNG_SIGNATURE;
    const content = isPng ? image.bytes : (await readImage(image, loader)).asPng();
    placed.push({ image, dictionary, old, part: { kind: TEXTURE, name: stored?.name ?? image.name, content } });
  }
  return placed;
}
