import { MathUtils, Spherical, Vector3 } from 'three';

export type CameraMode = 'orbit' | 'fly';

export interface CameraPose {
  position: Vector3;
  /** The point that the camera looks at, and orbits. */
  target: Vector3;
  mode: CameraMode;
}

/** Past this, a number in a link is a mistake, and would leave nothing to see. */
const FARTHEST = 1e9;

/** A camera as a URL holds it: `x_y_z_heading_pitch_distance`, in degrees. In flight, the distance is the word `fly`. */
export function cameraText({ position, target, mode }: CameraPose): string {
  const { theta, phi, radius } = new Spherical().setFromVector3(target.clone().sub(position));
  const short = (value: number): number => Number(value.toPrecision(6));
  const angles = [theta, Math.PI / 2 - phi].map((angle) => Number(MathUtils.radToDeg(angle).toFixed(3)));
  return [...position.toArray().map(short), ...angles, mode === 'fly' ? mode : short(radius)].join('_');
}

/** The reverse of `cameraText`. Text that is no camera gives nothing. */
export function parseCamera(text = ''): CameraPose | undefined {
  const fields = text.split('_');
  const mode = fields[5] === 'fly' ? 'fly' : 'orbit';
  const numbers = fields.map((field, at) => (at === 5 && mode === 'fly' ? 1 : Number(field || Number.NaN)));
  const [x, y, z, heading, pitch, distance] = numbers;
  if (numbers.length !== 6 || !numbers.every((value) => Math.abs(value) < FARTHEST) || distance <= 0) return undefined;
  const position = new Vector3(x, y, z);
  const ahead = new Vector3().setFromSphericalCoords(
    distance,
    MathUtils.degToRad(90 - pitch),
    MathUtils.degToRad(heading),
  );
  return { position, target: ahead.add(position), mode };
}
