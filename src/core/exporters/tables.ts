import { strToU8 } from 'fflate';
import Papa from 'papaparse';
import type { Bytes } from '../assets/address';
import { type Cell, LOOKS_LIKE_FORMULA, shortestFloat, shownText, type Table } from '../assets/tables';

function spreadsheetText({ columns, rows }: Table, delimiter: string): string {
  const guarded = (cell: Cell, index: number): string => {
    const text = shownText(cell, columns[index]);
    return typeof cell === 'string' && LOOKS_LIKE_FORMULA.test(text) ? `'${text}` : text;
  };
  return Papa.unparse(
    [columns.map(({ name }, index) => guarded(name, index)), ...rows.map((row) => row.map(guarded))],
    { delimiter },
  );
}

/** The byte-order mark is what makes Excel read it as UTF-8. */
export const encodeCsv = (table: Table): Bytes => strToU8(`\uFEFF${spreadsheetText(table, ',')}\r\n`);

/** Tab-separated text, which a spreadsheet pastes as cells. */
export const clipboardText = (table: Table): string => spreadsheetText(table, '\t');

/** JSON has no NaN or infinity, so those are written as strings. */
function jsonCell(cell: Cell): string {
  if (typeof cell !== 'number') return JSON.stringify(cell);
  if (Object.is(cell, -0)) return '-0';
  return Number.isFinite(cell) ? String(shortestFloat(cell)) : `"${cell}"`;
}

/** Writes an object that has a list of rows for each table, with each row on its own line. */
export function encodeJson(tables: Table[]): Bytes {
  const parts = tables.map(({ name, columns, rows }) => {
    const keys = columns.map((column) => JSON.stringify(column.name));
    const lines = rows.map(
      (row) => `\n    { ${row.map((cell, index) => `${keys[index]}: ${jsonCell(cell)}`).join(', ')} }`,
    );
    return `\n  ${JSON.stringify(name)}: [${lines.join(',')}\n  ]`;
  });
  return strToU8(`{${parts.join(',')}\n}\n`);
}
