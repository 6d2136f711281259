import type { Cell, NumberSlot, Table } from '../../assets/tables';
import type { Reader } from './reader';

export type Range = readonly [min: number, max: number];
export type EditableCell = Cell | { value: number; slot: NumberSlot };

export const ON_OR_OFF: Range = [0, 1];
export const ANY_U32: Range = [0, 0xffffffff];

/** Reads a number, and remembers where it is so that it can be written back. */
export function editable(
  reader: Reader,
  type: NumberSlot['type'],
  name: string,
  [min, max]: Range,
): { value: number; slot: NumberSlot } {
  const slot = { offset: reader.offset, type, min, max };
  return { value: reader[type](name), slot };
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
