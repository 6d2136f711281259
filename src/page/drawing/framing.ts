import { type Box3, MathUtils, type PerspectiveCamera, Vector3 } from 'three';
import type { Vector } from '../../core/assets/model';

export const THREE_QUARTERS: Vector = [0.75, 0.55, 1];
const MARGIN = 1.12;

/** Moves the camera back along `from` until every corner of the box is in view. Returns the point that it looks at. */
export function frameBox(camera: PerspectiveCamera, box: Box3, from: Vector3): Vector3 {
  const centre = box.getCenter(new Vector3());
  camera.position.copy(centre).add(from);
  camera.lookAt(centre);
  const unturn = camera.quaternion.clone().invert();
  const slope = Math.tan(MathUtils.degToRad(camera.fov / 2)) / MARGIN;
  const distances = Array.from({ length: 8 }, (_, corner) => {
    const pick = (bit: number): Vector3 => (corner & bit ? box.max : box.min);
    const { x, y, z } = new Vector3(pick(1).x, pick(2).y, pick(4).z).sub(centre).applyQuaternion(unturn);
    return z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope;
  });
  camera.position.copy(centre).addScaledVector(from.clone().normalize(), Math.max(0.01, ...distances));
  return centre;
}

/** Sets the near and far planes to suit the scene, so that the depth buffer keeps its precision at any scale. */
export function fitDepthRange(camera: PerspectiveCamera, bounds: Box3): void {
  const size = bounds.getSize(new Vector3()).length() || 1;
  const gap = bounds.distanceToPoint(camera.position);
  camera.near = Math.max(size / 3000, gap / 20);
  camera.far = gap + size * 4;
  camera.updateProjectionMatrix();
}
