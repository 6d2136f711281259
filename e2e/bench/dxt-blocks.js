import { dxtSize } from '../../src/core/formats/codecs/dxt.ts';

const to565 = ([red, green, blue]) => ((red >> 3) << 11) | ((green >> 2) << 5) | (blue >> 3);
const brightness = ([red, green, blue]) => red + 2 * green + blue;
const pack = (values, bits) => values.reduceRight((sum, value) => sum * 2 ** bits + value, 0);

/** Each value's place between the highest and the lowest, as DXT numbers them: the ends, then the steps between. */
function picksOf(values, steps) {
  const [high, low] = [Math.max(...values), Math.min(...values)];
  return values.map((value) => {
    const step = Math.round(((high - value) * steps) / (high - low || 1));
    return step === 0 ? 0 : step === steps ? 1 : step + 1;
  });
}

function writeColours(blocks, at, pixels) {
  const sorted = pixels.toSorted((a, b) => brightness(b) - brightness(a));
  const [first, second] = [to565(sorted[0]), to565(sorted[15])];
  const picks = first === second ? 0 : pack(picksOf(pixels.map(brightness), 3), 2);
  blocks.writeUInt16LE(Math.max(first, second), at);
  blocks.writeUInt16LE(Math.min(first, second), at + 2);
  blocks.writeInt32LE(first < second ? picks ^ 0x55555555 : picks | 0, at + 4);
}

function writeAlphas(blocks, at, alphas, variant) {
  if (variant === 3) {
    for (let pair = 0; pair < 8; pair++) blocks[at + pair] = (alphas[pair * 2] >> 4) | (alphas[pair * 2 + 1] & 0xf0);
  } else {
    blocks.set([Math.max(...alphas), Math.min(...alphas)], at);
    blocks.writeUIntLE(pack(picksOf(alphas, 7), 3), at + 2, 6);
  }
}

/** A plain encoder, since the game ships no DXT: a block's ends are its brightest and darkest pixels. */
export function encodeDxt({ width, height, data }, variant) {
  const blocks = Buffer.alloc(dxtSize(variant, width, height));
  for (let top = 0, at = 0; top < height; top += 4) {
    for (let left = 0; left < width; left += 4, at += 8) {
      const pixels = Array.from({ length: 16 }, (_, place) => {
        const from = (Math.min(top + (place >> 2), height - 1) * width + Math.min(left + (place & 3), width - 1)) * 4;
        return [data[from], data[from + 1], data[from + 2], data[from + 3]];
      });
      if (variant !== 1) {
        writeAlphas(
          blocks,
          at,
          pixels.map((pixel) => pixel[3]),
          variant,
        );
        at += 8;
      }
      writeColours(blocks, at, pixels);
    }
  }
  return { encoding: 'dxt', variant, width, height, data: new Uint8Array(blocks) };
}
