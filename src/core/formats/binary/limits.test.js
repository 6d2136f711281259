import { expect, test } from 'vitest';
import { isWithinLimit } from './limits';

test('the largest picture fits at four bytes a pixel, as a TGA and as the rows of the tallest PNG', () => {
  expect(isWithinLimit('picture pixels', 4096 * 16_384)).toBe(true);
  expect(isWithinLimit('bytes parsed at once', 18 + 4096 * 16_384 * 4 + 26)).toBe(true);
  expect(isWithinLimit('unpacked bytes', (1 + 4096 * 4) * 16_384)).toBe(true);
});
