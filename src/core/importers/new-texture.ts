import type { Level, Picture, RgbaLevel, UnpackedLevel } from '../assets/pictures';
import { sameBytes } from '../formats/binary/writer';
import { alphaKind, mipChain, toRgba } from '../formats/codecs/pixels';
import { coloursOf, toIndexed } from './quantise';

const LARGEST_SIDE = 4096;

/** The ways that a picture could be stored in place of a texture. With none, it is the same as the texture. */
export interface TextureOffer {
  choices: { label: string; levels: UnpackedLevel[] }[];
  notes: string[];
  /** The picture has no alpha, and the texture has. */
  couldKeepAlpha: boolean;
}

function withAlphaOf(level: RgbaLevel, old: RgbaLevel): RgbaLevel {
  const data = level.data.slice();
  for (let at = 0; at < level.width * level.height; at++) {
    const [x, y] = [
      Math.floor(((at % level.width) * old.width) / level.width),
      Math.floor((Math.floor(at / level.width) * old.height) / level.height),
    ];
    data[at * 4 + 3] = old.data[(y * old.width + x) * 4 + 3];
  }
  return { ...level, data };
}

export function offerTexture(picture: Level, old: Picture | undefined, keepsAlpha: boolean): TextureOffer {
  const { width, height } = picture;
  if (Math.max(width, height) > LARGEST_SIDE)
    throw new RangeError(`It is ${width} × ${height}, and a texture may be ${LARGEST_SIDE} pixels a side.`);
  const oldTop = old?.levels[0];
  const couldKeepAlpha = oldTop !== undefined && alphaKind(picture) === 'opaque' && alphaKind(oldTop) !== 'opaque';
  const top = couldKeepAlpha && keepsAlpha ? withAlphaOf(toRgba(picture), toRgba(oldTop)) : toRgba(picture);
  const isSameSize = oldTop?.width === width && oldTop.height === height;
  const notes = [
    couldKeepAlpha && keepsAlpha && 'It has no alpha, so the old alpha is kept.',
    [width, height].some((side) => side & (side - 1)) &&
      `${width} × ${height} is not a power of two, which the game may stretch or refuse.`,
    oldTop && !isSameSize && `The old one is ${oldTop.width} × ${oldTop.height}.`,
  ].filter((note) => typeof note === 'string');
  if (isSameSize && sameBytes(top.data, toRgba(oldTop).data)) return { choices: [], notes, couldKeepAlpha };

  const levels = mipChain(top, old && (isSameSize || old.levels.length === 1) ? old.levels.length : undefined);
  const full = { label: '32-bit', levels };
  if (oldTop?.encoding !== 'indexed') return { choices: [full], notes, couldKeepAlpha };
  const [size, colours] = [oldTop.palette.length / 4, coloursOf(top, Infinity)?.length ?? 0];
  const indexed = levels.map((level) => toIndexed(level, size, oldTop.palette));
  if (colours <= size)
    return { choices: [{ label: `${size} colours, exact`, levels: indexed }], notes, couldKeepAlpha };
  return {
    choices: [{ label: `Quantised to ${size} colours`, levels: indexed }, full],
    notes: [
      `Its ${colours} colours do not fit the old palette.${alphaKind(top) === 'blended' ? ' Quantising rounds partial alpha too.' : ''}`,
      ...notes,
    ],
    couldKeepAlpha,
  };
}
