import { type Box, type Floats, type Matrix, type Model, type Vector } from './model';

export function boundsOf(positions: ArrayLike<number>): Box {
  const min: Vector = [Infinity, Infinity, Infinity];
  const max: Vector = [-Infinity, -Infinity, -Infinity];
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let at = axis; at < positions.length; at += 3) {
      low = Math.min(low, positions[at]);
      high = Math.max(high, positions[at]);
    }
    min[axis] = low;
    max[axis] = high;
  }
  return { min, max };
}

export const add = (a: Vector, b: Vector, scale = 1): Vector => [
  a[0] + b[0] * scale,
  a[1] + b[1] * scale,
  a[2] + b[2] * scale,
];
export const subtract = (a: Vector, b: Vector): Vector => add(a, b, -1);
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const normalise = (a: Vector): Vector => add([0, 0, 0], a, 1 / (Math.hypot(...a) || 1));
export const mix = (a: Vector, b: Vector, share: number): Vector => add(a, subtract(b, a), share);
export const vectorAt = (values: ArrayLike<number>, at: number): Vector => [values[at], values[at + 1], values[at + 2]];
export const positionOf = (matrix: Matrix): Vector => vectorAt(matrix, 12);

export const multiply = (a: Matrix, b: Matrix): Matrix =>
  a.map((_, at) => [0, 1, 2, 3].reduce((sum, k) => sum + a[k * 4 + (at % 4)] * b[(at & 12) + k], 0));

export function transformPoints(points: Floats, m: Matrix): Floats {
  const moved = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      moved[at + axis] =
        m[axis] * points[at] + m[4 + axis] * points[at + 1] + m[8 + axis] * points[at + 2] + m[12 + axis];
    }
  }
  return moved;
}

/** Each node's matrix with its parents' applied. */
export function worldMatrices({ nodes }: Model): Matrix[] {
  const matrices: Matrix[] = [];
  for (const { parent, matrix } of nodes) matrices.push(parent < 0 ? matrix : multiply(matrices[parent], matrix));
  return matrices;
}
export const determinant = (m: Matrix): number => dot(vectorAt(m, 0), cross(vectorAt(m, 4), vectorAt(m, 8)));

export const translation = ([x, y, z]: Vector): Matrix => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

/** The rows of a matrix's inverse, times its determinant. */
function cofactorsOf(matrix: Matrix): Vector[] {
  const [x, y, z] = [0, 4, 8].map((at) => vectorAt(matrix, at));
  return [cross(y, z), cross(z, x), cross(x, y)];
}

/** Undefined for a matrix that flattens what it is applied to. */
export function invert(matrix: Matrix): Matrix | undefined {
  const rows = cofactorsOf(matrix).map((row) => add([0, 0, 0], row, 1 / determinant(matrix)));
  const columns = [0, 1, 2].flatMap((axis) => [...rows.map((row) => row[axis]), 0]);
  const inverse = [...columns, ...rows.map((row) => -dot(row, positionOf(matrix))), 1];
  return inverse.every(Number.isFinite) ? inverse : undefined;
}

/** The unit normals of a surface to whose points `matrix` is applied. A zero normal stays zero. */
export function transformNormals(normals: Floats, matrix: Matrix): Floats {
  const cofactors = cofactorsOf(matrix).flatMap((column) => [...column, 0]);
  const turned = transformPoints(normals, [...cofactors, 0, 0, 0, 1]);
  const sign = determinant(matrix) < 0 ? -1 : 1;
  for (let at = 0; at < turned.length; at += 3) {
    const length = sign * Math.sqrt(turned[at] ** 2 + turned[at + 1] ** 2 + turned[at + 2] ** 2) || 1;
    for (let axis = 0; axis < 3; axis++) turned[at + axis] /= length;
  }
  return turned;
}
