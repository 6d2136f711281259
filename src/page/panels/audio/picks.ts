// The voice lines that are picked for saving. They are kept by id, so they outlast a change of group, filter or voice.

import { toggledKeys } from '../common/picking';

export interface Picks {
  ids: ReadonlySet<string>;
  /** The line from which a Shift-click extends, and what was picked at that time. */
  anchor?: { id: string; ids: ReadonlySet<string> };
}

export const NO_PICKS: Picks = { ids: new Set() };

/** A line that is only listened to leaves the picks as they are. */
export const anchoredAt = ({ ids }: Picks, id: string): Picks => ({ ids, anchor: { id, ids } });

export const withAll = ({ ids }: Picks, shown: string[]): Picks => ({ ids: new Set([...ids, ...shown]) });

/** `current` is the line that the user has selected. */
export const toggled = ({ ids }: Picks, id: string, current?: string): Picks =>
  anchoredAt({ ids: toggledKeys(ids, id, current) }, id);

/** Picks the shown lines from the anchor to `id`, in place of the range that was last picked from that anchor. */
export function extendedTo(picks: Picks, id: string, shown: string[], current = id): Picks {
  const anchor = picks.anchor && shown.includes(picks.anchor.id) ? picks.anchor : { id: current, ids: picks.ids };
  const ends = [shown.indexOf(anchor.id), shown.indexOf(id)];
  return { ...withAll(anchor, shown.slice(Math.min(...ends), Math.max(...ends) + 1)), anchor };
}
