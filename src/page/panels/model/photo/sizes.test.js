import { expect, test } from 'vitest';
import { videoSize } from './sizes';

test.each([
  [7680, 4320, 1080, 1920, 1080],
  [1001, 2000, 720, 720, 1438],
  [7680, 1080, 2160, 4096, 576],
])('a video of a %i × %i picture at %ip is %i × %i', (width, height, shortSide, ...expected) =>
  expect(Object.values(videoSize({ width, height }, shortSide))).toEqual(expected),
);
