import type { Level, Picture } from '../../../core/assets/pictures';
import { mipChain, wordsOf } from '../../../core/formats/codecs/pixels';
import { isInked } from './lettering';
import { hash, lerp, noise, smoothstep } from './noise';

/** RGB, or RGBA, from 0 to 255. */
export type Colour = number[];
export type Painting = Pick<Picture, 'name' | 'levels' | 'sampler'>;

export const WHITE = [244, 242, 234];
export const INK = [30, 32, 40];
export const ORANGE = [242, 118, 46];

export const blend = (from: Colour, to: Colour, share: number): Colour =>
  from.map((value, at) => lerp(value, to[at], share));
export const shade = (colour: Colour, light: number): Colour =>
  colour.map((value, at) => (at < 3 ? Math.min(255, value * light) : value));

/** Gives a picture a palette, as most of the game's textures have, if its colours fit in one. */
function compact(level: Level): Level {
  const words = wordsOf(level.data);
  const colours = new Map([...new Set(words)].map((colour, index) => [colour, index]));
  if (colours.size > 256) return level;
  const palette = new Uint8Array(1024);
  wordsOf(palette).set([...colours.keys()]);
  return { ...level, encoding: 'indexed', data: Uint8Array.from(words, (colour) => colours.get(colour) ?? 0), palette };
}

export function paint(
  name: string,
  width: number,
  height: number,
  colourAt: (x: number, y: number) => Colour,
): Painting {
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let at = 0; at < width * height; at++) data.set(colourAt(at % width, Math.floor(at / width)), at * 4);
  const levels = mipChain({ encoding: 'rgba', width, height, data });
  const compacted = levels.map(compact);
  return {
    name,
    sampler: 0x1106,
    levels: compacted.every(({ encoding }) => encoding === 'indexed') ? compacted : levels,
  };
}

const grain = (x: number, y: number, depth: number): number =>
  1 - (depth * Math.round(hash(x, y) * 4 + noise(x / 16, y / 16, 8) * 6)) / 10;

export const trackPaintings = (): Painting[] => [
  paint('Asphalt', 128, 128, (x, y) => {
    const isLine = Math.abs(Math.abs(x - 63.5) - 56) < 2 || (Math.abs(x - 63.5) < 1.5 && y < 56);
    return shade(isLine ? WHITE : [96, 99, 110], grain(x, y, 0.2));
  }),
  paint('Kerb', 32, 32, (x, y) => shade(y < 16 ? [226, 62, 52] : WHITE, grain(x, y, 0.1))),
  paint('Ground', 128, 128, (x, y) => shade([255, 255, 255], grain(x, y, 0.2))),
  paint('Chequer', 128, 32, (x, y) => (((x >> 3) + (y >> 3)) % 2 ? INK : WHITE)),
  paint('Banner', 256, 32, (x, y) => {
    if (x < 24 || x >= 232) return ((x >> 3) + (y >> 3)) % 2 ? INK : WHITE;
    return isInked('PEBBLE BAY', (x - 39) / 3, (y - 8) / 3) ? WHITE : ORANGE;
  }),
  paint('Sea', 128, 128, (x, y) => {
    const ripple = Math.abs(noise(x / 16, y / 8, 8) + noise(x / 8, y / 8, 16) * 0.4 - 0.7);
    return blend([190, 236, 240, 235], [48, 160, 196, 215], Math.round(8 * smoothstep(-0.1, 0.07, ripple)) / 8);
  }),
  paint('Clouds', 256, 128, (x, y) => {
    const cloud =
      smoothstep(0.75, 1.1, noise(x / 32, y / 8, 8) + noise(x / 8, y / 4, 32) * 0.3) *
      smoothstep(20, 60, y) *
      smoothstep(124, 96, y);
    return blend(blend([66, 132, 214], [200, 226, 240], (y / 127) ** 2), [255, 255, 255], cloud);
  }),
  paint('Frond', 64, 64, (x, y) => {
    const isLeaf =
      Math.abs(x - 31.5) < 30 * Math.sin(((y + 1) / 65) * Math.PI) ** 0.6 &&
      (Math.abs(x - 31.5) < 9 || (y + 64 - Math.abs(x - 31.5) / 2) % 8 < 6);
    return [...blend([140, 200, 72], [44, 130, 62], Math.abs(x - 31.5) / 32), isLeaf ? 255 : 0];
  }),
];
