import { ChevronRight, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';
import { type Entry, lineage } from '../../core/library/entry';
import { useContextMenu } from '../panels/common/context-menu';
import { FilterBox } from '../panels/common/controls';
import { sizeText } from '../panels/common/format';
import { KindIcon } from '../panels/common/kind-icon';
import { stepByKey } from '../panels/common/list-keys';
import { usePicks } from '../panels/common/use-picks';
import { useVirtualRows } from '../panels/common/use-virtual-rows';
import { thingOf } from '../state/collection-items';
import { closeRoot, useLibrary } from '../state/library';
import { navigate } from '../state/route';
import { workspace } from '../state/workspace';
import { useRowDrop } from './row-drop';
import { TitleHint } from './title-hint';
import { bestMatch, innermost, matching, type TreeRow, visibleRows } from './tree-rows';

const ROW_HEIGHT = 24;
const TYPING_PAUSE_MS = 700;
/** React skips an element that it has seen before, and the tree is rendered on each click. */
const CHEVRON = <ChevronRight />;

const select = (entry: Entry | undefined): void => entry && navigate({ path: entry.path });

function useTreeRows(selected: Entry, filter: string): [TreeRow[], (entry: Entry, isOpen: boolean) => void] {
  const treeVersion = useLibrary((state) => state.treeVersion);
  const [toggled, setToggled] = useState(new Map<string, boolean>());
  const [revealed, setRevealed] = useState<{ selected?: Entry; filter: string }>({ filter });
  if (revealed.selected !== selected || revealed.filter !== filter) {
    const isNewFilter = revealed.filter !== filter;
    // A root is expanded when it is first selected, so that the contents of a dropped folder are visible.
    const opened =
      isNewFilter && filter
        ? []
        : lineage(selected).filter(
            (above) => above !== selected || (above.parent === workspace.tree && !toggled.has(above.path)),
          );
    setRevealed({ selected, filter });
    setToggled(new Map([...(isNewFilter ? [] : toggled), ...opened.map(({ path }) => [path, true] as const)]));
  }
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- the tree changes in place
  const rows = useMemo(
    () => visibleRows(workspace.tree, toggled, matching(workspace.tree, filter), selected),
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- the tree changes in place
    [toggled, filter, selected, treeVersion],
  );
  return [rows, ({ path }, isOpen) => setToggled((last) => new Map(last).set(path, isOpen))];
}

export function Tree({ selected }: { selected: Entry }): ReactNode {
  const [filter, setFilter] = useState('');
  const [rows, toggle] = useTreeRows(selected, useDeferredValue(filter.trim()));
  const [dropHandlers, dropDialog] = useRowDrop();
  const typed = useRef({ text: '', at: 0 });
  const index = rows.findIndex(({ entry }) => entry === selected);
  const { scroller, spacer, indexes, reveal } = useVirtualRows(rows.length, ROW_HEIGHT);
  const picks = usePicks(
    useMemo(() => rows.map(({ entry }) => entry), [rows]),
    (entry) => thingOf(entry),
    { current: selected, narrow: innermost },
  );
  const [menuHandlers, menu] = useContextMenu((place) => {
    const { entry, level } = rows[place];
    const isLoneRoot = level === 1 && !picks.rows.includes(entry);
    return [...picks.menuOf(entry), ...(isLoneRoot ? [{ label: 'Close', run: () => closeRoot(entry) }] : [])];
  });
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- only going somewhere else ends a selection of several
  useEffect(() => void (picks.has(selected) || picks.clear()), [selected]);
  const isListed = index >= 0;
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- opening a folder above the selection should not scroll to it
  useEffect(() => void (isListed && reveal(index)), [selected, isListed]);

  function jumpToTyped({ key, timeStamp }: KeyboardEvent): void {
    const text = (timeStamp - typed.current.at < TYPING_PAUSE_MS ? typed.current.text : '') + key.toLowerCase();
    typed.current = { text, at: timeStamp };
    const start = Math.max(0, index + (text.length === 1 ? 1 : 0));
    select(
      [...rows.slice(start), ...rows.slice(0, start)].find(({ entry }) => entry.name.toLowerCase().startsWith(text))
        ?.entry,
    );
  }

  function onKeyDown(event: KeyboardEvent): void {
    picks.onKeyDown(event);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = stepByKey(event.key, index, rows.length);
    const isExpanded = rows[index]?.isExpanded;
    if (step !== undefined) picks.pick(rows[step].entry, event);
    if (step !== undefined) select(rows[step]?.entry);
    else if (event.key === 'ArrowRight' && isExpanded) select(rows[index + 1]?.entry);
    else if (event.key === 'ArrowRight') toggle(selected, true);
    else if (event.key === 'ArrowLeft' && isExpanded) toggle(selected, false);
    else if (event.key === 'ArrowLeft') select(selected.parent === workspace.tree ? undefined : selected.parent);
    else if (event.key === 'Enter' && selected.children) toggle(selected, !isExpanded);
    else if (event.key === 'Enter') document.querySelector<HTMLElement>('main [data-first-focus]')?.focus();
    else if (event.key === 'Delete' && selected.parent === workspace.tree) closeRoot(selected);
    else if (/^[\p{L}\d._]$/u.test(event.key)) jumpToTyped(event);
    else return;
    event.preventDefault();
  }

  function enterTree(): void {
    if (filter.trim()) select(bestMatch(workspace.tree, filter));
    else if (!isListed) select(rows.at(0)?.entry);
    scroller.current?.focus();
  }

  return (
    <nav className="sidebar" aria-label="Library">
      <FilterBox label="Filter files" value={filter} onChange={setFilter} onLeave={enterTree} />
      {rows.length === 0 && <p className="empty">No file name matches.</p>}
      <div
        role="tree"
        aria-label="Files"
        className="tree"
        tabIndex={0}
        ref={scroller}
        {...menuHandlers}
        onKeyDown={onKeyDown}
        aria-multiselectable
        aria-activedescendant={indexes.includes(index) ? `tree-row-${index}` : undefined}
      >
        <div role="none" style={spacer}>
          {indexes.map((at) => {
            const { entry, level, position, siblings, isExpanded, size } = rows[at];
            return (
              <div
                key={entry.path}
                id={`tree-row-${at}`}
                role="treeitem"
                className="tree-row"
                title={entry.path}
                data-edited={entry.isEdited === true}
                {...dropHandlers(entry)}
                aria-label={entry.name}
                aria-level={level}
                aria-posinset={position}
                aria-setsize={siblings}
                aria-selected={picks.isSelected(entry)}
                data-place={at}
                aria-expanded={entry.children && isExpanded}
                style={{ paddingLeft: level * 14 - 10 }}
                onClick={(event) => {
                  if (picks.pick(entry, event)) return;
                  if (entry.children ?? entry.kind === 'packed') toggle(entry, entry !== selected || !isExpanded);
                  select(entry);
                }}
              >
                <span
                  className="twisty"
                  onClick={(event) => entry.children && [event.stopPropagation(), toggle(entry, !isExpanded)]}
                >
                  {(entry.children ?? entry.kind === 'packed') && CHEVRON}
                </span>
                <KindIcon kind={entry.kind} />
                <span className="name">
                  {entry.name}
                  <TitleHint entry={entry} />
                </span>
                <span className="size">{sizeText(size)}</span>
                {level === 1 && (
                  <button
                    type="button"
                    className="quiet icon close"
                    tabIndex={-1}
                    title="Close (Delete)"
                    aria-label={`Close ${entry.name}`}
                    onClick={(event) => [event.stopPropagation(), closeRoot(entry)]}
                  >
                    <X />
                  </button>
                )}
              </div>
            );
          })}
        </div>
      </div>
      {picks.bar}
      {menu}
      {dropDialog}
    </nav>
  );
}
