import { expect, test } from 'vitest';
import { viewName } from './picture-names';

const ALL = { red: true, green: true, blue: true, alpha: true };

test.each([
  ['road', 'road', 0, ALL],
  ['road level 2 RGB', 'road', 2, { ...ALL, alpha: false }],
  ['road no channels', 'road', 0, {}],
  ['', undefined, { paletteRow: 0, shows: 'level' }, ALL],
  ['palette 3', undefined, { paletteRow: 3, shows: 'level' }, ALL],
  ['palette 3 semi-transparency A', undefined, { paletteRow: 3, shows: 'semiTransparent' }, { alpha: true }],
])('a view is saved as %j', (expected, ...view) => expect(viewName(...view)).toBe(expected));
