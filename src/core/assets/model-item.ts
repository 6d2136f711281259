import { storedNodes } from './arrangement';
import type { MeshPart, Model, ModelNode } from './model';

/** The URL's `item` for one of a model's nodes, or for the triangles of that node that have one material. */
export const modelItem = (node: number, material?: number): string =>
  material === undefined ? String(node) : `${node}:${material}`;

export function findModelItem(model: Model, item: string): { node: ModelNode; part?: MeshPart } | undefined {
  const [, index, material] = /^(\d+)(?::(\d+))?$/.exec(item) ?? [];
  const node = index ? storedNodes(model).at(Number(index)) : undefined;
  return node && { node, part: node.mesh?.parts.find((part) => String(part.material) === material) };
}
