import { expect, test } from 'vitest';
import { unpackColours } from './colour-layouts';

test.each([
  [3, [0xff0000, 0xff00, 0xff], [1, 2, 3], [3, 2, 1, 255]],
  [2, [0xf800, 0x7e0, 0x1f], [0x1f, 0], [0, 0, 255, 255]],
])('an alpha mask that lies past a pixel of %i bytes takes nothing from the next', (bytes, masks, stored, rgba) => {
  const pixels = unpackColours(Uint8Array.of(...stored, ...stored), { bytes, masks: [...masks, 0xff000000] });
  expect([...pixels]).toEqual([...rgba, ...rgba]);
});
