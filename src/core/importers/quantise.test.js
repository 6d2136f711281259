import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paint } from '../../testing/pictures';
import { toRgba } from '../formats/codecs/pixels';
import { toIndexed } from './quantise';

const classOf = (alpha) => (alpha === 0 || alpha === 255 ? alpha : 'partial');
const classesOf = ({ data }) =>
  Array.from(
    data.filter((_, at) => at % 4 === 3),
    classOf,
  );
const worstError = (a, b) => a.data.reduce((worst, value, at) => Math.max(worst, Math.abs(value - b.data[at])), 0);
const scatter = (seed) => Math.imul(Math.imul(seed, 0x9e3779b1) ^ (seed >> 3), 0x85ebca6b) >>> 24;

test('colours that fit stay exact, in the old palette’s order if it has them', () => {
  const level = paint(4, (x) => [x, 0, 0, 255]);
  const old = paint(4, (x, y) => [15 - x - 4 * y, 0, 0, 255]).data;
  expect(toRgba(toIndexed(level, 16))).toEqual(level);
  expect(toIndexed(level, 16, old)).toMatchObject({
    palette: old,
    data: new Uint8Array(16).map((_, at) => 15 - (at % 4)),
  });
});

test('alpha 0 and 255 stay exact, and no other alpha becomes either', () => {
  fc.assert(
    fc.property(fc.constantFrom(5, 40, 300), fc.constantFrom(16, 256), fc.nat(1000), (side, size, seed) => {
      const level = paint(side, (x, y) => {
        const at = (y * side + x + seed) * 4;
        return [scatter(at), scatter(at + 1), scatter(at + 2), [0, 1, 254, 255, scatter(at + 3)][(x + y) % 5]];
      });
      expect(classesOf(toRgba(toIndexed(level, size))).join()).toBe(classesOf(level).join());
    }),
    { seed: 1, numRuns: 12 },
  );
});

test('a ramp of 256 greys becomes 16 even steps', () => {
  const level = paint(16, (x, y) => [...Array(3).fill(y * 16 + x), 255]);
  expect(worstError(toRgba(toIndexed(level, 16)), level)).toBe(8);
});

test('one pixel of another colour survives in a large picture', () => {
  const level = paint(512, (x, y) => (x === 301 && y === 77 ? [0, 0, 255, 255] : [x >> 3, y >> 3, 0, 255]));
  expect(worstError(toRgba(toIndexed(level, 256)), level)).toBeLessThan(5);
});
