import { useFrame } from '@react-three/fiber';
import type { Fog as FogRange } from '../../../core/assets/scene';
import type { DrawnScene } from '../../drawing/drawn-scene';

/** Fog is on while the camera is nearer to the road than this share of the distance at which the fog ends. */
const FOG_REACH = 0.3;

/** Turns fog on while the camera is near one of `landmarks`. From further away, fog would hide the whole track. */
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
