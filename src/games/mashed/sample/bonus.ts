import type { Bytes } from '../../../core/assets/address';
import { writeLzssTable } from '../../../core/formats/playstation/lzss-archive';
import { writeTim } from '../../../core/formats/playstation/tim';
import { isInked } from './lettering';
import { range } from './noise';

const SIDE = 64;
const [CLEAR, LETTERING] = [0, 255];
/** Gold, silver and bronze, in 5 bits a channel. */
const METALS = [
  [31, 24, 5],
  [24, 25, 27],
  [26, 15, 8],
];

function medal(place: string): Bytes {
  const indices = new Uint8Array(SIDE * SIDE).map((_, at) => {
    const [x, y] = [(at % SIDE) - 31.5, Math.floor(at / SIDE) - 31.5];
    if (Math.hypot(x, y) > 30) return CLEAR;
    return isInked(place, x / 5 + 2.5, y / 5 + 2.5) ? LETTERING : 190 + (x + y) * (Math.hypot(x, y) > 24 ? -1.2 : 0.8);
  });
  const palettes = METALS.map((metal) =>
    range(256, (index) =>
      index === LETTERING
        ? 0x8000
        : metal.reduce((colour, full, channel) => colour | (((full * index) / 254) << (channel * 5)), 0),
    ),
  );
  return writeTim(SIDE, indices, [...palettes.slice(Number(place) - 1), ...palettes.slice(0, Number(place) - 1)]);
}

/** A PlayStation archive of three medals and a note. */
export const bonusArchive = (): Bytes =>
  writeLzssTable([...['1', '2', '3'].map(medal), new TextEncoder().encode('Each medal has three palette rows.\r\n')]);
