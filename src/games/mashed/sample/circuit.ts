import { add, normalise, subtract } from '../../../core/assets/geometry';
import type { Vector } from '../../../core/assets/model';
import { lerp, noise, range, smoothstep } from './noise';

export const GATE_COUNT = 72;
export const HALF_WIDTH = 2.2;

/** A point on the middle of the road. `lap` runs from 0 to 1 round the circuit. */
function centreAt(lap: number): Vector {
  const angle = lap * 2 * Math.PI;
  const radius = 25 + 5 * Math.cos(3 * angle + 0.6) + 2.5 * Math.sin(2 * angle);
  return [
    radius * Math.sin(angle) * 1.2,
    1.9 - 1.1 * Math.cos(angle) + 0.4 * Math.sin(2 * angle),
    radius * Math.cos(angle),
  ];
}

export function headingAt(lap: number): number {
  const [x, , z] = subtract(centreAt(lap + 0.001), centreAt(lap - 0.001));
  return Math.atan2(x, z);
}

/** A point that is `left` units to the left of the middle, as a driver sees it, and `up` units above the road. */
export function roadPoint(lap: number, left = 0, up = 0): Vector {
  const heading = headingAt(lap);
  return add(centreAt(lap), [Math.cos(heading) * left, up, -Math.sin(heading) * left]);
}

const CENTRE_LINE = range(160, (step) => centreAt(step / 160));

export function nearestRoad(x: number, z: number): { distance: number; height: number } {
  let [least, height] = [Number.POSITIVE_INFINITY, 0];
  for (const point of CENTRE_LINE) {
    const squared = (point[0] - x) ** 2 + (point[2] - z) ** 2;
    if (squared < least) [least, height] = [squared, point[1]];
  }
  return { distance: Math.sqrt(least), height };
}

/** An island with a hill in the middle, levelled under the road. The sea is at 0. */
export function groundHeight(x: number, z: number): number {
  const road = nearestRoad(x, z);
  const fromMiddle = Math.hypot(x / 1.2, z);
  const angle = Math.atan2(x / 1.2, z);
  const shore = 34 + 4 * Math.cos(3 * angle + 0.6) + 2.5 * Math.sin(2 * angle) + 4 * noise(x / 9, z / 9);
  const hill = smoothstep(21, 2, Math.hypot(x + 2, z + 3)) * (5 + 7 * noise(x / 7 + 3, z / 7));
  const wild = lerp(-2.2, 1.4 + noise(x / 5, z / 5), smoothstep(shore + 7, shore - 8, fromMiddle)) + hill;
  return lerp(road.height - 0.16, wild, smoothstep(HALF_WIDTH + 1.6, HALF_WIDTH + 6, road.distance));
}

export const groundNormal = (x: number, z: number): Vector =>
  normalise([
    groundHeight(x - 0.6, z) - groundHeight(x + 0.6, z),
    1.2,
    groundHeight(x, z - 0.6) - groundHeight(x, z + 0.6),
  ]);
