import { expect, test } from 'vitest';
import { anchoredAt, extendedTo, NO_PICKS, toggled, withAll } from './picks.ts';

const listed = ({ ids }) => [...ids].join('');
const [RED, GOLD] = [
  ['a', 'b', 'c', 'd'],
  ['W', 'X', 'Y', 'Z'],
];

test('the first Ctrl-click adds to the selected line, and later ones toggle', () => {
  const two = toggled(NO_PICKS, 'c', 'a');
  expect(listed(two)).toBe('ac');
  expect(listed(toggled(two, 'a', 'b'))).toBe('c');
  expect(listed(toggled(NO_PICKS, 'a', 'a'))).toBe('a');
});

test('a second Shift-click takes the place of the first', () => {
  const all = extendedTo(anchoredAt(NO_PICKS, 'b'), 'd', RED);
  expect(listed(all)).toBe('bcd');
  expect(listed(extendedTo(all, 'a', RED, 'd'))).toBe('ab');
});

test('lines that are no longer shown stay picked, whatever is done to the others', () => {
  const red = extendedTo(NO_PICKS, 'b', RED, 'a');
  expect(listed(anchoredAt(red, 'X'))).toBe('ab');
  expect(listed(toggled(red, 'X', 'W'))).toBe('abX');
  expect(listed(extendedTo(red, 'Z', GOLD, 'Y'))).toBe('abYZ');
  expect(listed(withAll(red, GOLD))).toBe('abWXYZ');
});
