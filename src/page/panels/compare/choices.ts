import { extensionOf, sameName } from '../../../core/assets/names';
import { type Entry, entriesUnder, isFile } from '../../../core/library/entry';
import { installationOf } from '../../../games/mashed/install/installation';

export interface Choices {
  /** What the two lists offer. */
  options: Entry[];
  /** The old and the new side that are most likely meant. Undefined if nothing that is open is worth comparing. */
  likely?: [Entry, Entry];
}

const isGame = (entry: Entry): boolean =>
  entry.children !== undefined &&
  entry.children.some(({ name }) => sameName(name, 'TOASTART')) &&
  installationOf(entry) === entry;

function firstTwo(entries: Entry[], areAlike: (a: Entry, b: Entry) => boolean): [Entry, Entry] | undefined {
  for (const [index, before] of entries.entries()) {
    const after = entries.find((other, at) => at > index && areAlike(before, other));
    if (after) return [before, after];
  }
  return undefined;
}

/** Offers what was opened, the games in it, and the files elsewhere that have the name of one that was opened alone. */
export function choicesIn(library: Entry): Choices {
  const roots = library.children ?? [];
  const games = roots.flatMap((root) => entriesUnder(root, isGame));
  const loneFiles = new Map(roots.filter(isFile).map((root) => [root.name.toLowerCase(), root]));
  const namesakes = roots
    .flatMap((root) => entriesUnder(root, (entry) => entry !== root && isFile(entry)))
    .flatMap((entry): [Entry, Entry][] => {
      const lone = loneFiles.get(entry.name.toLowerCase());
      return lone ? [[entry, lone]] : [];
    });
  const likely =
    firstTwo(games, () => true) ??
    namesakes.at(0) ??
    firstTwo(
      roots,
      (a, b) => a.kind === b.kind && (!isFile(a) || sameName(extensionOf(a.name), extensionOf(b.name))),
    ) ??
    firstTwo(roots, (a, b) => Boolean(a.children && b.children));
  return { options: [...new Set([...roots, ...games, ...namesakes.map(([entry]) => entry)])], likely };
}
