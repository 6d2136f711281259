import { Box3 } from 'three';
import { expect, test } from 'vitest';
import { translation } from '../../../core/assets/geometry';
import { branchBox, differsMuch } from './framing-boxes';

const node = (parent, x, hasMesh) => ({
  parent,
  matrix: translation([x, 0, 0]),
  mesh: hasMesh ? { positions: Float32Array.of(0, 0, 0, 1, 1, 1) } : undefined,
});
const nodes = [
  node(-1, 0),
  node(0, 10),
  node(1, 5),
  node(0, -20),
  node(1, 0, true),
  node(2, 0, true),
  node(0, 0, true),
];

test('a parent row is framed by what is shown beneath it, or else by what is hidden, or else by its place', () => {
  const across = (top, ...hidden) => {
    const { min, max } = branchBox({ nodes }, nodes[top], new Set(hidden.map((index) => nodes[index])), 2);
    return [min[0], max[0]];
  };
  expect([across(0), across(1), across(1, 5), across(1, 4, 5), across(3)]).toEqual([
    [0, 16],
    [10, 16],
    [10, 11],
    [10, 16],
    [-22, -18],
  ]);
});

test('an edit frames the model again only if it has become much larger or smaller, or has moved away', () => {
  const cube = (low, high) => new Box3().setFromArray([low, low, low, high, high, high]);
  const edits = [cube(0, 1), cube(0, 1.1), cube(-3, 3), cube(0, 0.2), cube(5, 6)];
  expect(edits.map((box) => differsMuch(cube(0, 1), box))).toEqual([false, false, true, true, true]);
});
