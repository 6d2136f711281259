import { type ReactNode, useDeferredValue, useMemo } from 'react';
import { compareNames } from '../../../core/assets/names';
import { useFilter, useKept } from '../../state/visit';
import { type FilteredColumn, filterRows, rowText } from './grid-filter';

export interface GridColumn<Row> extends FilteredColumn<Row> {
  /** In pixels. For a column that grows, this is its minimum width. */
  width: number;
  /** How narrow it may become where the columns would not all fit. */
  leastWidth?: number;
  grows?: boolean;
  render?(row: Row): ReactNode;
}

export interface Sorting {
  column: string;
  direction: 1 | -1;
}

/** The rows as the user has filtered and sorted them. */
export interface GridRows<Row> {
  columns: GridColumn<Row>[];
  rows: Row[];
  filter: string;
  setFilter: (filter: string) => void;
  sorting?: Sorting;
  /** Each call moves on to the next order: ascending, descending, and then the order in the file. */
  sortBy(column: string): void;
}

function sorted<Row>(rows: Row[], column: GridColumn<Row> | undefined, direction = 1): Row[] {
  if (!column) return rows;
  const keyed = rows.map((row) => ({ row, key: (column.value ? column.value(row) : column.text(row)) ?? '' }));
  keyed.sort(
    ({ key: a }, { key: b }) =>
      direction * (typeof a === 'number' && typeof b === 'number' ? a - b : compareNames(String(a), String(b))),
  );
  return keyed.map(({ row }) => row);
}

export function useGridRows<Row>(all: Row[], columns: GridColumn<Row>[]): GridRows<Row> {
  // A file may have several grids, which their columns tell apart.
  const id = columns.map(({ name }) => name).join();
  const [filter, setFilter] = useFilter(id, '');
  const [sorting, setSorting] = useKept<Sorting | undefined>(`order of ${id}`, undefined);
  const query = useDeferredValue(filter);
  const ordered = useMemo(
    () =>
      sorted(
        all,
        columns.find(({ name }) => name === sorting?.column),
        sorting?.direction,
      ),
    [all, columns, sorting],
  );
  const texts = useMemo(() => {
    let made: string[] | undefined;
    return () => (made ??= ordered.map((row) => rowText(row, columns)));
  }, [ordered, columns]);
  const rows = useMemo(() => filterRows(ordered, columns, query, texts), [ordered, columns, query, texts]);
  const sortBy = (column: string): void =>
    setSorting(
      sorting?.column !== column
        ? { column, direction: 1 }
        : sorting.direction === 1
          ? { column, direction: -1 }
          : undefined,
    );
  return { columns, rows, filter, setFilter, sorting, sortBy };
}
