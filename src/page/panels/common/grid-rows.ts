import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { compareNames, folded } from '../../../core/assets/names';

export interface GridColumn<Row> {
  name: string;
  /** In pixels. For a column that grows, this is its minimum width. */
  width: number;
  grows?: boolean;
  isNumber?: boolean;
  text(row: Row): string;
  /** The value to sort by. Without it, the column sorts by its text. */
  value?(row: Row): number | string | null | undefined;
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

/** Drops the thousands separators, so that a search for 11028 finds 11,028. */
const searchable = (text: string): string => text.toLowerCase().replace(/(?<=\d),(?=\d{3})/g, '');

/** Adds a copy without accents, so that a search for e also finds é, while one for é finds only é. */
const withUnaccented = (text: string): string => `${text}\t${folded(text)}`;

export function useGridRows<Row>(all: Row[], columns: GridColumn<Row>[]): GridRows<Row> {
  const [filter, setFilter] = useState('');
  const [sorting, setSorting] = useState<Sorting>();
  const query = searchable(useDeferredValue(filter).trim());
  const isFiltering = query !== '';
  const ordered = useMemo(
    () =>
      sorted(
        all,
        columns.find(({ name }) => name === sorting?.column),
        sorting?.direction,
      ),
    [all, columns, sorting],
  );
  const texts = useMemo(
    () =>
      isFiltering
        ? ordered.map((row) => withUnaccented(searchable(columns.map((column) => column.text(row)).join('\t'))))
        : [],
    [ordered, columns, isFiltering],
  );
  const rows = useMemo(() => {
    const words = query.split(/\s+/);
    return query ? ordered.filter((_, index) => words.every((word) => texts[index].includes(word))) : ordered;
  }, [ordered, texts, query]);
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
