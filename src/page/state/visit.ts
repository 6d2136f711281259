// What the user has set up in a file's panels. It belongs to one step of the browser's history, so Back brings it back.
import { useLayoutEffect, useState } from 'react';
import { create } from 'zustand';
import { sameName } from '../../core/assets/names';

type Values = Partial<Record<string, unknown>>;

export interface Visit {
  path: string;
  /** The item that each tab showed last, by the tab's id. */
  items: Partial<Record<string, string>>;
  /** Whatever can hide an item. */
  filters: Values;
  kept: Values;
}

export const newVisit = (path: string): Visit => ({ path, items: {}, filters: {}, kept: {} });

/**
 * Another file starts afresh, and the tabs of one file share what is kept. If the user has asked to be shown an item,
 * the filters go, because they might hide it.
 */
export function nextVisit(last: Visit, path: string, showsItem: boolean): Visit {
  if (!sameName(last.path, path)) return newVisit(path);
  return showsItem ? { ...last, filters: {} } : last;
}

export const useVisit = create<Visit>(() => newVisit(''));

function useValue<Value>(kind: 'filters' | 'kept', name: string, initial: Value): [Value, (value: Value) => void] {
  const [first] = useState(initial);
  const set = (value: Value): void => useVisit.setState((visit) => ({ [kind]: { ...visit[kind], [name]: value } }));
  // The first value is kept too, because it may be an object that the panel changes in place.
  useLayoutEffect(() => void (name in useVisit.getState()[kind] || set(first)));
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- a name is used with one type only
  return [useVisit((visit) => (visit[kind][name] as Value | undefined) ?? first), set];
}

/** Like `useState`, but the value survives Back and a look at another tab. `name` is unique among a file's tabs. */
export const useKept = <Value>(name: string, initial: Value): [Value, (value: Value) => void] =>
  useValue('kept', name, initial);

/** Like `useKept`, for a value that hides items. A search hit or a link to an item resets it. */
export const useFilter = <Value>(name: string, initial: Value): [Value, (value: Value) => void] =>
  useValue('filters', name, initial);
