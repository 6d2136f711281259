import type { Floats } from '../assets/model';
import type { RgbaLevel } from '../assets/pictures';
import { wordsOf } from '../formats/codecs/pixels';

const CYAN = 0xffffe000;
/** An edge that crosses the texture more often than this is skipped, because it would only fill the picture. */
const MOST_REPEATS = 8;

/** Draws the edges of triangles, given as three UVs each, on a transparent picture. They wrap as the texture does. */
export function drawUvLayout(corners: Floats, width: number, height: number): RgbaLevel {
  const data = new Uint8Array(width * height * 4);
  const pixels = wordsOf(data);
  const wrap = (value: number, size: number): number =>
    value === 1 ? size - 1 : Math.floor((value - Math.floor(value)) * size);
  for (let from = 0; from < corners.length; from += 2) {
    const to = from % 6 === 4 ? from - 4 : from + 2;
    const [across, down] = [corners[to] - corners[from], corners[to + 1] - corners[from + 1]];
    if (!(Math.max(Math.abs(across), Math.abs(down)) <= MOST_REPEATS)) continue;
    const steps = Math.ceil(Math.max(1, Math.abs(across) * width, Math.abs(down) * height));
    for (let step = 0; step <= steps; step++) {
      pixels[
        wrap(corners[from + 1] + (down * step) / steps, height) * width +
          wrap(corners[from] + (across * step) / steps, width)
      ] = CYAN;
    }
  }
  return { encoding: 'rgba', width, height, data };
}
