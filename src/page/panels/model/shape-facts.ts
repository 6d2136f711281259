import { boundsOf, mix, subtract, transformPoints } from '../../../core/assets/geometry';
import type { Vector } from '../../../core/assets/model';
import { type ModelPart, modelParts } from '../../../core/assets/model-parts';
import { sameName } from '../../../core/assets/names';
import type { Scene } from '../../../core/assets/scene';
import { countText } from '../common/format';

export interface Shape {
  triangles: number;
  /** Its width, height and length. */
  size: Vector;
  centre: Vector;
}

export const partsOf = ({ placements }: Scene): ModelPart[] => placements.flatMap(({ model }) => modelParts(model));

export const partNamed = (scene: Scene, name = ''): ModelPart | undefined =>
  partsOf(scene).find((part) => sameName(part.name, name));

/** What to draw so that the part of this name is seen. A hidden part is drawn alone, because the shown ones overlap it. */
export function partsToShow(scene: Scene, name?: string): ModelPart[] {
  const part = partNamed(scene, name);
  const parts = part?.node.isHidden ? [part] : partsOf(scene).filter(({ node }) => !node.isHidden);
  return parts.filter(({ mesh }) => mesh.indices.length > 0);
}

/** Undefined if the parts have no triangles. */
export function shapeOf(parts: ModelPart[]): Shape | undefined {
  const drawn = parts.filter(({ mesh }) => mesh.indices.length > 0);
  if (drawn.length === 0) return undefined;
  const boxes = drawn.map(({ mesh, matrix }) => boundsOf(transformPoints(mesh.positions, matrix)));
  const { min, max } = boundsOf(boxes.flatMap((box) => [...box.min, ...box.max]));
  return {
    triangles: drawn.reduce((sum, { mesh }) => sum + mesh.indices.length / 3, 0),
    size: subtract(max, min),
    centre: mix(min, max, 0.5),
  };
}

/** Four decimals hide the noise that 32-bit coordinates leave around zero. */
export const lengthText = (length: number): string => String(Number(Number(length.toPrecision(3)).toFixed(4)));

export const shapeFacts = (shape: Shape | undefined): string[] =>
  shape ? [countText(shape.triangles, 'triangle'), shape.size.map(lengthText).join(' × ')] : ['no triangles'];
