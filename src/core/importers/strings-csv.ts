import Papa from 'papaparse';
import { type Cell, cellText, LOOKS_LIKE_FORMULA, textColumn, withoutIconTokens } from '../assets/tables';
import { userText } from './user-text';

const SEPARATORS = [',', ';', '\t', '|'];
const ADVICE = 'In Excel, save it as “CSV UTF-8”; in LibreOffice, choose the character set “Unicode (UTF-8)”.';
const SPREADSHEET_ERROR = /^(#(NAME\?|VALUE!|REF!|DIV\/0!)|Err:\d+)$/;

interface Sheet {
  rows: string[][];
  header: number;
  idColumn: number;
  textColumn: number;
  brokenRow?: number;
}

/** The separator is the one that splits some row into Id and the text's column. Rows above that are a title. */
function findSheet(text: string, language: string): Sheet {
  const lines = text.split(/\r\n?|\n/);
  for (const delimiter of SEPARATORS) {
    const parse = (some: string[]) => Papa.parse<string[]>(some.join('\n'), { delimiter, newline: '\n' });
    for (const [header, line] of lines.entries()) {
      // Each line on its own, so that a quotation mark in a title does not swallow the headings.
      const [row = []] = /id/i.test(line) ? parse([line]).data : [];
      const names = row.map((cell) => cell.trim().toLowerCase());
      const [idColumn, textColumn] = [
        names.indexOf('id'),
        names.findIndex((name) => name === 'text' || name === language.toLowerCase()),
      ];
      if (idColumn < 0 || textColumn < 0) continue;
      if (names.lastIndexOf(names[textColumn]) !== textColumn || names.lastIndexOf('id') !== idColumn)
        throw new Error(`Row ${header + 1} names a column twice.`);
      if (/^\s/.test(row[textColumn]))
        throw new Error(
          `Row ${header + 1} has a space after its separator, which would become part of every string. Remove those spaces.`,
        );
      const { data: rows, errors } = parse(lines.map((other, at) => (at < header ? '' : other)));
      return { rows, header, idColumn, textColumn, brokenRow: errors.at(0)?.row };
    }
  }
  throw new Error('No row has the headings Id and Text. Start from Save CSV, and keep its first row.');
}

/** The strings of a CSV that differ from `current`, by id. Ids that it leaves out stay as they are. */
export function readStringsCsv(bytes: Uint8Array, language: string, current: Cell[]): Map<number, string> {
  const { rows, header, idColumn, textColumn: column, brokenRow } = findSheet(userText(bytes, ADVICE), language);
  if (brokenRow !== undefined)
    throw new Error(`Row ${brokenRow + 1} has a quotation mark that is not closed or not doubled.`);
  const changed = new Map<number, string>();
  const seen = new Set<number>();
  for (const [index, row] of rows.entries()) {
    if (index <= header || row.every((cell) => cell.trim() === '')) continue;
    const fault = (cause: string): Error => new Error(`Row ${index + 1} ${cause}`);
    const [idText = '', cell] = [row.at(idColumn)?.trim(), row.at(column)];
    const id = /^\d+([.,]0+)?$/.test(idText) ? Number.parseInt(idText, 10) : Number.NaN;
    if (!(id < current.length))
      throw fault(`has the id “${idText}”, and this file’s ids run from 0 to ${current.length - 1}.`);
    if (seen.has(id)) throw fault(`repeats the id ${id}.`);
    if (cell === undefined) throw fault('has no cell for the text.');
    if (row.some((other, at) => other.trim() !== '' && !rows[header][at]?.trim() && at > Math.max(idColumn, column)))
      throw fault('has more cells than the headings. Put text that holds the separator in quotation marks.');
    seen.add(id);
    const text = cell.startsWith("'") && LOOKS_LIKE_FORMULA.test(cell) ? cell.slice(1) : cell;
    if (text === cellText(current[id], textColumn('Text'))) continue;
    if (/[\t\n]/.test(text))
      throw fault(
        'has a tab or a line break, which the game draws as a button icon. Write {icon 09} or {icon 0A} if you mean that.',
      );
    if (SPREADSHEET_ERROR.test(text))
      throw fault(`is ${text}: the spreadsheet took its text for a formula. Put an apostrophe before it.`);
    changed.set(id, withoutIconTokens(text));
  }
  return changed;
}
