// Reads bot data back from the tables of a Converted export.
import { groupBy } from '../../../core/assets/group-by';
import type { Table } from '../../../core/assets/tables';
import type { Note, SheetReader } from '../../../core/importers/converted-tables';
import { changedNumbers } from '../../../core/importers/number-editor';
import { nameKey, numberIn, type Sheet } from '../../../core/importers/sheet';
import { describeCell, describeKey, type MatchedRow, matchRows, notANumber } from '../../../core/importers/sheet-rows';
import {
  type BotData,
  GRID_SIDE,
  isTile,
  LEAST_LINE_POINTS,
  LINE_NAMES,
  type Point,
  TILE_COUNT,
  TILE_SIZE,
  TILE_TEXT_RULE,
  tileFromText,
} from '../assets/bot-data';
import { lineFault } from '../assets/bot-edits';
import { cellAt, isSameLine } from '../assets/bot-parts';

/** Changes a copy of the data in place. */
export type BotEdit = (data: BotData) => void;

type BotSheetReader = (data: BotData, table: Table, sheet: Sheet, note: Note) => BotEdit[];

const TILE_RULE = `Tiles run from 1 to ${TILE_COUNT - 1}.`;
const isTileNumber = (value: number): boolean => Number.isInteger(value) && isTile(value);

/** The points that a line's rows give, or why they give none. */
function pointsIn(rows: MatchedRow[], old: Point[], table: Table, sheet: Sheet): Point[] | string {
  const numbered = new Map(rows.map((row) => [numberIn(sheet, row.cells[1]), row]));
  const points: Point[] = [];
  for (const index of rows.keys()) {
    const row = numbered.get(index);
    if (!row) return `It has no point ${index}. Give every point of a line, numbered from 0 without gaps.`;
    const [, , x, z] = row.cells.map((cell) => numberIn(sheet, cell));
    const bad = [x, z].findIndex(Number.isNaN) + 2;
    if (bad >= 2) return `${describeCell(table, row, bad)} ${notANumber(row.cells[bad])}`;
    points.push([x, z]);
  }
  // So few rows are more likely the ones that were edited than a whole line.
  if (points.length < Math.min(LEAST_LINE_POINTS, old.length))
    return `Give every point of a line. The game follows none with fewer than ${LEAST_LINE_POINTS}.`;
  return lineFault(points) ?? points;
}

/** A line that has rows in the sheet is replaced by them, and the other lines stay. */
const readPoints: BotSheetReader = ({ lines }, table, sheet, note) =>
  [...groupBy(matchRows(table, sheet, 2, note), ({ cells }) => nameKey(cells[0] ?? ''))].flatMap(([key, rows]) => {
    const line = LINE_NAMES.map(nameKey).indexOf(key);
    if (line < 0) {
      note(`${describeCell(table, rows[0], 0)} The lines are ${LINE_NAMES.join(', ')}.`);
      return [];
    }
    const isAsItWas = ({ row, changed }: MatchedRow): boolean => row !== undefined && changed.length === 0;
    if (rows.length === lines[line].length && rows.every(isAsItWas)) return [];
    const points = pointsIn(rows, lines[line], table, sheet);
    if (typeof points === 'string') note(`${LINE_NAMES[line]} stays as it is. ${points}`);
    return typeof points === 'string' || isSameLine(points, lines[line])
      ? []
      : (data: BotData) => void (data.lines[line] = points);
  });

const readCells: BotSheetReader = (_, table, sheet, note) =>
  matchRows(table, sheet, 2, note).flatMap((matched) => {
    const [row, column, , , tile] = matched.cells.map((cell) => numberIn(sheet, cell));
    const cell = cellAt(row, column);
    if (cell === undefined) {
      note(`${matched.place} has ${describeKey(table, matched.cells, 2)}. Each runs from 0 to ${GRID_SIDE - 1}.`);
      return [];
    }
    const tileColumn = table.columns.length - 1;
    for (const other of matched.changed)
      if (other !== tileColumn && matched.row !== undefined)
        note(`${describeCell(table, matched, other)} That cannot be edited: it follows from Row and Column.`);
    if (!matched.changed.includes(tileColumn)) return [];
    if (tile === 0 || isTileNumber(tile)) return (data: BotData) => void (data.cells[cell] = tile);
    note(`${describeCell(table, matched, tileColumn)} ${TILE_RULE} With 0, the cell is free.`);
    return [];
  });

const readTiles: BotSheetReader = (_, table, sheet, note) =>
  matchRows(table, sheet, 1, note).flatMap((matched) => {
    if (matched.changed.length === 0) return [];
    const [tile, bytes] = [numberIn(sheet, matched.cells[0]), tileFromText(matched.cells[1] ?? '')];
    if (isTileNumber(tile) && bytes) return (data: BotData) => data.tiles.set(bytes, tile * TILE_SIZE);
    note(bytes ? `${describeCell(table, matched, 0)} ${TILE_RULE}` : `${matched.place}: ${TILE_TEXT_RULE}`);
    return [];
  });

const READERS: Partial<Record<string, BotSheetReader>> = { Points: readPoints, Cells: readCells, Tiles: readTiles };

export const botSheetReader =
  (data: BotData): SheetReader<BotEdit> =>
  (table, sheet, note) => {
    const read = READERS[table.name];
    // The other table only sums up the points. It has no editable number, so this notes each cell that differs.
    if (!read) changedNumbers(table, sheet, note);
    return read?.(data, table, sheet, note) ?? [];
  };
