import { assetOf } from '../assets/asset';
import { sameName } from '../assets/names';
import { cellNamed, numberPart } from '../assets/table-parts';
import type { Cell, NumberSlot, Table } from '../assets/tables';
import { type EditedFile, ifExact, type Part, type PartEditor } from '../compose/part-editor';
import { numberFault, putNumbers } from '../formats/binary/editable';
import { importTables, type Note } from './converted-tables';
import type { Sheet } from './sheet';
import { describeCell, describeKey, isSameNumber, matchRows, notANumber, valueIn } from './sheet-rows';

const NOT_EDITABLE = 'That cell cannot be edited: only the numbers that a double-click edits in the viewer can.';

const tablesIn = ({ contents }: EditedFile): Table[] => assetOf(contents, 'tables')?.tables ?? [];

interface NumberEdit {
  slot: NumberSlot;
  stored: Cell;
  value: number;
}

/** The edit that a part gives, or why it gives none. */
function readPart(file: EditedFile, { kind, name, value }: Part): NumberEdit | string {
  if (!sameName(kind, 'number')) return 'This file has only parts of the kind “number”.';
  const place = cellNamed(tablesIn(file), name);
  if (!place) return 'This file has no such cell. A number is named as “Table, row 0, Column”.';
  const { table, row, column } = place;
  const [slot, stored] = [table.slots?.[row][column], table.rows[row][column]];
  if (!slot) return NOT_EDITABLE;
  if (typeof value !== 'number') return 'Its value must be a number, without quotation marks.';
  // A value that the file already has is accepted even if it is out of range.
  return (isSameNumber(stored, value) ? undefined : numberFault(slot, value)) ?? { slot, stored, value };
}

/** How many of the first columns it takes to tell the rows apart. */
function keyCountOf({ columns, rows }: Table): number {
  const isEnough = (count: number): boolean =>
    new Set(rows.map((cells) => cells.slice(0, count).join('\n'))).size === rows.length;
  return columns.findIndex((_, index) => isEnough(index + 1)) + 1 || columns.length;
}

/** The numbers of a sheet that differ from the table's. Whatever else differs is noted. */
export function changedNumbers(table: Table, sheet: Sheet, note: Note): Part[] {
  const keyCount = keyCountOf(table);
  const parts: Part[] = [];
  for (const matched of matchRows(table, sheet, keyCount, note)) {
    const { place, cells, row, changed } = matched;
    if (row === undefined) {
      note(
        `${place} has ${describeKey(table, cells, keyCount)}. ${table.name} has no such row, and none can be added.`,
      );
      continue;
    }
    for (const column of changed) {
      const slot = table.slots?.[row][column];
      const value = valueIn(sheet, cells[column] ?? '', table.columns[column]);
      const fault = slot ? (Number.isNaN(value) ? notANumber(cells[column]) : numberFault(slot, value)) : NOT_EDITABLE;
      if (fault) note(`${describeCell(table, matched, column)} ${fault}`);
      else parts.push(numberPart(table, row, column, value));
    }
  }
  return parts;
}

/** Any file whose tables say where their numbers are stored. A part is one number. */
export const numberEditor: PartEditor = {
  apply(file, parts, skip) {
    const edits = new Map<NumberSlot, number>();
    for (const part of parts) {
      const found = readPart(file, part);
      if (typeof found === 'string') skip(part, found);
      else if (isSameNumber(found.stored, found.value)) edits.delete(found.slot);
      else edits.set(found.slot, found.value);
    }
    return putNumbers(file.bytes, [...edits]);
  },

  isUnchanged(file, part) {
    const found = readPart(file, part);
    return typeof found !== 'string' && isSameNumber(found.stored, found.value);
  },

  compare(before, after) {
    if (before.bytes.length !== after.bytes.length) return undefined;
    const parts = tablesIn(before).flatMap((table) => {
      const now = tablesIn(after).find(({ name }) => name === table.name);
      return (table.slots ?? []).flatMap((slots, row) =>
        slots.flatMap((slot, column) => {
          const value = now?.rows[row]?.[column];
          const isChanged = slot && typeof value === 'number' && !Object.is(value, table.rows[row][column]);
          return isChanged ? numberPart(table, row, column, value) : [];
        }),
      );
    });
    return ifExact(numberEditor, before, after, parts);
  },

  import: (original, files, skip) => importTables(tablesIn(original), files, skip, changedNumbers),

  export: (_, parts) => ({ files: [], rest: parts }),
};
