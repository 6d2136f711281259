// Reads the rows that a user has moved, added and deleted in the CSV or JSON of a matrix list.
import type { Table } from '../../../core/assets/tables';
import { numberFault } from '../../../core/formats/binary/editable';
import type { Note } from '../../../core/importers/converted-tables';
import { changedNumbers } from '../../../core/importers/number-editor';
import { columnOf, numberIn, type Sheet, type SheetRow } from '../../../core/importers/sheet';
import { alignedRows, describeCell, notANumber } from '../../../core/importers/sheet-rows';
import { LARGEST_NUMBER } from '../assets/matrix-limits';
import { deletionPart, type MatrixRow, type RowPart, rowPart, rowsAfter, sameNumbers, UPRIGHT } from './matrix-rows';

/** What a file says of a list: changes to the original's rows, and rows to add, which have no names yet. */
export type SheetEdit = RowPart | Pick<MatrixRow, 'numbers' | 'flags'>;

const ANY_NUMBER = { offset: 0, type: 'f32', min: -LARGEST_NUMBER, max: LARGEST_NUMBER } as const;
const ANY_FLAGS = { offset: 0, type: 'u32', min: 0, max: 0xffff_ffff } as const;

/** A row to add needs its position. Without its vectors it stands upright. */
function addedRow(table: Table, sheet: Sheet, row: SheetRow, note: Note): SheetEdit[] {
  const hasVectors = row.cells.slice(4, 13).some((text) => text?.trim());
  const values: number[] = [];
  for (const [index, fallback] of [...UPRIGHT, 0].entries()) {
    const [text = '', isFlags] = [row.cells[index + 1], index === UPRIGHT.length];
    const isOptional = isFlags || (index >= 3 && !hasVectors);
    const value = isOptional && !text.trim() ? fallback : isFlags ? Number(text) : numberIn(sheet, text);
    const fault = Number.isNaN(value) ? notANumber(text) : numberFault(isFlags ? ANY_FLAGS : ANY_NUMBER, value);
    if (fault) {
      note(`${describeCell(table, row, index + 1)} ${fault} The row is not added.`);
      return [];
    }
    values.push(value);
  }
  return [{ numbers: values.slice(0, -1), flags: values[UPRIGHT.length] }];
}

/** A row whose number the list lacks is added, and one with “delete” for its X is deleted. */
export function sheetEdits(table: Table, sheet: Sheet, note: Note): SheetEdit[] {
  const kept: SheetRow[] = [];
  const edits: SheetEdit[] = [];
  const absent = new Set(table.rows.keys());
  // The number editor reads the headings again, and notes what is wrong with them if any row is left for it.
  const headingNotes: string[] = [];
  for (const [index, row] of alignedRows(table, sheet, 1, (reason) => headingNotes.push(reason)).entries()) {
    const [key = '', x = ''] = row.cells.map((text) => text?.trim());
    const number = numberIn(sheet, key);
    const isOld = number in table.rows;
    absent.delete(number);
    if (isOld && /^deleted?$/i.test(x)) edits.push(deletionPart(`row ${number}`));
    else if (isOld) kept.push(sheet.rows[index]);
    else if (/^(\d*|new)$/i.test(key)) edits.push(...addedRow(table, sheet, row, note));
    else note(`${describeCell(table, row, 0)} It must be a row’s number, or “new”.`);
  }
  if (kept.length === 0) headingNotes.forEach((reason) => note(reason));
  // A sheet may leave rows out. One that has every column was exported, though, so its user may have meant to delete them.
  if (absent.size > 0 && table.columns.every(({ name }) => columnOf(sheet, name) >= 0))
    note(
      `The rows that it leaves out, such as matrix ${[...absent][0]}, stay. To delete a row, write “delete” for its X.`,
    );

  const [before, after] = [[], changedNumbers(table, { ...sheet, rows: kept }, note)].map((parts) =>
    rowsAfter(table, parts),
  );
  return [...after.filter(({ numbers }, row) => !sameNumbers(numbers, before[row].numbers)).map(rowPart), ...edits];
}
