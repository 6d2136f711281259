import { Copy } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { indexOfItem } from '../../../core/assets/names';
import type { Cell, Table, Tables } from '../../../core/assets/tables';
import type { FileEntry } from '../../../core/library/entry';
import { isEditable } from '../../state/edits';
import { attempt, notify } from '../../state/notices';
import { selectItem, useRoute } from '../../state/route';
import { save, savedName } from '../../state/saving';
import { workspace } from '../../state/workspace';
import { Actions, SaveButton } from '../common/actions';
import { FilterBox, Tool } from '../common/controls';
import { countText, shareText } from '../common/format';
import { Grid } from '../common/grid';
import { parseFilter, withCondition } from '../common/grid-filter';
import { type GridRows, useGridRows } from '../common/grid-rows';
import { CellEditor, editableColumns } from '../edit/cell-editor';
import { CsvImport } from '../edit/csv-import';
import type { RowPlace } from './plot-props';
import { MENU_COLUMNS, Plot } from './plots';
import { gridColumnsOf } from './table-columns';
import './table.css';

/** A table as short as this is read at a glance, and needs no filter for each column. */
const FEW_ROWS = 12;

/** `?item=` is a row number, after the table's name and a colon if it is not the first table. */
function parseItem(item = ''): { name: string; row: number } {
  const [, name, row] = /^(.*?):?(?:(?<=^|:)(\d+))?$/s.exec(item) ?? [];
  return { name, row: Number(row) };
}

export function copyRows(table: Table): void {
  attempt('copy the rows', async () => {
    const text = workspace
      .run('action', (api) => api.clipboardText(table))
      .then((cells) => new Blob([cells], { type: 'text/plain' }));
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
    notify(`Copied ${countText(table.rows.length, 'row')}.`);
  });
}

/** Copy and Save, for the rows as they are filtered and sorted. */
export function TableActions({ table, nameAs }: { table: Table; nameAs: (extension: string) => string }): ReactNode {
  return (
    <Actions>
      <SaveButton
        what="CSV"
        title="The rows shown, in their order"
        onClick={() => save(nameAs('csv'), (api) => api.csv(table))}
      />
      <button type="button" title="The rows shown, as cells for a spreadsheet" onClick={() => copyRows(table)}>
        <Copy /> Copy
      </button>
      <SaveButton
        what="JSON"
        title="The rows shown, in their order"
        onClick={() => save(nameAs('json'), (api) => api.json([table]))}
      />
    </Actions>
  );
}

interface TableViewProps {
  entry: FileEntry;
  tables: Table[];
  table: Table;
  grid: GridRows<Cell[]>;
  onTable: (table: Table) => void;
  selectedRow: number;
  markedRow?: number;
  onHover: (row: number | undefined) => void;
}

function TableView({
  entry,
  tables,
  table,
  grid,
  onTable,
  selectedRow,
  markedRow = -1,
  onHover,
}: TableViewProps): ReactNode {
  const { name, rows, note } = table;
  const [editing, setEditing] = useState<{ row: number; column: number }>();
  function edit(row: Cell[], column = -1): void {
    const columns = editableColumns(table, rows.indexOf(row));
    if (columns.length > 0 && isEditable(entry))
      setEditing({ row: rows.indexOf(row), column: columns.includes(column) ? column : columns[0] });
  }
  function endEditing(): void {
    setEditing(undefined);
    document.querySelector<HTMLElement>('main [role=grid]')?.focus();
  }
  return (
    <div className="column">
      <TableActions
        table={{ ...table, rows: grid.rows }}
        nameAs={(extension) => savedName(entry, extension, tables.length > 1 ? name : undefined)}
      />
      <div className="toolbar">
        {tables.length > 1 &&
          tables.map((other) => (
            <Tool key={other.name} label={other.name} isOn={other === table} onClick={() => onTable(other)} />
          ))}
        <FilterBox label="Filter rows" value={grid.filter} onChange={grid.setFilter} />
        <span className="muted">
          {shareText(grid.rows.length, rows.length, 'row')}
          {(table.slots ?? table.isGameText) && isEditable(entry) && '. Double-click to edit.'}
        </span>
        {table.isGameText && isEditable(entry) && (
          <>
            <span className="grow" />
            <CsvImport entry={entry} table={table} />
          </>
        )}
      </div>
      {note && <p className="note">{note}</p>}
      <Grid
        label={name}
        grid={grid}
        hasColumnFilters={rows.length > FEW_ROWS}
        current={rows[selectedRow]}
        marked={rows[markedRow]}
        commands={{ c: () => copyRows({ ...table, rows: rows[selectedRow] ? [rows[selectedRow]] : grid.rows }) }}
        onActivate={edit}
        onHover={(row) => onHover(row && rows.indexOf(row))}
        onSelect={(row) => selectItem(`${table === tables[0] ? '' : `${name}:`}${rows.indexOf(row)}`)}
      />
      {editing && rows[editing.row] && (
        <CellEditor
          key={`${editing.row} ${editing.column}`}
          entry={entry}
          table={table}
          {...editing}
          onColumn={(column) => setEditing({ ...editing, column })}
          onClose={endEditing}
        />
      )}
    </div>
  );
}

export function TablePanel({ entry, asset }: { entry: FileEntry; asset: Tables }): ReactNode {
  const { tables, plot } = asset;
  const { name, row } = parseItem(useRoute((route) => route.item));
  const table =
    tables[
      indexOfItem(
        tables.map((candidate) => candidate.name),
        name,
      )
    ];
  const [hover, setHover] = useState<RowPlace & { isOnPlot: boolean }>();
  const isThere = (place?: RowPlace): boolean =>
    tables.some((candidate) => candidate.name === place?.table && place.row in candidate.rows);
  const marked = [hover, { table: table.name, row }].find(isThere);
  const grid = useGridRows(
    table.rows,
    useMemo(() => gridColumnsOf(table), [table]),
  );
  const menuColumn = (plot && MENU_COLUMNS[plot.kind]) ?? '';
  const hasMenuColumn = ({ columns }: Table): boolean => columns.some((column) => column.name === menuColumn);
  const choice = parseFilter(grid.filter, table.columns).conditions.get(menuColumn) ?? '';

  const narrow = (chosen: string): void =>
    grid.setFilter(withCondition(grid.filter, table.columns, menuColumn, chosen));
  // Each table has its own filter, so the plot's choice is handed to the next table once that is shown.
  const carried = useRef<string>(undefined);
  useLayoutEffect(() => {
    if (carried.current !== undefined && hasMenuColumn(table)) narrow(carried.current);
    carried.current = undefined;
  });
  function show(other: Table, chosen = hasMenuColumn(table) ? choice : undefined): void {
    carried.current = chosen;
    selectItem(other.name);
  }
  function choose(chosen: string): void {
    if (hasMenuColumn(table)) narrow(chosen);
    else show(tables.find(hasMenuColumn) ?? table, chosen);
  }
  return (
    <div className="panel table-panel">
      <TableView
        key={table.name}
        entry={entry}
        tables={tables}
        table={table}
        grid={grid}
        onTable={(other) => other !== table && show(other)}
        selectedRow={row}
        markedRow={hover?.isOnPlot && hover.table === table.name ? hover.row : undefined}
        onHover={(index) =>
          plot && setHover(index === undefined ? undefined : { table: table.name, row: index, isOnPlot: false })
        }
      />
      {(plot?.kind !== 'ghosts' || ['Laps', 'Frames'].includes(table.name)) && (
        <Plot
          entry={entry}
          asset={asset}
          marked={marked}
          choice={choice}
          onChoose={choose}
          onMark={(place) => setHover(place && { ...place, isOnPlot: true })}
        />
      )}
    </div>
  );
}
