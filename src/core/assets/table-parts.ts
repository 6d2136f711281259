// How a string and a number of a table are named as parts of their file. Mods and stored work hold these names.
import { sameName } from './names';
import { type Cell, shortestFloat, type Table } from './tables';

/** `text` has its button icons as tokens, as the user types them. */
export const stringPart = (id: number, text: string) => ({ kind: 'string', name: String(id), value: text });

/** A row's first cell, where that is a word that tells more than the row's number does. */
const labelText = ([first]: Cell[]): string => (typeof first === 'string' && first ? ` (${first})` : '');

/** Named as `Matrices, row 3, X` or `Settings, row 5 (Width), Value`. Rows count from 0. */
export const numberPart = ({ name, rows, columns }: Table, row: number, column: number, value: number) => ({
  kind: 'number',
  name: `${name}, row ${row}${labelText(rows[row])}, ${columns[column].name}`,
  // JSON cannot keep the sign of a zero, and adding 0 removes it.
  value: shortestFloat(value) + 0,
});

export interface CellPlace {
  table: Table;
  row: number;
  column: number;
}

/** The cell that a number's name means, if the tables have it. The words in brackets are only for the reader. */
export function cellNamed(tables: Table[], name: string): CellPlace | undefined {
  const [, tableName = '', row, columnName = ''] = /^([^,]+), row (0|[1-9]\d*)(?: \(.*\))?, ([^,]+)$/i.exec(name) ?? [];
  const table = tables.find((other) => sameName(other.name, tableName));
  const column = table?.columns.findIndex((other) => sameName(other.name, columnName)) ?? -1;
  return table && column >= 0 && row in table.rows ? { table, row: Number(row), column } : undefined;
}
