import { expect, test } from 'vitest';
import { libraryOf } from '../../../testing/library';
import { choicesIn } from './choices';

test.each([
  [['A/TOASTART/x'], undefined],
  [['A/TOASTART/x', 'skin.png'], undefined],
  [
    ['Art/x', 'A/TOASTART/x', 'B/toastart/x'],
    ['A', 'B'],
  ],
  [
    ['Both/A/TOASTART/x', 'Both/B/TOASTART/x'],
    ['Both/A', 'Both/B'],
  ],
  [
    ['red.rws', 'A/TOASTART/RED.RWS'],
    ['A/TOASTART/RED.RWS', 'red.rws'],
  ],
  [
    ['a.txd', 'b.png', 'c.TXD'],
    ['a.txd', 'c.TXD'],
  ],
  [
    ['One/x', 'Two/y'],
    ['One', 'Two'],
  ],
])('with %j open, the likely sides are %j', async (paths, sides) => {
  const { top } = await libraryOf(Object.fromEntries(paths.map((path) => [path, 'x'])));
  expect(choicesIn(top).likely?.map(({ path }) => path)).toEqual(sides);
});
