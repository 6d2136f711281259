import type { Bytes } from '../../../core/assets/address';
import { assetOf } from '../../../core/assets/asset';
import { IDENTITY } from '../../../core/assets/model';
import { sameName } from '../../../core/assets/names';
import type { Table } from '../../../core/assets/tables';
import { type EditedFile, ifExact, type Part, type PartEditor } from '../../../core/compose/part-editor';
import { viewOf } from '../../../core/formats/binary/reader';
import { Writer } from '../../../core/formats/binary/writer';
import { importTables } from '../../../core/importers/converted-tables';
import { numberEditor } from '../../../core/importers/number-editor';
import { hashOf } from '../../../core/mods/hash';
import { listLimit, MOST_MATRICES } from '../assets/matrix-limits';
import { RECORD_SIZE, writeMatrices } from '../formats/mts';
import {
  addedName,
  deletionPart,
  type MatrixRow,
  type RowPart,
  rowNameOf,
  rowPart,
  rowsAfter,
  rowsIn,
  sameNumbers,
} from './matrix-rows';
import { type SheetEdit, sheetEdits } from './matrix-sheet';

/** Where a record has its numbers, after the headers of its two chunks, and its flags. */
const [NUMBERS_AT, FLAGS_AT] = [24, 72];
const IRREGULAR = 'This list has other data among its matrices, so only the numbers of its rows can be changed.';

function tableOf({ contents, name }: EditedFile): Table {
  const table = assetOf(contents, 'tables')?.tables.at(0);
  if (!table) throw new Error(`${name} has no matrices.`);
  return table;
}

const recordStart = (row: number): number => 4 + row * RECORD_SIZE;
const numbersStart = ({ slots }: Table, row: number): number => slots?.[row][4]?.offset ?? 0;

/** Writes the numbers that differ from `old`, so that the others keep their bits. The position is stored last. */
function putRow(bytes: Bytes, start: number, numbers: number[], old?: number[]): void {
  for (const [at, value] of numbers.entries())
    if (!old || !sameNumbers([value], [old[at]])) viewOf(bytes).setFloat32(start + ((at + 9) % 12) * 4, value, true);
}

/** An added row takes the chunk headers of the first, so that the whole file has one version. */
function newRecord({ bytes }: EditedFile, table: Table, { numbers, flags }: MatrixRow): Bytes {
  const record = (table.rows.length > 0 ? bytes : writeMatrices([IDENTITY])).slice(recordStart(0), recordStart(1));
  putRow(record, NUMBERS_AT, numbers);
  viewOf(record).setUint32(FLAGS_AT, flags, true);
  return record;
}

/** Names the rows to add by what they hold, so that the same file always gives the same parts. */
async function named(edits: SheetEdit[]): Promise<RowPart[]> {
  const parts: RowPart[] = [];
  let last: RowPart[] = [];
  for (const edit of edits) {
    if ('kind' in edit) parts.push(edit);
    else {
      const mark = (await hashOf(new Writer().f32(...edit.numbers).finish())).slice(0, 6);
      last = [rowPart({ numbers: edit.numbers, flags: edit.flags, name: addedName(last, mark) })];
      parts.push(...last);
    }
  }
  return parts;
}

/** The fewest edits that turn one list into another. Rows can be added only at the end. */
function shortestEdits(before: MatrixRow[], after: MatrixRow[]): SheetEdit[] {
  interface Way {
    cost: number;
    edits: SheetEdit[];
  }
  // For each number of rows of `after` that are done, the best way to make the rest from the old rows seen so far.
  let ways = Array.from(
    { length: after.length + 1 },
    (_, done): Way => ({
      cost: after.length - done,
      edits: after.slice(done),
    }),
  );
  for (const old of before.toReversed()) {
    ways = ways.map((rest, done, all) => {
      const deleting = { cost: rest.cost + 1, edits: [deletionPart(old.name), ...rest.edits] };
      if (after.at(done)?.flags !== old.flags) return deleting;
      const { numbers } = after[done];
      const differing = numbers.filter((value, at) => !sameNumbers([value], [old.numbers[at]])).length;
      // Of two rows that might have been moved, the one that is more like the result is taken.
      const cost = all[done + 1].cost + (differing > 0 ? 1 + differing / 100 : 0);
      const moves = differing > 0 ? [rowPart({ ...old, numbers })] : [];
      return cost <= deleting.cost ? { cost, edits: [...moves, ...all[done + 1].edits] } : deleting;
    });
  }
  return ways[0].edits;
}

const isNumber = ({ kind }: Part): boolean => sameName(kind, 'number');

/** A matrix list. A part is a row that is moved, added or deleted, or else one number. */
export const matrixEditor: PartEditor = {
  async apply(file, parts, skip) {
    const table = tableOf(file);
    const count = table.rows.length;
    const refused = new Set<Part>();
    await numberEditor.apply(file, parts.filter(isNumber), (part, reason) => (refused.add(part), skip(part, reason)));
    const taken = parts.filter((part) => !refused.has(part));
    const rows = rowsAfter(table, taken, skip);

    const { most, reason } = listLimit(file.edition, count);
    const byName = new Map(taken.map((part) => [part.name.toLowerCase(), part]));
    for (const { name } of rows.splice(Math.max(most, count))) skip(byName.get(name) ?? taken[0], reason);

    const bytes = file.bytes.slice();
    const originals = rowsIn(table);
    for (const { origin, numbers } of rows)
      if (origin !== undefined) putRow(bytes, numbersStart(table, origin), numbers, originals[origin].numbers);
    if (rows.length === count && rows.every(({ origin }) => origin !== undefined)) return bytes;

    if (originals.some((_, row) => numbersStart(table, row) !== recordStart(row) + NUMBERS_AT))
      throw new Error(IRREGULAR);
    const records = rows.map((row) =>
      row.origin === undefined
        ? newRecord(file, table, row)
        : bytes.subarray(recordStart(row.origin), recordStart(row.origin + 1)),
    );
    return new Writer()
      .u32(rows.length)
      .bytes(...records, bytes.subarray(recordStart(count)))
      .finish();
  },

  isUnchanged(file, part) {
    if (isNumber(part)) return numberEditor.isUnchanged(file, part);
    const table = tableOf(file);
    let isValid = true;
    const [old, now] = [rowsIn(table), rowsAfter(table, [part], () => (isValid = false))].map((rows) =>
      rows.find(({ name }) => name === rowNameOf(table, part)),
    );
    return isValid && old !== undefined && now !== undefined && sameNumbers(old.numbers, now.numbers);
  },

  async compare(before, after) {
    const [old, now] = [rowsIn(tableOf(before)), rowsIn(tableOf(after))];
    if (Math.max(old.length, now.length) > MOST_MATRICES) return undefined;
    const parts = await named(shortestEdits(old, now));
    return ifExact(matrixEditor, before, after, parts).catch(() => undefined);
  },

  import: (original, files, skip) => named(importTables([tableOf(original)], files, skip, sheetEdits)),

  export: (_, parts) => ({ files: [], rest: parts }),
};
