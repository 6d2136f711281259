import { useFrame } from '@react-three/fiber';
import { type ReactNode, useMemo } from 'react';
import { Group } from 'three';
import { positionOf, vectorAt, worldMatrices } from '../../../../core/assets/geometry';
import { axisLines, crosses, dart, joined, moved, viewCone } from '../../../../core/assets/line-shapes';
import type { Matrix } from '../../../../core/assets/model';
import { looped, type Path, poseAt } from '../../../../core/assets/motion';
import type { Guide, Hideable, Scene } from '../../../../core/assets/scene';
import { Lines } from './lines';

const AXIS_COLOURS = ['#f0524f', '#4fc15a', '#4a8df8'];
export const GUIDE_COLOUR = '#f2762e';

/** Seconds of animation. It is read on each frame, so that playing causes no renders. */
export interface Clock {
  time: number;
  /** Whether a `Ticker` is moving it. */
  isRunning?: boolean;
}

export function Axes({ matrices, length }: { matrices: Matrix[]; length: number }): ReactNode {
  const ends = useMemo(() => [0, 1, 2].map((axis) => axisLines(matrices, axis, length)), [matrices, length]);
  return AXIS_COLOURS.map((colour, axis) => <Lines key={colour} ends={ends[axis]} colour={colour} width={2} isOnTop />);
}

/** Carries its children along a path. */
export function Follower({ path, clock, children }: { path: Path; clock: Clock; children: ReactNode }): ReactNode {
  const group = useMemo(() => Object.assign(new Group(), { matrixAutoUpdate: false }), []);
  useFrame(() => {
    group.matrix.fromArray(poseAt(path, looped(clock.time, path.seconds)));
    group.updateMatrixWorld(true);
  });
  return <primitive object={group}>{children}</primitive>;
}

export function Dart({ size, colour }: { size: number; colour: string }): ReactNode {
  return <Lines ends={useMemo(() => dart(size), [size])} colour={colour} width={2.5} isOnTop isInPhotos />;
}

function Curve({ points, size }: { points: Float32Array; size: number }): ReactNode {
  const [line, marks] = useMemo(
    () => [
      joined(points),
      crosses(
        Array.from({ length: points.length / 3 }, (_, at) => vectorAt(points, at * 3)),
        size / 8,
      ),
    ],
    [points, size],
  );
  return (
    <>
      <Lines ends={line} colour={GUIDE_COLOUR} width={2} />
      <Lines ends={marks} colour={GUIDE_COLOUR} />
    </>
  );
}

export function GuideView({ guide, size, clock }: { guide: Guide; size: number; clock: Clock }): ReactNode {
  if (guide.kind === 'matrices') return <Axes matrices={guide.matrices} length={size} />;
  if (guide.kind === 'curve') return <Curve points={guide.points} size={size} />;
  return (
    <>
      <Curve points={guide.keys.positions} size={size} />
      <Follower path={guide.keys} clock={clock}>
        <Dart size={size * 1.5} colour={AXIS_COLOURS[2]} />
      </Follower>
    </>
  );
}

/** A star for each light, with a ray if it shines one way, and a cone for each camera. */
export function Markers({
  scene,
  hidden,
  size,
}: {
  scene: Scene;
  hidden: ReadonlySet<Hideable>;
  size: number;
}): ReactNode {
  const [lights, cameras] = useMemo(() => {
    const placed = scene.placements
      .flatMap(({ model }) => worldMatrices(model).map((matrix, index) => ({ matrix, node: model.nodes[index] })))
      .filter(({ node }) => !hidden.has(node));
    const ray = [
      0,
      0,
      0,
      0,
      0,
      size * 5,
      ...moved(dart(size), [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, size * 5, 1]),
    ];
    const shapeOf = ({ node, matrix }: (typeof placed)[number]): number[] => [
      ...crosses([positionOf(matrix)], size),
      ...(['directional', 'spot'].includes(node.light?.type ?? '') ? moved(ray, matrix) : []),
    ];
    return [
      placed.filter(({ node }) => node.light).flatMap(shapeOf),
      placed.filter(({ node }) => node.kind === 'camera').flatMap(({ matrix }) => moved(viewCone(size * 3), matrix)),
    ];
  }, [scene, hidden, size]);
  return (
    <>
      <Lines ends={lights} colour="#e0a616" width={2} isOnTop />
      <Lines ends={cameras} colour={AXIS_COLOURS[2]} width={2} isOnTop />
    </>
  );
}
