import { type ReactNode, useMemo } from 'react';
import type { Table, Tables } from '../../assets/tables';
import type { Entry } from '../../library/entry';
import { selectItem, useRoute } from '../../state/route';
import { save, savedName } from '../../state/saving';
import { Actions, SaveButton } from '../common/actions';
import { FilterBox, Tool, ToolGroup } from '../common/controls';
import { countText, numberText } from '../common/format';
import { Grid } from '../common/grid';
import { useGridRows } from '../common/grid-rows';
import { indexOfItem } from '../common/items';
import { gridColumnsOf } from './table-columns';

/** `?item=` is a row number, after the table's name and a colon if it is not the first table. */
function parseItem(item = ''): { name: string; row: number } {
  const [, name, row] = /^(.*?):?(?:(?<=^|:)(\d+))?$/s.exec(item) ?? [];
  return { name, row: Number(row) };
}

function TableView({ entry, asset, table }: { entry: Entry; asset: Tables; table: Table }): ReactNode {
  const { tables } = asset;
  const grid = useGridRows(
    table.rows,
    useMemo(() => gridColumnsOf(table), [table]),
  );
  const current = table.rows[parseItem(useRoute((route) => route.item)).row];
  const shown = { ...table, rows: grid.rows };
  const nameAs = (extension: string): string => savedName(entry, extension, tables.length > 1 ? table.name : undefined);
  return (
    <div className="column">
      <Actions>
        <SaveButton
          what="CSV"
          title="The rows shown, in their order"
          onClick={() => save(nameAs('csv'), (api) => api.csv(shown))}
        />
        <SaveButton
          what="JSON"
          title="The rows shown, in their order"
          onClick={() => save(nameAs('json'), (api) => api.json([shown]))}
        />
      </Actions>
      <div className="toolbar">
        {tables.length > 1 && (
          <ToolGroup>
            {tables.map((other) => (
              <Tool key={other.name} label={other.name} isOn={other === table} onClick={() => selectItem(other.name)} />
            ))}
          </ToolGroup>
        )}
        <FilterBox label="Filter rows" value={grid.filter} onChange={grid.setFilter} />
        <span className="muted grow">
          {grid.rows.length < table.rows.length && `${numberText(grid.rows.length)} of `}
          {countText(table.rows.length, 'row')}
        </span>
      </div>
      {table.note && <p className="note">{table.note}</p>}
      <Grid
        label={table.name}
        grid={grid}
        current={current}
        onSelect={(row) => selectItem(`${table === tables[0] ? '' : `${table.name}:`}${table.rows.indexOf(row)}`)}
      />
    </div>
  );
}

export function TablePanel({ entry, asset }: { entry: Entry; asset: Tables }): ReactNode {
  const name = useRoute((route) => parseItem(route.item).name);
  const index = indexOfItem(
    asset.tables.map((table) => table.name),
    name,
  );
  return <TableView key={index} entry={entry} asset={asset} table={asset.tables[index]} />;
}
