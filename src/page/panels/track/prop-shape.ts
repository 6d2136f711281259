import { Box3, Matrix4 } from 'three';
import { boundsOf } from '../../../core/assets/geometry';
import type { Box, Floats } from '../../../core/assets/model';
import type { SelectedProp } from './use-props';

/** What stands for a row that places no model. */
const MARKER: Box = { min: [-0.25, -0.25, -0.25], max: [0.25, 0.25, 0.25] };

/** The vertices of what a row places, without its leaves. The game draws only a model's first atomic. */
export function verticesOf({ placements }: Pick<SelectedProp, 'placements'>): Floats {
  const meshes = placements.flatMap(({ model, isSprite }) =>
    isSprite ? [] : (model.nodes.find(({ mesh }) => mesh)?.mesh ?? []),
  );
  return Float32Array.from(meshes.flatMap(({ positions }) => Array.from(positions)));
}

export function localBoxOf(prop: Pick<SelectedProp, 'placements'>): Box {
  const vertices = verticesOf(prop);
  return vertices.length > 0 ? boundsOf(vertices) : MARKER;
}

export function worldBoxOf(prop: SelectedProp): Box3 {
  const { min, max } = localBoxOf(prop);
  return new Box3().setFromArray([...min, ...max]).applyMatrix4(new Matrix4().fromArray(prop.matrix));
}
