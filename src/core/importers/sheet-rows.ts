// Matches the rows of a sheet with those of the table that it was exported from, and finds the cells that differ.
import { type Cell, type Column, cellText, shownText, type Table, withIconTokens } from '../assets/tables';
import type { Note } from './converted-tables';
import { columnOf, nameKey, numberIn, type Sheet, type SheetRow } from './sheet';

/** A sheet's rows with their cells in the order of the table's columns. The first `keyCount` columns must be there. */
export function alignedRows({ name, columns }: Table, sheet: Sheet, keyCount: number, note: Note): SheetRow[] {
  if (sheet.rows.length === 0) return [];
  const sources = columns.map((column) => columnOf(sheet, column.name));
  const lacking = columns.find((_, index) => index < keyCount && sources[index] < 0);
  if (lacking) throw new Error(`No column has the heading ${lacking.name}, which ${name} needs.`);
  for (const [index, heading] of sheet.headings.entries())
    if (heading.trim() && !sources.includes(index)) note(`${name} has no column “${heading}”, so that is passed over.`);
  // An object of JSON may leave a column out. A short row of a CSV may have lost any cell, which must not go unnoticed.
  const absent = sheet.format === 'CSV' ? '' : undefined;
  return sheet.rows.map(({ place, cells }) => ({
    place,
    cells: sources.map((source) => (source < 0 ? undefined : (cells[source] ?? absent))),
  }));
}

/** The number that a cell of a sheet gives, in digits or by its label. NaN if it gives none. */
export function valueIn(sheet: Sheet, text: string, { labels = [] }: Column): number {
  const labelled = labels.findIndex((label) => nameKey(label) === nameKey(text));
  return labelled >= 0 ? labelled : numberIn(sheet, text);
}

/** Floats are stored in 32 bits, so many decimals mean the same one. */
export const isSameNumber = (stored: Cell, value: number): boolean =>
  stored === value || (!Number.isInteger(value) && stored === Math.fround(value));

function isSameCell(sheet: Sheet, text: string, cell: Cell, column: Column): boolean {
  if (withIconTokens(text).trim() === shownText(cell, column).trim()) return true;
  return typeof cell === 'number' && isSameNumber(cell, valueIn(sheet, text, column));
}

export interface MatchedRow extends SheetRow {
  /** Its index in the table, if the table has it. */
  row?: number;
  /** The columns in which it has a cell that the table does not. */
  changed: number[];
}

/** Rows are known by their first `keyCount` cells, so a sheet may be sorted, and may leave rows and other columns out. */
export function matchRows(table: Table, sheet: Sheet, keyCount: number, note: Note): MatchedRow[] {
  const keyColumns = table.columns.slice(0, keyCount);
  const keyOf = (texts: (string | undefined)[]): string =>
    keyColumns
      .map((_, index) => {
        const number = numberIn(sheet, texts[index]);
        return Number.isNaN(number) ? nameKey(texts[index] ?? '') : number;
      })
      .join('\n');
  const rowOf = new Map(
    table.rows.map((cells, row) => [keyOf(keyColumns.map((column, index) => cellText(cells[index], column))), row]),
  );
  const seen = new Map<string, string>();
  return alignedRows(table, sheet, keyCount, note).map(({ place, cells }) => {
    const key = keyOf(cells);
    const earlier = seen.get(key);
    if (earlier) throw new Error(`${place} repeats ${describeKey(table, cells, keyCount)}, which ${earlier} has.`);
    seen.set(
      key,
      place.replace(/^./, (letter) => letter.toLowerCase()),
    );
    const row = rowOf.get(key);
    const changed = [...cells.entries()].flatMap(([column, text]) => {
      if (column < keyCount || text === undefined) return [];
      return row !== undefined && isSameCell(sheet, text, table.rows[row][column], table.columns[column]) ? [] : column;
    });
    return { place, cells, row, changed };
  });
}

export const describeKey = ({ columns }: Table, cells: SheetRow['cells'], keyCount: number): string =>
  columns
    .slice(0, keyCount)
    .map(({ name }, index) => `${name} “${cells[index] ?? ''}”`)
    .join(', ');

/** The start of a note on one cell. */
export const describeCell = ({ columns }: Table, { place, cells }: SheetRow, column: number): string =>
  `${place} has “${cells[column] ?? ''}” for ${columns[column].name}.`;

/** Why a cell that should have a number has none. */
export const notANumber = (text = ''): string =>
  /\d[.,\s']\d{3}/.test(text)
    ? 'That cannot be read as one number for certain. Leave out any thousands separator, and use one decimal mark throughout.'
    : 'It must be a number.';
