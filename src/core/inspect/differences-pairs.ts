// Decides which thing of an old list goes with which thing of a new one.
import { groupBy } from '../assets/group-by';

/** An old and a new version. One that was added or removed has only one of them. */
export type Pair<Thing> = [Thing, Thing] | [Thing, undefined] | [undefined, Thing];

/** Pairs the things that have the same name, ignoring letter case. */
export function pairByName<Thing>(before: Thing[], after: Thing[], nameOf: (thing: Thing) => string): Pair<Thing>[] {
  const left = new Map(before.map((thing) => [nameOf(thing).toLowerCase(), thing]));
  const pairs = after.map((thing): Pair<Thing> => {
    const key = nameOf(thing).toLowerCase();
    const old = left.get(key);
    left.delete(key);
    return old === undefined ? [undefined, thing] : [old, thing];
  });
  return [...pairs, ...Array.from(left.values(), (old): Pair<Thing> => [old, undefined])];
}

/** Joins each added thing with a removed one that has the same key. A thing without a key stays as it is. */
export function pairRenamed<Thing>(pairs: Pair<Thing>[], keyOf: (thing: Thing) => string | undefined): Pair<Thing>[] {
  const removed = groupBy(
    pairs.flatMap(([old, now]) => (old === undefined || now !== undefined ? [] : [old])).reverse(),
    keyOf,
  );
  removed.delete(undefined);
  const taken = new Set<Thing | undefined>();
  return pairs
    .map((pair): Pair<Thing> => {
      if (pair[0] !== undefined || pair[1] === undefined) return pair;
      const old = removed.get(keyOf(pair[1]))?.pop();
      taken.add(old);
      return old === undefined ? pair : [old, pair[1]];
    })
    .filter(([old, now]) => now !== undefined || !taken.has(old));
}

/**
 * The pairs that differ, for things that are known by their place. What both lists end with is set aside first, so that
 * one insertion does not make everything after it differ.
 */
export function pairByPlace<Thing>(before: Thing[], after: Thing[], textOf: (thing: Thing) => string): Pair<Thing>[] {
  const [old, now] = [before.map(textOf), after.map(textOf)];
  const shorter = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === now[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === now.at(-1 - end)) end++;
  const [oldEnd, newEnd] = [old.length - end, now.length - end];
  const pairs: Pair<Thing>[] = [];
  for (let at = start; at < Math.max(oldEnd, newEnd); at++) {
    if (at >= oldEnd) pairs.push([undefined, after[at]]);
    else if (at >= newEnd) pairs.push([before[at], undefined]);
    else if (old[at] !== now[at]) pairs.push([before[at], after[at]]);
  }
  return pairs;
}
