import type { Bytes } from '../../assets/address';
import { assetOf, type Contents } from '../../assets/asset';
import type { Cell, NumberSlot, Table } from '../../assets/tables';
import { readNumber } from './finite';
import type { Reader } from './reader';

export type Range = readonly [min: number, max: number];
export type EditableCell = Cell | { value: number; slot: NumberSlot };

export const ON_OR_OFF: Range = [0, 1];

/** Reads a number, and remembers where it is so that it can be written back. */
export function editable(
  reader: Reader,
  type: NumberSlot['type'],
  name: string,
  [min, max]: Range,
  labels?: string[],
): { value: number; slot: NumberSlot } {
  const slot = { offset: reader.offset, type, min, max, labels };
  return { value: type === 'f32' ? readNumber(reader, name) : reader[type](name), slot };
}

export function editableTable(table: Omit<Table, 'rows' | 'slots'>, cells: EditableCell[][]): Table {
  const isEditable = (cell: EditableCell): cell is Exclude<EditableCell, Cell> =>
    typeof cell === 'object' && cell !== null;
  return {
    ...table,
    rows: cells.map((row) => row.map((cell) => (isEditable(cell) ? cell.value : cell))),
    slots: cells.map((row) => row.map((cell) => (isEditable(cell) ? cell.slot : undefined))),
  };
}

/** Why a slot cannot take a value, if it cannot. */
export function numberFault({ type, min, max }: NumberSlot, value: number): string | undefined {
  const isWhole = type === 'f32' || Number.isInteger(value);
  return isWhole && value >= min && value <= max
    ? undefined
    : `It must be a ${type === 'f32' ? '' : 'whole '}number from ${min} to ${max}.`;
}

/** A copy with only these fields changed. A value that is unchanged is accepted even if it is out of range. */
export function putNumbers(file: Bytes, edits: [NumberSlot, number][]): Bytes {
  const copy = file.slice();
  const view = new DataView(copy.buffer);
  for (const [slot, value] of edits) {
    const accessor = ({ u8: 'Uint8', u32: 'Uint32', i32: 'Int32', f32: 'Float32' } as const)[slot.type];
    const fault = !Object.is(view[`get${accessor}`](slot.offset, true), value) && numberFault(slot, value);
    if (fault) throw new RangeError(fault);
    if (!Number.isNaN(value)) view[`set${accessor}`](slot.offset, value, true);
  }
  return copy;
}

/** Writes every editable number of a file's tables back into it. */
export function rewriteNumbers(file: Bytes, contents: Contents): Bytes {
  const numbers = (assetOf(contents, 'tables')?.tables ?? []).flatMap(({ rows, slots = [] }) =>
    slots.flatMap((row, at) =>
      row.flatMap((slot, column): [NumberSlot, number][] => (slot ? [[slot, Number(rows[at][column])]] : [])),
    ),
  );
  return putNumbers(file, numbers);
}
