// Tells the user how pictures would go into a dictionary, before they become parts.
import type { Bytes } from '../assets/address';
import { baseName } from '../assets/names';
import { type Level, nearestLevel, type Picture, type RgbaLevel } from '../assets/pictures';
import { toProblem } from '../assets/problem';
import type { EditedFile } from '../compose/part-editor';
import { alphaKind, fitWithin, mipChain } from '../formats/codecs/pixels';
import { coloursOf } from './quantise';
import { replacedBy, texturesOf } from './texture-editor';
import { matchFiles } from './texture-files';
import type { TextureNames } from './texture-names';
import { DEPTHS, type Depth, type Storage } from './texture-part';
import { readTexturePicture } from './texture-picture';
import { atDepth, couldKeepAlpha, defaultStorage, hasSamePixels, topLevel } from './texture-storage';

export interface PickedPicture {
  /** It starts with the folder that was picked, if one was. */
  path: string;
  read: () => Promise<Bytes>;
}

/** One picture that would replace or add a texture. */
export interface TextureOffer {
  /** The name of its part. */
  name: string;
  png: Blob;
  /** The index of the picture that the dictionary shows under this name now. */
  shownAt?: number;
  usual: Storage;
  /** What the user has chosen for all of the pictures, where it matters to this one. */
  wanted: Partial<Storage>;
  /** The depths that are worth choosing from. The usual one is first. */
  choices: { depth: Depth; label: string }[];
  notes: string[];
}

export interface TextureOffers {
  offers: TextureOffer[];
  passedOver: { path: string; reason: string }[];
  /** How many pictures the dictionary has already. */
  sameCount: number;
  /** Whether any picture has no alpha while its texture has. */
  couldKeepAlpha: boolean;
}

export interface OfferRequest {
  /** What the parts are applied to. */
  base: EditedFile;
  /** The textures as the user sees them, with earlier changes. */
  shown: TextureNames;
  /** The texture to replace. Without it, each file goes by its name. */
  target?: { name: string; nth: number };
  keepsAlpha: boolean;
}

/** From the usual depth up to the first that holds every colour. */
function choicesFor(top: RgbaLevel, usual: Depth): TextureOffer['choices'] {
  const colours = coloursOf(top, 256)?.length ?? Number.POSITIVE_INFINITY;
  const depths = DEPTHS.filter((depth) => depth >= usual);
  const exact = depths.findIndex((depth) => depth === 32 || colours <= 1 << depth);
  return depths.slice(0, exact + 1).map((depth, at) => ({
    depth,
    label:
      depth === 32
        ? '32-bit, exact'
        : at === exact
          ? `${1 << depth} colours, exact`
          : `Quantised to ${1 << depth} colours`,
  }));
}

function notesOn(top: RgbaLevel, old: Picture | undefined, isAlphaKept: boolean, isQuantised: boolean): string[] {
  const [{ width, height }, oldTop] = [top, old?.levels[0]];
  return [
    isQuantised && 'It has more colours than the old palette holds.',
    isQuantised && alphaKind(top) === 'blended' && 'Quantising rounds partial alpha too.',
    isAlphaKept && 'It has no alpha, so the old alpha is kept.',
    [width, height].some((side) => side & (side - 1)) &&
      `${width} × ${height} is not a power of two, which the game may stretch or refuse.`,
    oldTop &&
      (oldTop.width !== width || oldTop.height !== height) &&
      `The old one is ${oldTop.width} × ${oldTop.height}.`,
  ].filter((note) => typeof note === 'string');
}

export async function offerTextures(
  files: PickedPicture[],
  { base, shown, target, keepsAlpha }: OfferRequest,
): Promise<TextureOffers> {
  const found: TextureOffers = { offers: [], passedOver: [], sameCount: 0, couldKeepAlpha: false };
  async function offer(name: string, { path, read }: PickedPicture): Promise<void> {
    const [old, now] = [replacedBy(name, base)?.picture, shown.get(name)];
    const { picture, asPng } = await readTexturePicture(baseName(path), await read(), base.loader);
    const isShown = (level: Level): boolean => now !== undefined && hasSamePixels(level, now.picture.levels[0]);
    const top = topLevel(picture, old, keepsAlpha);
    const hasChoice = !isShown(picture) && couldKeepAlpha(picture, old);
    found.couldKeepAlpha ||= hasChoice;
    if (isShown(picture) || isShown(top)) return void found.sameCount++;
    const usual = defaultStorage(picture, old);
    const choices = choicesFor(top, usual.depth);
    found.offers.push({
      name,
      png: new Blob([asPng()]),
      shownAt: now && shown.all.indexOf(now),
      usual,
      wanted: hasChoice ? { keepsAlpha } : {},
      choices,
      notes: notesOn(top, old, hasChoice && keepsAlpha, choices.length > 1),
    });
  }

  const aimed = shown.all.find(({ picture, nth }) => picture.name === target?.name && nth === target.nth);
  if (target && !aimed) throw new Error(`${base.name} no longer has ${target.name}.`);
  const paths = files.map(({ path }) => path);
  const matches = aimed ? paths.map(() => aimed) : matchFiles(paths, base.name, shown, base.loader.formats);
  for (const [index, match] of matches.entries()) {
    const passOver = (reason: string): void => void found.passedOver.push({ path: paths[index], reason });
    if ('reason' in match) passOver(match.reason);
    else await offer(match.name, files[index]).catch((error: unknown) => passOver(toProblem(error).message));
  }
  return found;
}

/** How a picture would look as this texture, within `size` pixels. Only the mip level that is shown is quantised. */
export async function previewTexture(
  name: string,
  png: Bytes,
  storage: Storage,
  base: EditedFile,
  size: number,
): Promise<RgbaLevel> {
  const old = texturesOf(base).get(name)?.picture;
  const { picture } = await readTexturePicture('texture.png', png, base.loader);
  const levels = mipChain(topLevel(picture, old, storage.keepsAlpha), storage.levels);
  return fitWithin(atDepth(nearestLevel({ levels }, size), storage.depth, old), size);
}
