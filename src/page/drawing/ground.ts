import { type Box3, type Camera, Euler, Quaternion, Raycaster, Vector2, type Vector3 } from 'three';
import type { DrawnScene } from './drawn-scene';

/** How far above the ground the camera stays, in the track's units. */
export const CLEARANCE = 0.3;

/** The camera's turn about the vertical alone. Flight over a track follows it, so that looking down is not a dive. */
export function headingOf({ quaternion }: Camera): Quaternion {
  const { y } = new Euler().setFromQuaternion(quaternion, 'YXZ');
  return new Quaternion().setFromEuler(new Euler(0, y, 0));
}

/**
 * How far to lift a camera that has moved, so that it slides over the ground instead of entering it. It climbs slopes,
 * and passes under bridges.
 */
export function liftAboveGround(
  from: Vector3,
  to: Vector3,
  ground: Pick<DrawnScene, 'heightsAt'>,
  bounds: Box3,
): number {
  if (to.y > bounds.max.y + CLEARANCE) return 0;
  const heights = ground.heightsAt(to.x, to.z);
  const highestStep = Math.max(from.y + Math.hypot(to.x - from.x, to.z - from.z), to.y);
  const below = heights.filter((height) => height <= highestStep);
  // With ground only overhead, the camera has run into a cliff. With none at all, it is past the track's edge.
  const floor = below.length > 0 ? Math.max(...below) : heights.length > 0 ? Math.min(...heights) : bounds.min.y;
  return Math.max(0, floor + CLEARANCE - to.y);
}

/** Whether the middle and the lower half of the view are empty, which leaves nothing to find one's way by. */
export function isLost(camera: Camera, drawn: Pick<DrawnScene, 'pick'>): boolean {
  const ray = new Raycaster();
  camera.updateMatrixWorld();
  return [0, -0.4, -0.8].every((y) => {
    ray.setFromCamera(new Vector2(0, y), camera);
    return !drawn.pick(ray);
  });
}
