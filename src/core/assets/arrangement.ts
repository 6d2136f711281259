// A model file does not say which way is up, nor where its models stand among each other. This arranges them for viewing.
import { boundsOf, multiply, subtract, transformPoints, translation, worldMatrices } from './geometry';
import { type Box, IDENTITY, type Matrix, type Model, type ModelNode } from './model';
import type { Scene } from './scene';

/** For each of a file's axes, the turn that makes it point up. */
const TURNS = {
  Y: IDENTITY,
  Z: [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1],
  X: [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
  '-Y': [-1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
  '-Z': [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1],
  '-X': [0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
};
export type UpAxis = keyof typeof TURNS;
export const UP_AXES = Object.keys(TURNS) as UpAxis[];

/** How a file's models are shown. A number is the index of the only one to show. */
export type Layout = 'side by side' | 'as stored' | number;

/** The name of the frames that `arranged` adds. The GLB importer passes over them, so a saved GLB comes back unturned. */
export const ARRANGING_FRAME = 'Arranged for viewing';

/** The space between models, as a share of their mean width. */
const GAP = 0.3;

/** The node indexes of each of a file's clumps and worlds. A clump lists its frames first, and then what hangs on them. */
export function modelsIn({ nodes }: Model): number[][] {
  const models: number[][] = [];
  for (const [index, { parent }] of nodes.entries()) {
    if (index === 0 || (parent < 0 && nodes[index - 1].kind !== 'frame')) models.push([]);
    models[models.length - 1].push(index);
  }
  return models;
}

/** The clumps that come with a world already have their places in it. */
export const usualLayout = ({ nodes }: Model): Layout =>
  nodes.some(({ kind }) => kind === 'world') ? 'as stored' : 'side by side';

/** The box around the meshes of some of a model's nodes, each under its own of `matrices`. */
export function boxOfNodes({ nodes }: Model, indexes: number[], matrices: Matrix[]): Box | undefined {
  const corners = indexes.flatMap((index) => {
    const positions = nodes[index].mesh?.positions;
    return positions?.length ? Object.values(boundsOf(transformPoints(positions, matrices[index]))).flat() : [];
  });
  return corners.length > 0 ? boundsOf(corners) : undefined;
}

/** Moves that stand the boxes on the ground in rows, which together are about as deep as they are wide. */
function inRows(boxes: (Box | undefined)[]): Matrix[] {
  const sizes = boxes.flatMap((box) => (box ? [subtract(box.max, box.min)] : []));
  const gap = (GAP * sizes.reduce((sum, [x, , z]) => sum + Math.max(x, z), 0)) / sizes.length;
  const rowWidth = Math.sqrt(sizes.reduce((sum, [x, , z]) => sum + (x + gap) * (z + gap), 0));
  let [left, front, depth] = [0, 0, 0];
  return boxes.map((box) => {
    if (!box) return IDENTITY;
    if (left > rowWidth) [left, front, depth] = [0, front - depth - gap, 0];
    const move = translation([left - box.min[0], -box.min[1], front - box.max[2]]);
    left += box.max[0] - box.min[0] + gap;
    depth = Math.max(depth, box.max[2] - box.min[2]);
    return move;
  });
}

function arrangedModel(model: Model, up: UpAxis, layout = usualLayout(model)): Model {
  const models = modelsIn(model);
  const isSpread = layout === 'side by side' && models.length > 1;
  const frames: Matrix[] = isSpread || up !== 'Y' ? models.map(() => TURNS[up]) : [];
  if (isSpread) {
    const turned = worldMatrices(model).map((matrix) => multiply(TURNS[up], matrix));
    for (const [at, move] of inRows(models.map((indexes) => boxOfNodes(model, indexes, turned))).entries())
      frames[at] = multiply(move, TURNS[up]);
  }
  const only = typeof layout === 'number' ? models.at(layout) : undefined;
  if (frames.length === 0 && !only) return model;
  const added = frames.map(
    (matrix): ModelNode => ({
      kind: 'frame',
      name: ARRANGING_FRAME,
      parent: -1,
      matrix,
      userData: [],
    }),
  );
  // The other models are hidden and not dropped, so that each part keeps the name by which a change knows it.
  const own = models.flatMap((indexes, at) =>
    indexes.map((index): ModelNode => {
      const node = model.nodes[index];
      const rootParent = added.length > 0 ? at : -1;
      const parent = node.parent < 0 ? rootParent : node.parent + added.length;
      return { ...node, parent, ...(only && only !== indexes && { isHidden: true }) };
    }),
  );
  return { nodes: [...added, ...own] };
}

/** The same scene object, unless something has to move or hide. A track is never arranged. */
export function arranged(scene: Scene, up: UpAxis, layout?: Layout): Scene {
  if (scene.environment || scene.placements.length !== 1) return scene;
  const [placement] = scene.placements;
  const model = arrangedModel(placement.model, up, layout);
  return model === placement.model ? scene : { ...scene, placements: [{ ...placement, model }] };
}

/** The file's own nodes, in the file's order, whether or not the model has been arranged. */
export const storedNodes = ({ nodes }: Model): ModelNode[] => nodes.filter(({ name }) => name !== ARRANGING_FRAME);
