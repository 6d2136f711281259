import type { RgbaLevel } from '../../assets/pictures';

/** For each pixel along a new side: the two old pixels that it lies between, and the share of the second. */
function tapsOf(oldSide: number, newSide: number): { before: number; after: number; share: number }[] {
  return Array.from({ length: newSide }, (_, at) => {
    const place = Math.max(0, ((at + 0.5) * oldSide) / newSide - 0.5);
    const before = Math.floor(place);
    return { before, after: Math.min(before + 1, oldSide - 1), share: place - before };
  });
}

/** Enlarges with bilinear filtering, as a graphics card does. At its own size, the picture itself is returned. */
export function resample(level: RgbaLevel, width: number, height: number): RgbaLevel {
  if (width === level.width && height === level.height) return level;
  const { data } = level;
  const out = new Uint8Array(width * height * 4);
  const columns = tapsOf(level.width, width);
  let to = 0;
  for (const row of tapsOf(level.height, height)) {
    const [top, bottom] = [row.before * level.width * 4, row.after * level.width * 4];
    for (const { before, after, share } of columns) {
      for (let left = before * 4, right = after * 4; left < before * 4 + 4; left++, right++) {
        const upper = data[top + left] + (data[top + right] - data[top + left]) * share;
        const lower = data[bottom + left] + (data[bottom + right] - data[bottom + left]) * share;
        out[to++] = upper + (lower - upper) * row.share + 0.5;
      }
    }
  }
  return { encoding: 'rgba', width, height, data: out };
}
