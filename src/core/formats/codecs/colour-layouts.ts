import type { Bytes } from '../../assets/address';

/** Which bits of a little-endian pixel hold each channel. With no alpha mask it is opaque. */
export interface ColourLayout {
  label: string;
  bytes: number;
  masks: [red: number, green: number, blue: number, alpha: number];
}

export const LAYOUTS = {
  argb1555: { label: '16-bit 1555', bytes: 2, masks: [0x7c00, 0x3e0, 0x1f, 0x8000] },
  abgr1555: { label: '16-bit 1555', bytes: 2, masks: [0x1f, 0x3e0, 0x7c00, 0x8000] },
  rgb555: { label: '16-bit 555', bytes: 2, masks: [0x7c00, 0x3e0, 0x1f, 0] },
  rgb565: { label: '16-bit 565', bytes: 2, masks: [0xf800, 0x7e0, 0x1f, 0] },
  argb4444: { label: '16-bit 4444', bytes: 2, masks: [0xf00, 0xf0, 0xf, 0xf000] },
  grey: { label: '8-bit grey', bytes: 1, masks: [0xff, 0xff, 0xff, 0] },
  greyAlpha: { label: '16-bit grey and alpha', bytes: 2, masks: [0xff, 0xff, 0xff, 0xff00] },
  bgr: { label: '24-bit RGB', bytes: 3, masks: [0xff0000, 0xff00, 0xff, 0] },
  rgb: { label: '24-bit RGB', bytes: 3, masks: [0xff, 0xff00, 0xff0000, 0] },
  bgrx: { label: '32-bit RGB', bytes: 4, masks: [0xff0000, 0xff00, 0xff, 0] },
  bgra: { label: '32-bit RGBA', bytes: 4, masks: [0xff0000, 0xff00, 0xff, 0xff000000] },
  rgba: { label: '32-bit RGBA', bytes: 4, masks: [0xff, 0xff00, 0xff0000, 0xff000000] },
} satisfies Record<string, ColourLayout>;

/** Repeats a value's bits until there are eight, as graphics hardware does. */
function widen(value: number, bits: number): number {
  let wide = 0;
  for (let shift = 8 - bits; shift > -bits; shift -= bits) wide |= shift >= 0 ? value << shift : value >> -shift;
  return wide;
}

const BYTE_MASKS = [0xff, 0xff00, 0xff0000, 0xff000000];

/** The quick way, for channels that are whole bytes. An alpha at -1 is opaque. */
function gatherBytes(stored: Uint8Array, step: number, [red, green, blue, alpha]: number[], pixels: Int32Array): void {
  for (let to = 0, from = 0; to < pixels.length; to++, from += step) {
    const colour = stored[from + red] | (stored[from + green] << 8) | (stored[from + blue] << 16);
    pixels[to] = colour | ((alpha < 0 ? 255 : stored[from + alpha]) << 24);
  }
}

export function unpackColours(stored: Uint8Array, layout: ColourLayout): Bytes {
  const { bytes } = layout;
  // A file may state a mask with bits that its pixels do not have, which must not reach into the next pixel.
  const masks = layout.masks.map((mask) => mask % 256 ** bytes);
  const rgba = new Uint8Array(Math.floor(stored.length / bytes) * 4);
  const places = masks.map((mask) => BYTE_MASKS.indexOf(mask));
  if (places.every((place, channel) => place >= 0 || (channel === 3 && masks[3] === 0))) {
    gatherBytes(stored, bytes, places, new Int32Array(rgba.buffer));
    return rgba;
  }
  masks.forEach((mask, channel) => {
    const top = 32 - Math.clz32(mask);
    const bits = mask === 0 ? 0 : Math.min(8, top - (31 - Math.clz32(mask & -mask)));
    const table = Uint8Array.from({ length: 1 << bits }, (_, value) =>
      bits > 0 ? widen(value, bits) : channel === 3 ? 255 : 0,
    );
    const [byte, shift] = [(top - bits) >> 3, (top - bits) & 7];
    const next = shift + bits > 8 ? 1 : 0;
    for (let to = channel, from = byte; to < rgba.length; to += 4, from += bytes) {
      rgba[to] = table[((stored[from] | (stored[from + next] << 8)) >> shift) & (table.length - 1)];
    }
  });
  return rgba;
}

/** One byte a pixel, from rows of 1, 2, 4 or 8-bit values. */
export function unpackIndices(
  stored: Uint8Array,
  bits: number,
  width: number,
  height: number,
  stride: number,
  first: 'high' | 'low',
): Bytes {
  const indices = new Uint8Array(width * height);
  for (let y = 0, to = 0; y < height; y++) {
    for (let bit = 0; bit < width * bits; bit += bits) {
      const shift = first === 'low' ? bit & 7 : 8 - bits - (bit & 7);
      indices[to++] = (stored[y * stride + (bit >> 3)] >> shift) & ((1 << bits) - 1);
    }
  }
  return indices;
}
