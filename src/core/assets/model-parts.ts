import { worldMatrices } from './geometry';
import type { Matrix, Mesh, Model, ModelNode } from './model';

/** One atomic of a model, under the name by which an exported GLB and a change know it. */
export interface ModelPart {
  /** Unique within the model, ignoring case. */
  name: string;
  /** The name without the number that tells twins apart. */
  family: string;
  node: ModelNode;
  mesh: Mesh;
  /** From the part's own space to the model's. */
  matrix: Matrix;
}

/** An atomic has no name in a file, so unless the game gives it one, the first on a frame takes that frame's. */
export function modelParts(model: Model): ModelPart[] {
  const matrices = worldMatrices(model);
  const [usedFrames, taken, twins] = [new Set<number>(), new Set<string>(), new Map<string, number>()];
  return model.nodes.flatMap((node, index) => {
    if (!node.mesh) return [];
    const takesFrame = node.name.startsWith('atomic ') && node.parent >= 0 && !usedFrames.has(node.parent);
    usedFrames.add(node.parent);
    const family = takesFrame ? model.nodes[node.parent].name : node.name;
    let name = family;
    while (taken.has(name.toLowerCase())) {
      twins.set(family, (twins.get(family) ?? 1) + 1);
      name = `${family} (${twins.get(family)})`;
    }
    taken.add(name.toLowerCase());
    return { name, family, node, mesh: node.mesh, matrix: matrices[index] };
  });
}
