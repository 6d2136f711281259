// Changes the textures of a PC dictionary. A part holds the user's own PNG, and its levels are made when it is applied.

import * as v from 'valibot';
import { crc32 } from '#zlib';
import type { Bytes } from '../assets/address';
import { assetOf, problemsOf } from '../assets/asset';
import { BoundedCache } from '../assets/bounded-cache';
import { safeName } from '../assets/names';
import type { Level, Picture } from '../assets/pictures';
import { toProblem } from '../assets/problem';
import type { EditedFile, Part, PartEditor } from '../compose/part-editor';
import { encodePng } from '../exporters/png';
import { sameBytes } from '../formats/binary/writer';
import { DEFAULT_SAMPLER, depthOf } from '../formats/renderware/textures/pc-dictionary';
import { putTextures, type TextureEdit } from '../formats/renderware/textures/pc-dictionary-edit';
import { type NamedTexture, newNameFault, TextureNames } from './texture-names';
import { TEXTURE, texturePart } from './texture-part';
import { readTexturePicture } from './texture-picture';
import {
  couldKeepAlpha,
  defaultStorage,
  hasClosePixels,
  hasSamePixels,
  isStoredAlready,
  LARGEST_SIDE,
  mostLevels,
  newLevels,
  storageChoices,
} from './texture-storage';

const named = new WeakMap<object, TextureNames>();

export function texturesOf({ contents }: Pick<EditedFile, 'contents'>): TextureNames {
  const names = named.get(contents) ?? new TextureNames(assetOf(contents, 'pictures')?.pictures ?? []);
  named.set(contents, names);
  return names;
}

/** The texture that a part of this name replaces, or undefined if it adds one. Throws if it can do neither. */
export function replacedBy(name: string, file: EditedFile): NamedTexture | undefined {
  const textures = texturesOf(file);
  if (!assetOf(file.contents, 'pictures') || textures.all.some(({ picture }) => picture.platform !== 'PC'))
    throw new Error('Only the textures of a PC dictionary can be changed.');
  const old = textures.get(name);
  const fault = old ? undefined : newNameFault(name);
  if (fault) throw new Error(fault);
  return old;
}

/** Checks a part, which may come from a stranger's mod. */
function checked({ kind, name, value = {}, content }: Part, file: EditedFile) {
  if (kind !== TEXTURE) throw new Error(`${file.name} has textures, and no ${kind}.`);
  if (!content) throw new Error(`Its picture, ${name}.png, is missing.`);
  return { old: replacedBy(name, file), content, choices: v.parse(storageChoices, value) };
}

type Checked = ReturnType<typeof checked>;

async function storing({ old, content, choices }: Checked, { loader }: EditedFile) {
  const { picture } = await readTexturePicture('texture.png', content, loader);
  const storage = { ...defaultStorage(picture, old?.picture), ...choices };
  return { picture, storage, isUnchanged: isStoredAlready(picture, old?.picture, storage) };
}

/** Every edit applies all of a dictionary's parts again, so the levels that were made are kept with what they were made from. */
const made = new BoundedCache<string, { inputs: Bytes[]; levels?: Level[] }>(96 << 20);

/** Undefined if the texture is to stay as it is. */
async function levelsFor(part: Checked, file: EditedFile): Promise<Level[] | undefined> {
  const old = part.old?.picture;
  const top = old?.levels[0];
  const inputs = [part.content, ...(top ? [top.data] : []), ...(top?.encoding === 'indexed' ? [top.palette] : [])];
  const key = JSON.stringify([inputs.map((bytes) => crc32(bytes)), part.choices, top?.width, old?.levels.length]);
  const known = made.get(key);
  if (known?.inputs.every((bytes, at) => sameBytes(bytes, inputs[at]))) return known.levels;

  const { picture, storage, isUnchanged } = await storing(part, file);
  const levels = isUnchanged ? undefined : newLevels(picture, old, storage);
  const weight = [...inputs, ...(levels ?? []).map(({ data }) => data)].reduce((sum, { length }) => sum + length, 0);
  return made.set(key, { inputs, levels }, weight).levels;
}

/** What turns `old` into `now`: one part, none if they are equal, or undefined if a part cannot say it. */
function partsBetween(old: Picture | undefined, { name, picture: now }: NamedTexture): Part[] | undefined {
  const [top] = now.levels;
  const isSameUse = now.sampler === (old ? old.sampler : DEFAULT_SAMPLER) && now.mask === (old ? old.mask : '');
  if (!isSameUse || now.platform !== 'PC' || (!old && (name !== now.name || newNameFault(name)))) return undefined;
  const storage = { depth: depthOf(top), levels: now.levels.length, keepsAlpha: !couldKeepAlpha(top, old) };
  if (old && isStoredAlready(top, old, storage))
    return now.levels.every((level, at) => at === 0 || hasSamePixels(level, old.levels[at])) ? [] : undefined;
  if (Math.max(top.width, top.height) > LARGEST_SIDE || storage.levels > mostLevels(top)) return undefined;
  // A part holds only the largest level, so lower ones that were drawn by hand would be lost.
  if (!newLevels(top, old, storage).every((level, at) => at === 0 || hasClosePixels(level, now.levels[at])))
    return undefined;
  return [texturePart(name, encodePng(top), defaultStorage(top, old), storage)];
}

export const textureEditor: PartEditor = {
  async apply(file, parts, skip) {
    const edits: TextureEdit[] = [];
    // New textures go in the order of their names, so that the order of the parts makes no difference to the bytes.
    for (const part of parts.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      try {
        const wanted = checked(part, file);
        const levels = await levelsFor(wanted, file);
        if (levels) edits.push({ name: wanted.old?.picture.name ?? part.name, nth: wanted.old?.nth ?? 0, levels });
      } catch (error) {
        skip(part, toProblem(error).message);
      }
    }
    return edits.length > 0 ? putTextures(file.bytes, edits) : file.bytes;
  },

  async isUnchanged(file, part) {
    try {
      return (await storing(checked(part, file), file)).isUnchanged;
    } catch {
      // A faulty part stays a change, so that `apply` says what is wrong with it.
      return false;
    }
  },

  compare(before, after) {
    const isPlain = ({ contents }: EditedFile): boolean =>
      contents.assets.length === 1 && problemsOf(contents).length === 0;
    const [old, now] = [texturesOf(before), texturesOf(after)];
    const isKept = ({ name, picture }: NamedTexture): boolean =>
      now.get(name)?.picture.name.toLowerCase() === picture.name.toLowerCase();
    if (!isPlain(before) || !isPlain(after) || now.all.length === 0 || !old.all.every(isKept)) return undefined;
    const parts: Part[] = [];
    for (const texture of now.all) {
      const found = partsBetween(old.get(texture.name)?.picture, texture);
      if (!found) return undefined;
      parts.push(...found);
    }
    return parts;
  },

  async import(original, files, skip) {
    const parts = new Map<string, Part>();
    for (const file of files) {
      try {
        if (file.suffix.toLowerCase() === '.glb')
          throw new Error(
            `${original.name} holds a texture dictionary, and the viewer cannot reshape a model in such a file.`,
          );
        const fileName = /^\/([^/]+)$/.exec(file.suffix)?.[1];
        const name = fileName && texturesOf(original).nameOfFile(fileName, original.loader.formats);
        if (!name) throw new Error(`Only a picture directly in the folder ${original.name} can become a texture.`);
        if (parts.has(name.toLowerCase()))
          throw new Error(`The mod has two pictures for ${name}, and the other is used.`);
        replacedBy(name, original);
        const { asPng } = await readTexturePicture(fileName, file.bytes, original.loader);
        parts.set(name.toLowerCase(), { kind: TEXTURE, name, content: asPng() });
      } catch (error) {
        skip(file, toProblem(error).message);
      }
    }
    return [...parts.values()];
  },

  export: (original, parts) => ({
    files: parts.flatMap(({ name, content }) =>
      content
        ? { suffix: `/${texturesOf(original).get(name)?.fileName ?? safeName(`${name}.png`)}`, bytes: content }
        : [],
    ),
    rest: parts.flatMap(({ kind, name, value }) => (value === undefined ? [] : { kind, name, value })),
  }),
};
