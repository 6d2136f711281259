import { expect, test } from 'vitest';
import { IDENTITY } from '../../../core/assets/model';
import { sceneOf } from '../../../core/assets/scene';
import { partsToShow, shapeFacts, shapeOf } from './shape-facts';

const part = (name, { x = 0, isHidden = false, indices = [0, 1, 2] } = {}) => ({
  name,
  parent: -1,
  matrix: IDENTITY.with(12, x),
  isHidden,
  mesh: { positions: Float32Array.of(0, 0, 0, 1, 0, 1e-9, 0, 2, 0), indices: Uint16Array.from(indices) },
});
const nodes = [
  part('body'),
  part('wheel', { x: 3 }),
  part('wreck', { x: 50, isHidden: true }),
  part('deleted', { x: 90, indices: [] }),
];
const scene = sceneOf([{ name: 'car', model: { nodes } }]);

test('a shown part is seen in its model, and a hidden one alone', () => {
  const namesFor = (name) => partsToShow(scene, name).map((one) => one.name);
  expect([undefined, 'wheel', 'WRECK'].map(namesFor)).toEqual([['body', 'wheel'], ['body', 'wheel'], ['wreck']]);
});

test('parts are measured where they stand', () => {
  const shape = shapeOf(partsToShow(scene));
  expect(shapeFacts(shape)).toEqual(['2 triangles', '4 × 2 × 0']);
  expect(shape.centre.slice(0, 2)).toEqual([2, 1]);
  expect(shapeFacts(shapeOf([]))).toEqual(['no triangles']);
});
