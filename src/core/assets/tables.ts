import { hex } from './problem';

export type Cell = number | string | null;

export interface Column {
  name: string;
  format?: 'hex' | 'text';
  /** A label for each value of the column, starting at 0. */
  labels?: string[];
}

/** Where a cell's number is stored, and what it may be changed to. */
export interface NumberSlot {
  offset: number;
  type: 'u8' | 'u32' | 'i32' | 'f32';
  min: number;
  max: number;
  /** What each value means, starting at 0, where the rows of a column differ in that. */
  labels?: string[];
}

export interface Table {
  name: string;
  columns: Column[];
  rows: Cell[][];
  /** Where each editable cell is stored, by row and column. */
  slots?: (NumberSlot | undefined)[][];
  /** Its rows are a language's ids and strings, which can be edited. */
  isGameText?: boolean;
  /** What a reader of the table needs to know, such as which parts are unconfirmed. */
  note?: string;
}

/** The shapes in which tables can be drawn. A game declares its own by adding to this interface. */
export interface Plots {}

export interface Tables {
  kind: 'tables';
  tables: Table[];
  /** The tables' data again, in a shape that can be drawn. */
  plot?: Plots[keyof Plots];
}

export const tablesOf = (...tables: Table[]): Tables => ({ kind: 'tables', tables });
export const numberColumns = (...names: string[]): Column[] => names.map((name) => ({ name }));
export const textColumn = (name: string): Column => ({ name, format: 'text' });

/** The shortest decimal that reads back as the same 32-bit float: 0.1, not 0.10000000149011612. */
export function shortestFloat(value: number): number {
  if (Number.isSafeInteger(value) || Math.fround(value) !== value) return value;
  for (let digits = 6; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

/** Control characters 0x08 to 0x0E of a game string are button icons. */
const ICON_CHARACTERS = /[\b-\x0e]/g;
const iconToken = (character: string): string =>
  `{icon ${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}}`;

export const withIconTokens = (text: string): string => text.replace(ICON_CHARACTERS, iconToken);

export const withoutIconTokens = (text: string): string =>
  text.replace(/\{icon (0[89A-E])\}/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

export function cellText(cell: Cell, column: Column): string {
  if (typeof cell === 'number') return column.format === 'hex' ? hex(cell) : String(shortestFloat(cell));
  return withIconTokens(cell ?? '');
}

export const labelOf = (cell: Cell, { labels }: Column): string | undefined =>
  typeof cell === 'number' ? labels?.[cell] : undefined;

/** The words that an editable cell may be set to, by their values. A cell that takes any number has none. */
export const cellLabels = ({ slots, columns }: Table, row: number, column: number): string[] | undefined =>
  slots?.[row]?.[column]?.labels ?? columns[column].labels;

/** What the screen, a CSV and the clipboard all show. `cellText` is what an editor starts from. */
export const shownText = (cell: Cell, column: Column): string => labelOf(cell, column) ?? cellText(cell, column);

/** Text that a spreadsheet would run as a formula. Leading apostrophes match too, so that escaping can be undone. */
export const LOOKS_LIKE_FORMULA = /^['\s]*[=+\-@]/;
