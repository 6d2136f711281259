import { Box3, PerspectiveCamera, Plane, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { cameraText, parseCamera } from './camera-link';
import { CLEARANCE, headingOf, isLost, liftAboveGround } from './ground';

const at = (...xyz) => new Vector3(...xyz);
const BOUNDS = new Box3(at(-50, -2, -50), at(50, 20, 50));
const heightAfter = (from, to, heights) => to.y + liftAboveGround(from, to, { heightsAt: () => heights }, BOUNDS);

test('a link holds the camera and its mode', () => {
  expect(cameraText({ position: at(1, 2, 3), target: at(5, 2, 3), mode: 'orbit' })).toBe('1_2_3_90_0_4');
  expect(cameraText({ position: at(0, 1, 0), target: at(0, 0, 1), mode: 'fly' })).toBe('0_1_0_0_-45_fly');
  expect(parseCamera('1_2_3_90_0_4').target.distanceTo(at(5, 2, 3))).toBeCloseTo(0);
  for (const text of ['-7.5_2_3_-120_-89.994_40', '0_1_0_10_-45_fly']) expect(cameraText(parseCamera(text))).toBe(text);
});

test.each([undefined, 'x', '1_2_3', '1_2__0_0_4', '1_2_3_0_0_0', '1e99_2_3_0_0_4', '1_2_3_0_0_fly_1'])(
  '%s is no camera',
  (text) => expect(parseCamera(text)).toBeUndefined(),
);

test.each([
  ['slides along the road', at(0, 0.5, 0), at(1, -3, 0), [0], CLEARANCE],
  ['climbs a slope over the sea', at(0, 0.3, 0), at(1, 0.3, 0), [0.8, -2], 0.8 + CLEARANCE],
  ['passes under a bridge', at(0, 1, 0), at(1, 1, 0), [5, 0], 1],
  ['lands on a bridge', at(0, 6, 0), at(0, 2, 0), [5, 0], 5 + CLEARANCE],
  ['comes up out of a cliff', at(0, 1, 0), at(1, 1, 0), [9], 9 + CLEARANCE],
  ['does not sink past the edge', at(60, 0, 0), at(60, -9, 0), [], -2 + CLEARANCE],
])('the camera %s', (_, from, to, heights, expected) => expect(heightAfter(from, to, heights)).toBeCloseTo(expected));

test.each([-0.35, -10_000])('flight is level when the camera looks down a slope of %d', (slope) => {
  const camera = new PerspectiveCamera();
  camera.lookAt(1, slope, 0);
  const ahead = at(0, 0, -1).applyQuaternion(headingOf(camera));
  expect(ahead.distanceTo(at(1, 0, 0))).toBeCloseTo(0);
});

test('a camera that sees no ground is lost', () => {
  const drawn = { pick: ({ ray }) => ray.intersectPlane(new Plane(at(0, 1, 0)), at()) };
  const camera = new PerspectiveCamera(40);
  camera.position.y = 2;
  expect(isLost(camera, drawn)).toBe(false);
  camera.position.y = -2;
  expect(isLost(camera, drawn)).toBe(true);
});
