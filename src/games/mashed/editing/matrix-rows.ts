// The rows of a matrix list as parts of its file. Mods and stored work hold these names and values.
import * as v from 'valibot';
import type { Matrix } from '../../../core/assets/model';
import { sameName } from '../../../core/assets/names';
import { cellNamed } from '../../../core/assets/table-parts';
import { shortestFloat, type Table } from '../../../core/assets/tables';
import type { Part, Skip } from '../../../core/compose/part-editor';
import { expandMatrix } from '../../../core/formats/renderware/models/matrix';
import { LARGEST_NUMBER } from '../assets/matrix-limits';

export const MATRIX = 'matrix';
export const MATRIX_TABLE = 'Matrices';
export const DELETED = 'deleted';

/** One row of a list. */
export interface MatrixRow {
  /** `row 3` for a row of the original, wherever it now is. An added row is `new`, a rank, and a mark of its own. */
  name: string;
  /** Its number in the original. An added row has none. */
  origin?: number;
  /** In the order of the table's columns: the position, and then the vectors right, up and at. */
  numbers: number[];
  flags: number;
}

export type RowPart = Pick<Part, 'kind' | 'name' | 'value'>;

const vector = v.pipe(
  v.array(v.pipe(v.number(), v.minValue(-LARGEST_NUMBER), v.maxValue(LARGEST_NUMBER))),
  v.length(3),
);
const ROW_VALUE = v.strictObject({
  position: vector,
  right: v.optional(vector),
  up: v.optional(vector),
  at: v.optional(vector),
  flags: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(0xffff_ffff))),
});
const BAD_VALUE = `Its value must be “${DELETED}”, or an object with “position” and perhaps “right”, “up” and “at”, each three numbers from ${-LARGEST_NUMBER} to ${LARGEST_NUMBER}.`;

/** The numbers of a row at the origin that is neither turned nor scaled. */
export const UPRIGHT = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];

export const matrixOf = (numbers: number[]): Matrix => expandMatrix([...numbers.slice(3), ...numbers.slice(0, 3)]);
export const numbersOf = (matrix: Matrix): number[] => [12, 0, 4, 8].flatMap((at) => matrix.slice(at, at + 3));

/** Floats are stored in 32 bits, and a stored number that is not finite is shown as 0. */
const stored = (value: number): number => (Number.isFinite(value) ? Math.fround(value) : 0);
export const sameNumbers = (a: number[], b: number[]): boolean => a.every((one, at) => stored(one) === stored(b[at]));

export const rowsIn = ({ rows }: Table): MatrixRow[] =>
  rows.map((cells, origin) => ({
    name: `row ${origin}`,
    origin,
    numbers: cells.slice(1, 13).map(Number),
    flags: Number(cells[13]),
  }));

export const deletionPart = (name: string): RowPart => ({ kind: MATRIX, name, value: DELETED });

/** Only an added row has flags in its value, because a row of the original keeps its own. */
export function rowPart({ name, origin, numbers, flags }: MatrixRow): RowPart {
  // JSON cannot keep the sign of a zero, and adding 0 removes it.
  const short = numbers.map((value) => shortestFloat(stored(value)) + 0);
  const [position, right, up, at] = [0, 3, 6, 9].map((start) => short.slice(start, start + 3));
  return { kind: MATRIX, name, value: { position, right, up, at, ...(origin === undefined && { flags }) } };
}

/** The numbers and flags that a part's value gives. The vectors that it leaves out are those of `old`. */
export function readRowValue(value: unknown, old = UPRIGHT): Pick<MatrixRow, 'numbers' | 'flags'> | undefined {
  const parsed = v.safeParse(ROW_VALUE, value);
  if (!parsed.success) return undefined;
  const { position, right = old.slice(3, 6), up = old.slice(6, 9), at = old.slice(9), flags = 0 } = parsed.output;
  return { numbers: [...position, ...right, ...up, ...at], flags };
}

export const isAddedName = (name: string): boolean => /^new \S/i.test(name);
const rankOf = (name: string): number => Number(/^new (\d{1,9})\b/i.exec(name)?.[1] ?? 0);

/** A name that puts a row after those that `parts` add. The mark keeps it apart from the rows of other mods. */
export const addedName = (parts: RowPart[], mark: string): string =>
  `new ${parts.reduce((last, { name }) => Math.max(last, rankOf(name)), 0) + 1} ${mark}`;

/** The name of the row that a part changes, in lower case. A `number` part changes one cell of a row. */
export const rowNameOf = (table: Table, { kind, name }: RowPart): string =>
  sameName(kind, 'number') ? `row ${cellNamed([table], name)?.row}` : name.toLowerCase();

/**
 * The rows that these parts make of a list: what is left of the original's, and then the added ones. Those go by
 * their names, so that changing one never moves it in the list.
 */
export function rowsAfter(table: Table, parts: RowPart[], skip: Skip<RowPart> = () => undefined): MatrixRow[] {
  const originals = new Map(rowsIn(table).map((row) => [row.name, row]));
  const rows = new Map(originals);
  for (const part of parts) {
    const name = rowNameOf(table, part);
    const [original, now] = [originals.get(name), rows.get(name)];
    if (sameName(part.kind, 'number')) {
      const column = cellNamed([table], part.name)?.column ?? 0;
      if (now && typeof part.value === 'number' && column >= 1 && column <= now.numbers.length)
        rows.set(name, { ...now, numbers: now.numbers.with(column - 1, part.value) });
    } else if (!sameName(part.kind, MATRIX))
      skip(part, `This file has only parts of the kinds “${MATRIX}” and “number”.`);
    else if (!original && !isAddedName(name))
      skip(part, `The list has ${originals.size} rows. Name one as “row 0”, or name a row to add as “new” and a word.`);
    else if (part.value === DELETED) rows.delete(name);
    else {
      const value = readRowValue(part.value, original?.numbers);
      if (value) rows.set(name, original ? { ...original, numbers: value.numbers } : { name, ...value });
      else skip(part, BAD_VALUE);
    }
  }
  const placeOf = ({ name, origin }: MatrixRow): number => origin ?? originals.size + rankOf(name);
  return [...rows.values()].sort((a, b) => placeOf(a) - placeOf(b) || (a.name < b.name ? -1 : 1));
}
