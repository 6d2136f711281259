import { mix, vectorAt } from './geometry';
import type { Floats, Matrix } from './model';

/** The keys that move one node. The motion loops. */
export interface Path {
  seconds: number;
  times: number[];
  positions: Floats;
  /** Quaternions, each in the order x, y, z, w. */
  rotations: Floats;
}

export interface UvCurve {
  /** 0 moves a material's own texture, 1 its dual texture. */
  channel: number;
  times: number[];
  values: number[][];
}

export interface UvAnimation {
  name: string;
  seconds: number;
  /** The values are a 2 × 2 matrix and two offsets, not an angle, two scales, a skew and two offsets. */
  isMatrix: boolean;
  curves: UvCurve[];
}

export interface UvAnimations {
  kind: 'uv';
  animations: UvAnimation[];
}

/** The keys either side of `time`, and how far it is from the first to the second. */
function between(times: number[], time: number): [number, number, number] {
  const before = Math.max(
    0,
    times.findLastIndex((keyTime) => keyTime <= time),
  );
  const after = Math.min(times.length - 1, before + 1);
  return [before, after, Math.max(0, Math.min(1, (time - times[before]) / (times[after] - times[before]) || 0))];
}

export const looped = (time: number, seconds: number): number => (seconds > 0 ? time % seconds : 0);

export function poseAt({ times, positions, rotations }: Path, time: number): Matrix {
  const [before, after, share] = between(times, time);
  const [from, to] = [before, after].map((key) => Array.from(rotations.subarray(key * 4, key * 4 + 4)));
  const sign = from.reduce((sum, value, at) => sum + value * to[at], 0) < 0 ? -1 : 1;
  const [x, y, z, w] = from.map((value, at) => value + (sign * to[at] - value) * share);
  const s = 2 / (x * x + y * y + z * z + w * w || 1);
  // biome-ignore format: one column a line
  return [
    1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w), 0,
    s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w), 0,
    s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y), 0,
    ...mix(vectorAt(positions, before * 3), vectorAt(positions, after * 3), share), 1,
  ];
}

/** `[a, b, c, d, e, f]`, which takes (u, v) to (a·u + c·v + e, b·u + d·v + f). */
export function uvTransformAt({ seconds, isMatrix }: UvAnimation, { times, values }: UvCurve, time: number): number[] {
  const [before, after, share] = between(times, looped(time, seconds));
  const mixed = values[before].map((value, at) => value + (values[after][at] - value) * share);
  if (isMatrix) return mixed;
  const [angle, scaleU, scaleV, skew, offsetU, offsetV] = mixed;
  const turn = (u: number, v: number): number[] => [
    u * Math.cos(angle) - v * Math.sin(angle),
    u * Math.sin(angle) + v * Math.cos(angle),
  ];
  return [...turn(scaleU, skew), ...turn(0, scaleV), ...turn(offsetU - 0.5, offsetV - 0.5).map((value) => value + 0.5)];
}
