import { X } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useState } from 'react';
import { useCollection } from '../../state/collection';
import { keyOf, type Thing } from '../../state/collection-items';
import type { MenuItem } from './context-menu';
import { Tool } from './controls';
import { numberText } from './format';
import { extended, type Picks, toggled } from './picking';
import { thingMenu } from './thing-menu';
import './picks.css';

const NO_PICKS: Picks = { keys: new Set() };

export interface Picking<Row> {
  /** The selected rows that the list shows now. A row that a filter hides is not acted on. */
  rows: Row[];
  isSelected: (row: Row) => boolean;
  /** Whether a row was picked, even if it is now hidden or does not count. */
  has: (row: Row) => boolean;
  /** Call it when a row is clicked or reached by a key. It gives true if that changed the selection, and should not open the row. */
  pick: (row: Row, event: MouseEvent | KeyboardEvent) => boolean;
  toggle: (row: Row) => void;
  /** Selects up to `row`, as Shift does, for a list that has no current row to start from. */
  extend: (row: Row, from: Row) => void;
  clear: () => void;
  /** Takes Ctrl+A and Escape. */
  onKeyDown: (event: KeyboardEvent) => void;
  /** The menu of a row, which acts on the whole selection if the row is in it. */
  menuOf: (row: Row) => MenuItem[];
  /** Says how many rows are selected, and has the menu's actions as buttons. Render it below the list. */
  bar: ReactNode;
}

function PicksBar({
  count,
  actions,
  onClear,
}: {
  count: number;
  actions: () => MenuItem[];
  onClear: () => void;
}): ReactNode {
  // The stars decide between Star and Unstar.
  useCollection(({ keys }) => keys);
  return (
    <div className="toolbar picks-bar" role="group" aria-label="Selected">
      <strong role="status">{numberText(count)} selected</strong>
      <Tool label="Select none" Icon={X} onClick={onClear} />
      <div className="row">
        {actions().map(({ label, run }, index) => (
          <button type="button" key={index} onClick={run}>
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}

interface PickOptions<Row> {
  /** It counts as the selection while no row is picked. */
  current?: Row;
  actionsFor?: (rows: Row[]) => MenuItem[];
  /** Leaves out the picked rows that should not count. */
  narrow?: (rows: Row[]) => Row[];
}

/** Lets several rows of a list be selected. */
export function usePicks<Row>(
  all: Row[],
  thingOfRow: (row: Row) => Thing,
  { current, actionsFor = (rows) => thingMenu(rows.map(thingOfRow)), narrow = (rows) => rows }: PickOptions<Row> = {},
): Picking<Row> {
  // A finger has no Ctrl key, so after Select in the menu each tap adds a row or takes it out.
  const [picks, setPicks] = useState<Picks & { isTapping?: boolean }>(NO_PICKS);
  const rowKey = (row: Row): string => keyOf(thingOfRow(row));
  const picked = useMemo(
    () => new Set(picks.keys.size > 0 ? narrow(all.filter((row) => picks.keys.has(rowKey(row)))) : []),
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- a row always stands for the same thing
    [all, picks],
  );
  const rows = [...picked];
  const currentKey = current === undefined ? undefined : rowKey(current);
  const clear = (): void => setPicks(NO_PICKS);

  function pick(row: Row, { shiftKey, ctrlKey, metaKey, type }: MouseEvent | KeyboardEvent): boolean {
    const isAdding = type === 'click' && (ctrlKey || metaKey || (picks.isTapping === true && rows.length > 0));
    if (shiftKey) setPicks(extended(picks, all.map(rowKey), rowKey(row), currentKey, isAdding));
    else if (isAdding) setPicks({ ...picks, ...toggled(picks, rowKey(row), currentKey) });
    else clear();
    return shiftKey || isAdding;
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target instanceof HTMLInputElement || event.defaultPrevented) return;
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'a')
      setPicks({ keys: new Set(all.map(rowKey)) });
    else if (event.key === 'Escape' && rows.length > 0) clear();
    else return;
    event.preventDefault();
  }

  const toggle = (row: Row): void => setPicks({ ...toggled(picks, rowKey(row)), isTapping: true });
  return {
    rows,
    isSelected: (row) => (rows.length > 0 ? picked.has(row) : row === current),
    has: (row) => picks.keys.has(rowKey(row)),
    pick,
    toggle,
    extend: (row, from) => setPicks(extended(picks, all.map(rowKey), rowKey(row), rowKey(from))),
    clear,
    onKeyDown,
    menuOf: (row) =>
      picked.has(row) ? actionsFor(rows) : [...actionsFor([row]), { label: 'Select', run: () => toggle(row) }],
    bar: rows.length > 0 && <PicksBar count={rows.length} actions={() => actionsFor(rows)} onClear={clear} />,
  };
}
