// The outline's ticks are kept by name, because each paint of a car is a file with nodes of its own.
import { useMemo } from 'react';
import { create } from 'zustand';
import { type Hideable, nodesOf, type Scene } from '../../../core/assets/scene';

/** Each node and sector, under a name that is unique within the scene. */
function byName(scene: Scene): [string, Hideable][] {
  const counts = new Map<string, number>();
  return nodesOf(scene).flatMap((node): [string, Hideable][] => {
    const nth = counts.get(node.name) ?? 0;
    counts.set(node.name, nth + 1);
    const name = `${node.name}/${nth}`;
    const sectors = node.mesh?.sectors ?? [];
    return [[name, node], ...sectors.map((sector, at): [string, Hideable] => [`${name}/${at}`, sector])];
  });
}

/** The names of what the user has turned on or off, which is all that is hidden in only one of the two sets. */
const useFlipped = create<Partial<Record<string, ReadonlySet<string>>>>(() => ({}));

/** What is hidden, and how to change that. Scenes with the same `key` share the user's changes to `hiddenAtFirst`. */
export function useTicks(
  key: string,
  scene: Scene,
  hiddenAtFirst: ReadonlySet<Hideable>,
): [ReadonlySet<Hideable>, (hidden: ReadonlySet<Hideable>) => void] {
  const flipped = useFlipped((state) => state[key]);
  const named = useMemo(() => byName(scene), [scene]);
  const hidden = useMemo(
    () =>
      new Set(
        named.filter(([name, one]) => hiddenAtFirst.has(one) !== (flipped?.has(name) ?? false)).map(([, one]) => one),
      ),
    [named, hiddenAtFirst, flipped],
  );
  function setHidden(next: ReadonlySet<Hideable>): void {
    const changed = named.filter(([, one]) => hiddenAtFirst.has(one) !== next.has(one));
    useFlipped.setState({ [key]: new Set(changed.map(([name]) => name)) });
  }
  return [hidden, setHidden];
}
