import { expect, test } from 'vitest';
import { extended, toggled } from './picking';

const ALL = ['a', 'b', 'c', 'd', 'e', 'f'];
const NONE = { keys: new Set() };
const shown = ({ keys }) => ALL.filter((key) => keys.has(key)).join('');

test('Ctrl adds to the current row, and Shift goes from the last row that was clicked', () => {
  const two = toggled(NONE, 'd', 'a');
  expect(shown(two)).toBe('ad');
  expect(shown(toggled(two, 'a', 'a'))).toBe('d');
  expect(shown(extended(two, ALL, 'f', 'a'))).toBe('def');
  expect(shown(extended(two, ALL, 'f', 'a', true))).toBe('adef');
  expect(shown(extended(NONE, ALL, 'b', 'd'))).toBe('bcd');
  expect(shown(extended(two, ['e', 'f'], 'f'))).toBe('f');
});
