import { ArrowDown, ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useId } from 'react';
import { type MenuItem, useContextMenu } from './context-menu';
import { GridFilterRow } from './grid-filter-row';
import type { GridRows } from './grid-rows';
import { stepByKey } from './list-keys';
import type { Picking } from './use-picks';
import { useVirtualRows } from './use-virtual-rows';
import './grid.css';

const ROW_HEIGHT = 25;

interface GridProps<Row> {
  label: string;
  grid: GridRows<Row>;
  /** The row that the arrow keys move from. It is kept in view. */
  current?: Row;
  /** Give this where several rows can be selected. */
  isSelected?: (row: Row) => boolean;
  /** Shown as if the pointer were over it, and kept in view. */
  marked?: Row;
  /** Called when a row is clicked, or reached with an arrow key. */
  onSelect?: (row: Row, event: MouseEvent | KeyboardEvent) => void;
  /** Called on Enter, or on a double click, which also gives the column. */
  onActivate?: (row: Row, column?: number) => void;
  onHover?: (row: Row | undefined) => void;
  /** Keyboard commands, keyed by the letter that is pressed with Ctrl. */
  commands?: Partial<Record<string, () => void>>;
  isClickable?: boolean;
  /** A row's right-click menu. */
  menuOf?: (row: Row) => MenuItem[];
  /** Stands for `isSelected` and `menuOf`, and takes Ctrl+A and Escape. */
  picks?: Picking<Row>;
  /** Adds a filter box under each column's heading. */
  hasColumnFilters?: boolean;
}

/** A virtualised table. */
export function Grid<Row>({
  label,
  grid,
  current,
  picks,
  isSelected = picks?.isSelected,
  marked,
  onSelect,
  onActivate,
  onHover,
  commands,
  isClickable,
  menuOf = picks?.menuOf,
  hasColumnFilters,
}: GridProps<Row>): ReactNode {
  const { columns, rows, sorting } = grid;
  const id = useId();
  const [menuHandlers, menu] = useContextMenu(menuOf && ((place) => menuOf(rows[place])));
  const headRows = hasColumnFilters ? 2 : 1;
  const [index, markedIndex] = [current, marked].map((row) => (row === undefined ? -1 : rows.indexOf(row)));
  const { scroller, spacer, indexes, reveal } = useVirtualRows(rows.length, ROW_HEIGHT, index, headRows * ROW_HEIGHT);
  useEffect(() => void (markedIndex >= 0 && reveal(markedIndex)), [reveal, markedIndex]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || event.altKey) return;
    picks?.onKeyDown(event);
    const step = stepByKey(event.key, index, rows.length);
    const command = (event.ctrlKey || event.metaKey) && getSelection()?.type !== 'Range' && commands?.[event.key];
    if (command) command();
    else if (step !== undefined && onSelect) onSelect(rows[step], event);
    else if (event.key === 'Enter' && index >= 0) onActivate?.(rows[index]);
    else return;
    event.preventDefault();
  }

  const tracks = columns.map(
    ({ width, leastWidth = width, grows }) => `minmax(${leastWidth}px, ${grows ? '1fr' : `${width}px`})`,
  );
  const layout: Record<string, string> = {
    '--columns': tracks.join(' '),
    '--width': `${columns.reduce((sum, { width, leastWidth = width }) => sum + leastWidth, 0)}px`,
  };
  return (
    <div
      role="grid"
      className="grid"
      ref={scroller}
      style={layout}
      tabIndex={0}
      data-first-focus
      data-clickable={isClickable}
      aria-label={label}
      aria-multiselectable={isSelected && true}
      aria-rowcount={rows.length + headRows}
      aria-activedescendant={indexes.includes(index) ? `${id}-${index}` : undefined}
      {...menuHandlers}
      onKeyDown={onKeyDown}
      onMouseLeave={() => onHover?.(undefined)}
    >
      <div role="row" className="grid-row grid-head" aria-rowindex={1}>
        {columns.map(({ name, isNumber }) => {
          const direction = sorting?.column === name ? sorting.direction : 0;
          return (
            <div
              role="columnheader"
              key={name}
              className={isNumber ? 'number' : undefined}
              aria-sort={(['descending', undefined, 'ascending'] as const)[direction + 1]}
            >
              <button type="button" onClick={() => grid.sortBy(name)}>
                <span>{name}</span>
                {direction !== 0 && (direction > 0 ? <ArrowUp /> : <ArrowDown />)}
              </button>
            </div>
          );
        })}
      </div>
      {hasColumnFilters && <GridFilterRow grid={grid} />}
      <div role="rowgroup" style={spacer}>
        {indexes.map((at) => (
          <div
            role="row"
            className="grid-row"
            key={at}
            id={`${id}-${at}`}
            data-place={at}
            aria-rowindex={at + headRows + 1}
            aria-selected={isSelected?.(rows[at]) ?? at === index}
            data-marked={at === markedIndex}
            onClick={(event) => onSelect?.(rows[at], event)}
            onMouseEnter={() => onHover?.(rows[at])}
          >
            {columns.map((column, columnIndex) => (
              <div
                role="gridcell"
                key={column.name}
                className={column.isNumber ? 'number' : undefined}
                onMouseEnter={({ currentTarget: cell }) =>
                  (cell.title = cell.scrollWidth > cell.clientWidth ? column.text(rows[at]) : '')
                }
                onDoubleClick={() => onActivate?.(rows[at], columnIndex)}
              >
                {column.render?.(rows[at]) ?? column.text(rows[at])}
              </div>
            ))}
          </div>
        ))}
      </div>
      {menu}
      {rows.length === 0 && (
        <div role="row">
          <p role="gridcell" className="empty">
            {grid.filter ? 'Nothing matches the filter.' : 'There is nothing here.'}
          </p>
        </div>
      )}
    </div>
  );
}
