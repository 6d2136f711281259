// A prop's matrix as a position, a turn and a scale. Each change leaves the rest of the matrix exactly as it is.
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { transformPoints } from '../../../core/assets/geometry';
import type { Floats, Matrix, Vector } from '../../../core/assets/model';

/** The turn about Y comes last, so that it is the prop's heading however the prop leans. */
const ORDER = 'YXZ';
/** A prop that is scaled to nothing could not be clicked or scaled back. */
export const SMALLEST_SCALE = 0.01;

export interface Pose {
  position: Vector3;
  quaternion: Quaternion;
  scale: Vector3;
}

export function poseOf(matrix: Matrix): Pose {
  const pose = { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3() };
  new Matrix4().fromArray(matrix).decompose(pose.position, pose.quaternion, pose.scale);
  pose.quaternion.normalize();
  return pose;
}

export function degreesOf(matrix: Matrix): Vector {
  const { x, y, z } = new Euler().setFromQuaternion(poseOf(matrix).quaternion, ORDER);
  return [MathUtils.radToDeg(x), MathUtils.radToDeg(y), MathUtils.radToDeg(z)];
}

export const turnOf = ([x, y, z]: Vector): Quaternion =>
  new Quaternion().setFromEuler(new Euler(MathUtils.degToRad(x), MathUtils.degToRad(y), MathUtils.degToRad(z), ORDER));

export const movedTo = (matrix: Matrix, position: Vector): Matrix => [...matrix.slice(0, 12), ...position, 1];

export function turnedTo(matrix: Matrix, quaternion: Quaternion): Matrix {
  const turn = quaternion.clone().multiply(poseOf(matrix).quaternion.invert());
  const { elements } = new Matrix4().makeRotationFromQuaternion(turn).multiply(new Matrix4().fromArray(matrix));
  // A right angle leaves rounding errors where there should be zeros.
  return [...elements.slice(0, 12).map((value) => (Math.abs(value) < 1e-6 ? 0 : value)), ...matrix.slice(12)];
}

/** A scale keeps its sign, because the game would draw a newly mirrored model inside out. */
export function scaledTo(matrix: Matrix, scale: Vector): Matrix {
  const ratios = poseOf(matrix)
    .scale.toArray()
    .map((old, axis) => (scale[axis] === old ? 1 : Math.max(scale[axis] / old, SMALLEST_SCALE / Math.abs(old))));
  return matrix.map((value, at) => (at < 12 ? value * ratios[at >> 2] : value));
}

/**
 * Rests a prop's lowest vertex on the highest of `heights` that is below its middle. A prop that is under all of them
 * comes up to the lowest.
 */
export function droppedOn(matrix: Matrix, vertices: Floats, heights: number[]): Matrix {
  const levels = transformPoints(vertices.length > 0 ? vertices : new Float32Array(3), matrix).filter(
    (_, at) => at % 3 === 1,
  );
  const [bottom, top] = [Math.min, Math.max].map((pick) => levels.reduce((best, level) => pick(best, level)));
  const below = heights.filter((height) => height <= (bottom + top) / 2 + 0.001);
  const fall = bottom - (below.length > 0 ? Math.max(...below) : Math.min(...heights));
  return Math.abs(fall) < 0.0001 ? matrix : matrix.with(13, matrix[13] - fall);
}
