// Reads a table back from a CSV or JSON file, as users save those.
import Papa from 'papaparse';
import * as v from 'valibot';
import { LOOKS_LIKE_FORMULA } from '../assets/tables';
import { checkLimit } from '../formats/binary/limits';
import { userJson, userText } from './user-text';

const SEPARATORS = [',', ';', '\t', '|'];
const MOST_TITLE_ROWS = 100;
const MOST_COLUMNS = 100;
const CSV_ADVICE = 'In Excel, save it as “CSV UTF-8”; in LibreOffice, choose the character set “Unicode (UTF-8)”.';

export interface SheetRow {
  /** Where the user finds it, to start a sentence with: `Row 5`. */
  place: string;
  /** By the index of the heading. A cell that the row lacks is undefined. */
  cells: (string | undefined)[];
}

export interface Sheet {
  format: 'CSV' | 'JSON';
  headings: string[];
  rows: SheetRow[];
  /** Whether its numbers are written as 0,5. */
  hasDecimalCommas?: boolean;
}

/** Names are matched without letter case and spaces, so `Right X`, `right_x` and `rightX` are one. */
export const nameKey = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** The index of the column with this heading, or -1. */
export function columnOf({ headings }: Sheet, name: string): number {
  const keys = headings.map(nameKey);
  const index = keys.indexOf(nameKey(name));
  if (index !== keys.lastIndexOf(nameKey(name))) throw new Error(`It has two columns named ${name}.`);
  return index;
}

/** Takes off the apostrophe that keeps a spreadsheet from running text as a formula. */
const unguarded = (cell: string): string =>
  cell.startsWith("'") && LOOKS_LIKE_FORMULA.test(cell) ? cell.slice(1) : cell;

const isBlank = (cell = ''): boolean => cell.trim() === '';
const parse = (lines: string[], delimiter: string) =>
  Papa.parse<string[]>(lines.join('\n'), { delimiter, newline: '\n' });

const WITH_DECIMAL_COMMA = /^[-+]?\d*,\d+(e[-+]?\d+)?$/i;
/** 1,234 and 1.234 may each be a fraction, or above a thousand. */
const LIKE_THOUSANDS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
/** These can be read in only one way: 1,234.5 and 1.234,5 and 1 234. */
const WITH_THOUSANDS = /^[-+]?[1-9]\d{0,2}((,\d{3})+\.\d+|(\.\d{3})+,\d+|([\s']\d{3})+([.,]\d+)?)$/;

function csvSheet(lines: string[], header: number, delimiter: string): Sheet {
  const { data, errors } = parse(lines.slice(header), delimiter);
  const placeOf = (index: number): string => `Row ${header + index + 1}`;
  if (errors.length > 0)
    throw new Error(`${placeOf(errors[0].row ?? 0)} has a quotation mark that is not closed or not doubled.`);
  const [headings] = data;
  const width = headings.findLastIndex((heading) => !isBlank(heading)) + 1;
  const rows = data
    .map((cells, index) => ({ place: placeOf(index), cells: cells.map(unguarded) }))
    .filter(({ cells }, index) => index > 0 && !cells.every(isBlank));
  const tooLong = rows.find(({ cells }) => !cells.slice(width).every(isBlank));
  if (tooLong)
    throw new Error(
      `${tooLong.place} has more cells than the headings. Put text that holds the separator in quotation marks.`,
    );
  const hasDecimalCommas = rows.some(({ cells }) =>
    cells.some((cell) => WITH_DECIMAL_COMMA.test(cell.trim()) && !LIKE_THOUSANDS.test(cell.trim())),
  );
  return { format: 'CSV', headings: headings.slice(0, width), rows, hasDecimalCommas };
}

/** The separator is the one that splits some row into `keyHeading` and others. Rows above that one are a title. */
export function readCsv(bytes: Uint8Array, keyHeading: string): Sheet {
  checkLimit('text bytes', bytes.length);
  const lines = userText(bytes, CSV_ADVICE).split(/\r\n?|\n/);
  for (const [header, line] of lines.slice(0, MOST_TITLE_ROWS + 1).entries()) {
    for (const delimiter of SEPARATORS) {
      // Each line on its own, so that a quotation mark in a title does not swallow the headings.
      const names = (parse([line], delimiter).data.at(0) ?? []).map(nameKey).filter(Boolean);
      if (names.length > 1 && names.includes(nameKey(keyHeading))) return csvSheet(lines, header, delimiter);
    }
  }
  const rows = lines.length > MOST_TITLE_ROWS + 1 ? `row of the first ${MOST_TITLE_ROWS + 1}` : 'row';
  throw new Error(`No ${rows} has ${keyHeading} among its headings. Start from Save CSV, and keep its first row.`);
}

const jsonRows = v.array(v.record(v.string(), v.nullable(v.union([v.string(), v.number()]))));

function jsonSheet(name: string, value: unknown): Sheet {
  const result = v.safeParse(jsonRows, value);
  if (!result.success) {
    const place = [name, v.getDotPath(result.issues[0]) ?? []].flat().join('.');
    throw new Error(`“${place}” has the wrong shape. A table is a list of objects that hold numbers and text.`);
  }
  const headings = [...new Set(result.output.flatMap(Object.keys))];
  if (headings.length > MOST_COLUMNS) throw new Error(`${name} has more than ${MOST_COLUMNS} columns.`);
  const rows = result.output.map((row, index) => ({
    place: `Item ${index + 1} of ${name}`,
    cells: headings.map((heading) => (Object.hasOwn(row, heading) ? String(row[heading] ?? '') : undefined)),
  }));
  return { format: 'JSON', headings, rows };
}

/** The tables of a file such as Save JSON writes, by name. */
export function readJson(bytes: Uint8Array): Map<string, Sheet> {
  checkLimit('text bytes', bytes.length);
  const value = userJson(bytes);
  if (typeof value !== 'object' || !value || Array.isArray(value))
    throw new Error('It must be an object with a list of rows for each table. Start from Save JSON.');
  return new Map(Object.entries(value).map(([name, rows]) => [name, jsonSheet(name, rows)]));
}

/** The number in a cell. NaN if there is none, or if it could be read in two ways. */
export function numberIn({ hasDecimalCommas }: Sheet, cell = ''): number {
  const text = cell.trim().replace('−', '-');
  if (text === '' || (LIKE_THOUSANDS.test(text) && text.includes(hasDecimalCommas ? '.' : ','))) return Number.NaN;
  return Number((WITH_THOUSANDS.test(text) ? text.replace(/[.,](?=.*[.,])|[\s']/g, '') : text).replace(',', '.'));
}
