import { expect, test } from 'vitest';
import { carParts, carRole } from './car';

/** Every part of Drive to Survive's Advantage that is ever drawn: 0 to 21, 24, 33 to 49, and 100 to 103. */
const ADVANTAGE = [...Array(104).keys()].filter((id) => id <= 21 || id === 24 || (id >= 33 && id <= 49) || id >= 100);
const shown = (detail, damage) => ADVANTAGE.filter((id) => carParts(detail, damage).includes(id));

test('a Drive to Survive car has four wheels and its glass', () => {
  expect(shown('game', 'intact')).toEqual([33, 34, 35, 36, 37, 39, 41, 42, 43, 45, 47, 48, 49]);
  expect(shown('high', 'intact')).toEqual([0, 1, 2, 3, 4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20]);
  expect(shown('far', 'intact')).toEqual([100]);
  expect([36, 47, 15].map(carRole)).toEqual(['wheel', 'glass', 'high glass']);
});

test.each([
  ['front', [38, 40, 43, 45, 48]],
  ['rear', [37, 39, 44, 46, 47]],
  ['both', [38, 40, 44, 46]],
])('%s damage swaps those panels and takes their pane', (damage, ends) => {
  expect(shown('game', damage).filter((id) => ![33, 34, 35, 36, 41, 42, 49].includes(id))).toEqual(ends);
});
