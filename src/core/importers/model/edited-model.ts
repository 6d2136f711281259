import { assetOf } from '../../assets/asset';
import type { Model } from '../../assets/model';
import { type ModelPart, modelParts } from '../../assets/model-parts';
import type { PartRules } from '../../compose/game';
import type { EditedFile } from '../../compose/part-editor';

export interface EditedPart extends ModelPart, PartRules {
  /** Its atomic's number in the file. */
  index: number;
  /** Whether its frame can be moved without moving anything else, and without the game placing that frame itself. */
  hasOwnFrame: boolean;
}

export interface EditedModel {
  model: Model;
  parts: EditedPart[];
  /** Whether each part has a job of its own in the game, so that none can be added. */
  isAssembly: boolean;
  find(name: string): EditedPart | undefined;
}

const known = new WeakMap<object, EditedModel>();

/** A file's model, with what the game needs of each part. */
export function modelOf({ contents, loader }: Pick<EditedFile, 'contents' | 'loader'>): EditedModel {
  const found = known.get(contents);
  if (found) return found;
  const model = assetOf(contents, 'scene')?.placements.at(0)?.model ?? { nodes: [] };
  const rules = loader.game.modelRules(model);
  const childCounts = new Map<number, number>();
  for (const { parent } of model.nodes) childCounts.set(parent, (childCounts.get(parent) ?? 0) + 1);
  const parts = modelParts(model).map((part, index): EditedPart => {
    const { parent } = part.node;
    // The game draws some models by their first atomic, with a matrix of its own in place of that one's frame.
    const own = rules?.(part.mesh);
    const isFramed = (own ? !own.ignoresFrame : index > 0) && model.nodes[parent]?.parent >= 0;
    return { ...part, ...own, index, hasOwnFrame: isFramed && childCounts.get(parent) === 1 };
  });
  const byName = new Map(parts.map((part) => [part.name.toLowerCase(), part]));
  const edited: EditedModel = {
    model,
    parts,
    isAssembly: rules !== undefined,
    find: (name) => byName.get(name.toLowerCase()),
  };
  known.set(contents, edited);
  return edited;
}
