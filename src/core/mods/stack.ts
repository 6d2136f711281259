// Works out what is left of a list of changes once the later ones have overridden the earlier.
import { groupBy } from '../assets/group-by';
import { type Change, changeKey, fileKey, isSameChange, type Mod, targetKey } from './change';

/** Whether `later` leaves nothing of `earlier`, which is in the same file. Replacing a thing undoes the changes to its parts. */
function overrides(later: Change, earlier: Change): boolean {
  if (later.action === 'part' || later.action === 'rename') return false;
  if (later.entry === undefined) return true;
  return targetKey(later) === targetKey(earlier) && (later.action === 'delete' || earlier.action !== 'rename');
}

/** The changes of one file that take effect, in order. `onOverride` is told of each that does not. */
export function stack(changes: Change[], onOverride?: (earlier: Change, later: Change) => void): Change[] {
  const kept = new Map<string, Change>();
  for (const later of changes) {
    const isWhole = later.action === 'replace' || later.action === 'delete';
    const twin = kept.get(changeKey(later));
    const beaten = isWhole ? [...kept.values()].filter((earlier) => overrides(later, earlier)) : twin ? [twin] : [];
    for (const earlier of beaten) {
      kept.delete(changeKey(earlier));
      onOverride?.(earlier, later);
    }
    kept.set(changeKey(later), later);
  }
  return [...kept.values()];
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
