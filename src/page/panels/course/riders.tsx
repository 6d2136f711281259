import { useFrame } from '@react-three/fiber';
import { type ReactNode, useMemo } from 'react';
import { CatmullRomCurve3, Vector3 } from 'three';
import { positionOf, vectorAt } from '../../../core/assets/geometry';
import { looped, type Path, poseAt } from '../../../core/assets/motion';
import type { Fog as FogRange, Scene } from '../../../core/assets/scene';
import type { Course, CourseData } from '../../../games/mashed/assets/course';
import { DrawnScene, hiddenByDefault } from '../../drawing/drawn-scene';
import { useSettings } from '../../state/settings';
import { type Clock, Dart, Follower } from '../model/render/guides';
import { SceneContents } from '../model/render/scene-contents';

export const TOUR_SECONDS_A_GATE = 0.45;
const TOUR_DISTANCE = 7;
const STILL: Clock = { time: 0 };
/** Fog closes in once the camera is within this share of its far end from the road. */
const FOG_REACH = 0.3;

/** A car on a ghost's path, or a dart if no car is open. */
export function GhostCar({
  path,
  clock,
  car,
  course,
}: {
  path: Path;
  clock: Clock;
  car?: Scene;
  course: Course;
}): ReactNode {
  const style = useSettings.getState();
  const look = useMemo(
    () => car && { drawn: new DrawnScene(car, course.lighting), hidden: hiddenByDefault(car) },
    [car, course],
  );
  return (
    <Follower path={path} clock={clock}>
      {look ? <SceneContents {...look} style={style} clock={STILL} /> : <Dart size={0.6} colour="#ffffff" />}
    </Follower>
  );
}

export function ChaseCamera({ path, clock }: { path: Path; clock: Clock }): null {
  useFrame(({ camera }) => {
    const time = looped(clock.time, path.seconds);
    // The heading of a moment ago, averaged, so that the camera swings after the car.
    const heading = [0, 0.15, 0.3, 0.45]
      .reduce((sum, lag) => sum.add(new Vector3(...vectorAt(poseAt(path, Math.max(0, time - lag)), 8))), new Vector3())
      .setY(0)
      .normalize();
    const car = new Vector3(...positionOf(poseAt(path, time)));
    camera.position.copy(car).addScaledVector(heading, -3.4).y += 1.4;
    camera.lookAt(car.addScaledVector(heading, 2));
  }, -2);
  return null;
}

/** Along the gates, looking at each as the LED file says. How far back it stands is the viewer's choice. */
export function TourCamera({ data: { gates, views }, clock }: { data: CourseData; clock: Clock }): null {
  const [centres, directions] = useMemo(
    () =>
      [gates.map(({ centre }) => centre), views].map(
        (points) =>
          new CatmullRomCurve3(
            points.map((point) => new Vector3(...point)),
            true,
          ),
      ),
    [gates, views],
  );
  useFrame(({ camera }) => {
    const share = (clock.time / TOUR_SECONDS_A_GATE / gates.length) % 1;
    const target = centres.getPoint(share);
    camera.position.copy(target).addScaledVector(directions.getPoint(share).normalize(), -TOUR_DISTANCE);
    camera.lookAt(target);
  }, -2);
  return null;
}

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
