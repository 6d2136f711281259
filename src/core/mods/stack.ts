// Works out what is left of a list of changes once the later ones have overridden the earlier.
import { groupBy } from '../assets/group-by';
import { type Change, changeKey, fileKey, isSameChange, type Mod, targetKey } from './change';

/** Whether `later` leaves nothing of `earlier`, which has the same target. Replacing a thing undoes the changes to its parts. */
const overrides = (later: Change, earlier: Change): boolean => later.action === 'delete' || earlier.action !== 'rename';

/** The changes of one file that take effect, in order. `onOverride` is told of each that does not. */
export function stack(changes: Change[], onOverride?: (earlier: Change, later: Change) => void): Change[] {
  const kept = new Set<Change>();
  const byTarget = new Map<string, Map<string, Change>>();
  for (const later of changes) {
    const own = byTarget.get(targetKey(later)) ?? new Map<string, Change>();
    const isWhole = later.action === 'replace' || later.action === 'delete';
    let beaten = [own.get(changeKey(later)) ?? []].flat();
    if (isWhole && later.entry === undefined) beaten = [...kept];
    else if (isWhole) beaten = [...own.values()].filter((earlier) => overrides(later, earlier));
    for (const earlier of beaten) {
      kept.delete(earlier);
      byTarget.get(targetKey(earlier))?.delete(changeKey(earlier));
      onOverride?.(earlier, later);
    }
    kept.add(later);
    byTarget.set(targetKey(later), own.set(changeKey(later), later));
  }
  return [...kept];
}

/** The changes of these mods that take effect, by the key of their file. */
export function changesByFile(mods: Pick<Mod, 'changes'>[]): Map<string, Change[]> {
  const files = groupBy(
    mods.flatMap(({ changes }) => changes),
    fileKey,
  );
  return new Map(Array.from(files, ([key, changes]) => [key, stack(changes)]));
}

export interface Conflict {
  /** The change that is lost, and the names of its mod and of the later one that wins. */
  change: Change;
  loser: string;
  winner: string;
}

export function conflictsOf(mods: Mod[]): Conflict[] {
  const owned = mods.flatMap(({ name, changes }) => changes.map((change) => ({ change: { ...change }, name })));
  const owners = new Map(owned.map(({ change, name }) => [change, name]));
  const conflicts: Conflict[] = [];
  for (const changes of groupBy([...owners.keys()], fileKey).values()) {
    stack(changes, (change, later) => {
      const [loser = '', winner = ''] = [owners.get(change), owners.get(later)];
      if (loser !== winner && !isSameChange(change, later)) conflicts.push({ change, loser, winner });
    });
  }
  return conflicts;
}
