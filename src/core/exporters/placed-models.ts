import { IDENTITY, type Matrix, type Model } from '../assets/model';
import { poseAt } from '../assets/motion';
import type { Scene } from '../assets/scene';

export interface PlacedModel {
  name: string;
  matrix: Matrix;
  model: Model;
  isTwoSided?: boolean;
}

/**
 * Flattens a scene into one model for each instance. An animated model stands where its path begins. The sky follows the
 * camera and has no position of its own, so it counts as hidden.
 */
export function placedModels({ placements }: Scene): PlacedModel[] {
  return placements.flatMap(({ name, model, instances, follows, isSky, isTwoSided }): PlacedModel[] => {
    if (isSky)
      return [{ name, matrix: IDENTITY, model: { nodes: model.nodes.map((node) => ({ ...node, isHidden: true })) } }];
    if (!instances) return [{ name, matrix: follows ? poseAt(follows, 0) : IDENTITY, model, isTwoSided }];
    const atomic = model.nodes
      .filter(({ mesh }) => mesh)
      .slice(0, 1)
      .map((node) => ({ ...node, parent: -1 }));
    return instances.map((matrix) => ({ name, matrix, model: { nodes: atomic }, isTwoSided }));
  });
}
