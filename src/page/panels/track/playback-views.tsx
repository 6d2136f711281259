import { useFrame } from '@react-three/fiber';
import { type ReactNode, useMemo } from 'react';
import { CatmullRomCurve3, Vector3 } from 'three';
import { positionOf, vectorAt } from '../../../core/assets/geometry';
import { looped, type Path, poseAt } from '../../../core/assets/motion';
import type { Scene } from '../../../core/assets/scene';
import type { Track, TrackData } from '../../../games/mashed/assets/track';
import { DrawnScene, hiddenByDefault } from '../../drawing/drawn-scene';
import { useSettings } from '../../state/settings';
import { type Clock, Dart, Follower } from '../model/render/guides';
import { SceneContents } from '../model/render/scene-contents';

export const TOUR_SECONDS_PER_GATE = 0.45;
const TOUR_DISTANCE = 7;
const STILL: Clock = { time: 0 };

/** Drives a car along a ghost's path. If no car is open, an arrowhead stands in for it. */
export function GhostCar({
  path,
  clock,
  car,
  track,
}: {
  path: Path;
  clock: Clock;
  car?: Scene;
  track: Track;
}): ReactNode {
  const style = useSettings.getState();
  const look = useMemo(
    () => car && { drawn: new DrawnScene(car, track.lighting), hidden: hiddenByDefault(car) },
    [car, track],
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

/**
 * Moves the camera from gate to gate, at the angles that the LED file gives. Its distance is the viewer's own choice.
 */
export function TourCamera({ data: { gates, views }, clock }: { data: TrackData; clock: Clock }): null {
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
    const share = (clock.time / TOUR_SECONDS_PER_GATE / gates.length) % 1;
    const target = centres.getPoint(share);
    camera.position.copy(target).addScaledVector(directions.getPoint(share).normalize(), -TOUR_DISTANCE);
    camera.lookAt(target);
  }, -2);
  return null;
}
