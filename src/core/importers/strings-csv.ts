// Reads a language's strings from a sheet that has a column of ids, and one or more of text.
import { stemOf } from '../assets/names';
import { toProblem } from '../assets/problem';
import { type Cell, withIconTokens } from '../assets/tables';
import { columnOf, numberIn, readCsv, type Sheet } from './sheet';

export const SPREADSHEET_ERROR = /^(#(NAME\?|VALUE!|REF!|DIV\/0!)|Err:\d+)$/;

/** The file's own language comes before Text, which in a translator's sheet holds the language translated from. */
function defaultColumn(sheet: Sheet, fileName: string): number {
  const column = [stemOf(fileName), fileName, 'Text'].map((name) => columnOf(sheet, name)).find((index) => index >= 0);
  if (column === undefined) throw new Error(`No column has the heading ${stemOf(fileName)} or Text.`);
  return column;
}

function textsIn(sheet: Sheet, column: number, current: Cell[]): Map<number, string> {
  const idColumn = columnOf(sheet, 'Id');
  if (idColumn < 0) throw new Error('No column has the heading Id.');
  const isCsv = sheet.format === 'CSV';
  if (isCsv && /^\s/.test(sheet.headings[column]))
    throw new Error(
      'It has a space after its separator, which would become part of every string. Remove those spaces.',
    );
  const changed = new Map<number, string>();
  const seen = new Set<number>();
  for (const { place, cells } of sheet.rows) {
    const fault = (cause: string): Error => new Error(`${place} ${cause}`);
    const [id, cell] = [numberIn(sheet, cells[idColumn]), cells[column]];
    // Side by side, a language with fewer strings than the others ends in empty cells.
    if (id >= current.length && !cell) continue;
    if (!(id in current))
      throw fault(`has the id “${cells[idColumn] ?? ''}”, and this file’s ids run from 0 to ${current.length - 1}.`);
    if (seen.has(id)) throw fault(`repeats the id ${id}.`);
    seen.add(id);
    if (cell === undefined && current[id] !== null) throw fault('has no cell for the text.');
    const text = withIconTokens(cell ?? '');
    if (text === withIconTokens(String(current[id] ?? ''))) continue;
    if (isCsv && /[\t\n]/.test(cell ?? ''))
      throw fault(
        'has a tab or a line break, which the game draws as a button icon. Write {icon 09} or {icon 0A} if you mean that.',
      );
    if (isCsv && SPREADSHEET_ERROR.test(text))
      throw fault(`is ${text}: the spreadsheet took its text for a formula. Put an apostrophe before it.`);
    changed.set(id, text);
  }
  return changed;
}

/** The strings of a sheet that differ from `current`, by id, with icons as tokens. Ids that it leaves out stay. */
export const changedStrings = (sheet: Sheet, fileName: string, current: Cell[]): Map<number, string> =>
  sheet.rows.length === 0 ? new Map() : textsIn(sheet, defaultColumn(sheet, fileName), current);

export interface StringsCsv {
  /** The columns that the strings could come from. */
  choices: [column: number, heading: string][];
  /** The one that they were taken from. */
  column?: number;
  texts?: Map<number, string>;
  /** Why there are no texts. Another column may do. */
  fault?: string;
}

/** The same for a user who can choose the column. */
export function readStringsCsv(bytes: Uint8Array, fileName: string, current: Cell[], chosen?: number): StringsCsv {
  const sheet = readCsv(bytes, 'Id');
  const idColumn = columnOf(sheet, 'Id');
  const choices = [...sheet.headings.entries()].filter(([index, heading]) => index !== idColumn && heading.trim());
  let column = chosen;
  try {
    column ??= defaultColumn(sheet, fileName);
    return { choices, column, texts: textsIn(sheet, column, current) };
  } catch (error) {
    return { choices, column, fault: toProblem(error).message };
  }
}
