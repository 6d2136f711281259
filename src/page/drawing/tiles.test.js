import { expect, test } from 'vitest';
import { blankPicture, pasteTile, tilesOf } from './tiles';

test('tiles cover each pixel once, the right way up', () => {
  const picture = blankPicture(5, 3);
  for (const tile of tilesOf(5, 3, 2)) {
    const pixels = new Uint8Array(tile.width * tile.height * 4);
    for (let y = 0; y < tile.height; y++)
      for (let x = 0; x < tile.width; x++)
        pixels[(y * tile.width + x) * 4] = (tile.top + tile.height - 1 - y) * 5 + tile.left + x;
    pasteTile(picture, tile, pixels, false);
  }
  expect([...picture.data]).toEqual(Array.from({ length: 15 }, (_, at) => [at, 0, 0, 255]).flat());
});

test('a clear picture has straight alpha', () => {
  const picture = blankPicture(3, 1);
  pasteTile(picture, tilesOf(3, 1)[0], Uint8Array.of(51, 20, 0, 51, 0, 0, 0, 0, 9, 8, 7, 255), true);
  expect([...picture.data]).toEqual([255, 100, 0, 51, 0, 0, 0, 0, 9, 8, 7, 255]);
});
