import { groupBy } from '../assets/group-by';
import type { Part } from '../compose/part-editor';
import type { ContentMap } from '../mods/change';
import type { StoredWork } from '../mods/stored-work';
import type { EditedGame } from './edited-game';
import type { Editing, Outcome } from './editing';
import { gameAt, thingAt } from './edits';

export interface FileParts {
  path: string;
  parts: Part[];
}

async function outcomeOf(editing: Editing, game: EditedGame, files: FileParts[], from: StoredWork): Promise<Outcome> {
  const contents: ContentMap = new Map();
  let work = from;
  for (const [path, own] of groupBy(files, (file) => file.path)) {
    const outcome = await thingAt(editing, game, path, work).withParts(own.flatMap(({ parts }) => parts));
    work = outcome.work;
    for (const [hash, content] of outcome.contents ?? []) contents.set(hash, content);
  }
  return { work, contents };
}

/**
 * Changes parts of several files as one step for Undo, such as a car's six paints and their dictionary. If one file
 * refuses its parts, none changes. Files that were opened one by one each keep their own work, and so take a step each.
 */
export async function editPartsOfFiles(editing: Editing, label: string, files: FileParts[]): Promise<boolean> {
  const changed = files.filter(({ parts }) => parts.length > 0);
  let steps = 0;
  try {
    for (const [game, own] of groupBy(changed, ({ path }) => gameAt(editing, path)))
      if (await editing.step(game, label, (work) => outcomeOf(editing, game, own, work), { isStrict: true })) steps++;
  } catch (error) {
    for (; steps > 0; steps--) await editing.stepBack('undo');
    throw error;
  }
  return steps > 0;
}
