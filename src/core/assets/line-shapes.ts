import { add, positionOf, transformPoints, vectorAt } from './geometry';
import type { Box, Matrix, Vector } from './model';

// Each shape is a list of line ends, two points a line, as `Lines` takes them.

export function joined(points: ArrayLike<number>, isClosed = false): number[] {
  const count = points.length / 3;
  return Array.from({ length: Math.max(0, isClosed ? count : count - 1) }, (_, at) => [
    ...vectorAt(points, at * 3),
    ...vectorAt(points, ((at + 1) % count) * 3),
  ]).flat();
}

export function boxEdges({ min, max }: Box): number[] {
  const corner = (bits: number): number[] => min.map((low, axis) => (bits & (1 << axis) ? max[axis] : low));
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) =>
    [1, 2, 4].flatMap((axis) => (bits & axis ? [] : [...corner(bits), ...corner(bits | axis)])),
  );
}

export const moved = (ends: number[], matrix: Matrix): number[] =>
  Array.from(transformPoints(Float32Array.from(ends), matrix));

export const crosses = (points: Vector[], size: number): number[] =>
  points.flatMap((point) =>
    [0, 1, 2].flatMap((axis) => [-size, size].flatMap((step) => point.with(axis, point[axis] + step))),
  );

/** A line along one of each matrix's three axes. */
export const axisLines = (matrices: Matrix[], axis: number, length: number): number[] =>
  matrices.flatMap((matrix) => [...positionOf(matrix), ...add(positionOf(matrix), vectorAt(matrix, axis * 4), length)]);

/** A pyramid that opens along +Z, as a camera's view does. */
export function viewCone(size: number): number[] {
  const rim = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => [x * size * 0.4, y * size * 0.3, size]);
  return [...rim.flatMap((corner) => [0, 0, 0, ...corner]), ...joined(rim.flat(), true)];
}

/** A paper dart that points along +Z. */
export const dart = (size: number): number[] =>
  [
    ...joined([0, 0, 1, 0.5, 0, -0.5, 0, 0, -0.2, -0.5, 0, -0.5], true),
    ...joined([0, 0, 1, 0, 0.4, -0.5, 0, 0, -0.2]),
  ].map((value) => value * size);

export function gridLines({ min, max }: Box): number[] {
  const reach = Math.max(max[0] - min[0], max[2] - min[2], (max[1] - min[1]) / 2, 1e-3);
  const step = 10 ** Math.round(Math.log10(reach / 10));
  const count = Math.ceil((reach * 0.8) / step);
  const [x, z] = [0, 2].map((axis) => Math.round((min[axis] + max[axis]) / 2 / step) * step);
  const [y, half] = [min[1] - reach / 1000, count * step];
  return Array.from({ length: count * 2 + 1 }, (_, line) => line * step - half).flatMap((offset) => [
    x + offset,
    y,
    z - half,
    x + offset,
    y,
    z + half,
    x - half,
    y,
    z + offset,
    x + half,
    y,
    z + offset,
  ]);
}
