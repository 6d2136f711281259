import { useFrame } from '@react-three/fiber';
import type { Fog as FogRange } from '../../../core/assets/scene';
import type { DrawnScene } from '../../drawing/drawn-scene';

/** Fog closes in once the camera is within this share of its far end from the road. */
const FOG_REACH = 0.3;

/** Off in the overview, where it would hide everything. */
export function Fog({
  drawn,
  fog,
  landmarks,
  isOn,
}: {
  drawn: DrawnScene;
  fog: FogRange;
  landmarks: number[][];
  isOn: boolean;
}): null {
  useFrame(({ camera: { position } }) => {
    const isNear = landmarks.some(
      ([x, y, z]) => Math.hypot(x - position.x, y - position.y, z - position.z) < fog.far * FOG_REACH,
    );
    drawn.uniforms.fogRange.value.set(fog.near, isOn && isNear ? fog.far : fog.near);
    drawn.uniforms.fogColour.value.set(...fog.colour);
  });
  return null;
}
