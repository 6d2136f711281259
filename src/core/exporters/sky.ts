// The game draws a sky around the camera and behind everything else. In a file it needs a place and a size.
import { add, boundsOf, mix, multiply, subtract, transformPoints, vectorAt, worldMatrices } from '../assets/geometry';
import { type Box, IDENTITY, type Model, type ModelNode, type Vector } from '../assets/model';
import type { Placement, Scene } from '../assets/scene';
import { placedModels } from './placed-models';

/** Each sky layer is this many times as large as what it encloses. */
const MARGIN = 1.05;
/**
 * A layer's nearest point counts as at least this share of its farthest. A floor through its centre would otherwise
 * need an infinite scale.
 */
const LEAST_ROUNDNESS = 0.25;

/** The shown meshes' triangles and vertices, with `matrix` and their frames applied. */
function shownMeshes(model: Model, matrix = IDENTITY) {
  const matrices = worldMatrices(model);
  return model.nodes.flatMap(({ mesh, isHidden }, index) =>
    mesh && !isHidden
      ? { indices: mesh.indices, positions: transformPoints(mesh.positions, multiply(matrix, matrices[index])) }
      : [],
  );
}

/** The box around everything except the sky. */
function groundBounds(scene: Scene): Box {
  const boxes = placedModels(scene).flatMap(({ model, matrix }) =>
    shownMeshes(model, matrix).map(({ positions }) => boundsOf(positions)),
  );
  return boundsOf(
    boxes.map(({ min, max }) => [...min, ...max]).flatMap((box) => (box.every(Number.isFinite) ? box : [])),
  );
}

/** A layer's least and greatest distance from its centre. The least is measured at the middles of its edges. */
function reachOf(model: Model): { near: number; far: number } {
  let [near, far] = [Number.POSITIVE_INFINITY, 0];
  for (const { indices, positions } of shownMeshes(model)) {
    for (let corner = 0; corner < indices.length; corner++) {
      const next = corner % 3 === 2 ? corner - 2 : corner + 1;
      const [from, to] = [corner, next].map((at) => vectorAt(positions, indices[at] * 3));
      near = Math.min(near, Math.hypot(...mix(from, to, 0.5)));
      far = Math.max(far, Math.hypot(...from));
    }
  }
  return { near: Math.max(near, far * LEAST_ROUNDNESS), far };
}

/** A mesh without light or colours is drawn at full brightness, and white vertex colours tell other programs so. */
function selfLit(node: ModelNode): ModelNode {
  const { mesh } = node;
  if (!mesh || mesh.colours || (mesh.isLit && mesh.normals)) return node;
  return {
    ...node,
    mesh: { ...mesh, isLit: false, colours: new Uint8Array((mesh.positions.length / 3) * 4).fill(255) },
  };
}

function placedAt(layer: Placement, centre: Vector, scale: number): Placement {
  const matrix = [scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, ...centre, 1];
  const nodes = layer.model.nodes.map((node) =>
    selfLit(node.parent < 0 ? { ...node, matrix: multiply(matrix, node.matrix) } : node),
  );
  return { ...layer, isSky: false, model: { nodes } };
}

/**
 * The scene's placements, with its sky standing on the track's lowest point and just enclosing it. The game draws each
 * layer over the ones before, so each lies inside those.
 */
export function withSkyAround(scene: Scene): Placement[] {
  if (!scene.placements.some(({ isSky }) => isSky)) return scene.placements;
  const { min, max } = groundBounds(scene);
  const hasGround = min[0] <= max[0];
  const centre: Vector = hasGround ? add(mix(min, max, 0.5), [0, min[1] - max[1], 0], 0.5) : [0, 0, 0];
  let enclosed = hasGround ? Math.hypot(...subtract(max, centre)) : 0;
  return scene.placements
    .toReversed()
    .map((placement) => {
      if (!placement.isSky) return placement;
      const { near, far } = reachOf(placement.model);
      const scale = (enclosed * MARGIN) / near || 1;
      if (!(far > 0 && Number.isFinite(scale))) return placement;
      enclosed = far * scale;
      return placedAt(placement, centre, scale);
    })
    .reverse();
}
