import { type ReactNode, useMemo } from 'react';
import { add, transformPoints, vectorAt } from '../../../../core/assets/geometry';
import { moved } from '../../../../core/assets/line-shapes';
import type { Floats } from '../../../../core/assets/model';
import { type Hideable, keepTriangles } from '../../../../core/assets/scene';
import type { DrawnScene, Pick3d } from '../../../drawing/drawn-scene';
import { GUIDE_COLOUR } from './guides';
import { Lines } from './lines';
import { Tint } from './tint';

export function Normals({
  drawn,
  hidden,
  length,
}: {
  drawn: DrawnScene;
  hidden: ReadonlySet<Hideable>;
  length: number;
}): ReactNode {
  const ends = useMemo(
    () =>
      drawn.meshNodes.flatMap(({ node, placement, holder }) => {
        const { positions, normals } = node.mesh ?? {};
        if (!positions || !normals || hidden.has(node) || placement.instances || placement.follows) return [];
        const lines = Array.from({ length: positions.length / 3 }, (_, vertex) =>
          vectorAt(positions, vertex * 3),
        ).flatMap((point, vertex) => [...point, ...add(point, vectorAt(normals, vertex * 3), length)]);
        return moved(lines, holder.matrixWorld.elements);
      }),
    [drawn, hidden, length],
  );
  return <Lines ends={ends} colour="#2bb3d6" />;
}

/** The corners of the picked triangles, in world space. */
export function pickedCorners(drawn: DrawnScene, { placement, node, part, sector, instance }: Pick3d): Floats {
  const holder = drawn.meshNodes.find((one) => one.node === node && one.placement === placement)?.holder;
  if (!node.mesh || !holder) return new Float32Array(0);
  const isInSector = (vertex: number): boolean =>
    !sector || (vertex >= sector.firstVertex && vertex < sector.firstVertex + sector.vertexCount);
  const { indices, positions } = keepTriangles({ ...node.mesh, parts: part ? [part] : node.mesh.parts }, isInSector);
  const corners = new Float32Array(indices.length * 3).map(
    (_, at) => positions[indices[Math.floor(at / 3)] * 3 + (at % 3)],
  );
  return transformPoints(corners, placement.instances?.[instance ?? 0] ?? holder.matrixWorld.elements);
}

export function Highlight({ drawn, picked }: { drawn: DrawnScene; picked: Pick3d }): ReactNode {
  return (
    <Tint corners={useMemo(() => pickedCorners(drawn, picked), [drawn, picked])} colour={GUIDE_COLOUR} opacity={0.4} />
  );
}
