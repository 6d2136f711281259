import { type Box3, Vector3 } from 'three';
import { boxOfNodes } from '../../../core/assets/arrangement';
import { add, positionOf, worldMatrices } from '../../../core/assets/geometry';
import type { Box, Model, ModelNode } from '../../../core/assets/model';
import type { Hideable } from '../../../core/assets/scene';

/**
 * The box around what is shown of a node and all beneath it, or around the hidden parts if none is shown. A node
 * without any mesh, such as a light, gets a box that extends `reach` from its place.
 */
export function branchBox(model: Model, top: ModelNode, hidden: ReadonlySet<Hideable>, reach: number): Box {
  const first = model.nodes.indexOf(top);
  const branch = new Set([first]);
  for (const [index, { parent }] of model.nodes.entries()) if (branch.has(parent)) branch.add(index);
  const matrices = worldMatrices(model);
  const shown = [...branch].filter((index) => !hidden.has(model.nodes[index]));
  const place = positionOf(matrices[first]);
  return (
    boxOfNodes(model, shown, matrices) ??
    boxOfNodes(model, [...branch], matrices) ?? {
      min: add(place, [1, 1, 1], -reach),
      max: add(place, [1, 1, 1], reach),
    }
  );
}

/** Whether a camera that framed one of the boxes would show the other badly. */
export function differsMuch(a: Box3, b: Box3): boolean {
  const smaller = Math.min(...[a, b].map((box) => box.getSize(new Vector3()).length()));
  return Math.max(a.min.distanceTo(b.min), a.max.distanceTo(b.max)) > smaller / 3;
}
