// How a line and a cell of the danger map are named as parts of an AI file. Mods and stored work hold these names.
import { shortestFloat } from '../../../core/assets/tables';
import { type BotData, cellBytes, GRID_SIDE, LINE_NAMES, type Point, tileText } from './bot-data';

export const LINE = 'line';
export const DANGER_CELL = 'danger cell';

/** The points as a file would store them. Adding 0 removes the sign of a zero, which JSON cannot keep. */
const storedPoints = (points: Point[]): number[][] =>
  points.map((point) => point.map((coordinate) => shortestFloat(Math.fround(coordinate)) + 0));

export const isSameLine = (a: Point[], b: Point[]): boolean => storedPoints(a).join() === storedPoints(b).join();

export const isSameTile = (a: Uint8Array, b: Uint8Array): boolean => a.every((byte, at) => byte === b[at]);

/** The cell at this row and column of the grid, if there is one. */
export const cellAt = (row: number, column: number): number | undefined =>
  [row, column].every((index) => Number.isInteger(index) && index >= 0 && index < GRID_SIDE)
    ? row * GRID_SIDE + column
    : undefined;

const cellName = (cell: number): string => `row ${Math.floor(cell / GRID_SIDE)}, column ${cell % GRID_SIDE}`;

export function cellNamed(name: string): number | undefined {
  const [, row, column] = /^row (0|[1-9]\d*), column (0|[1-9]\d*)$/i.exec(name) ?? [];
  return cellAt(Number(row), Number(column));
}

/** The lines and cells in which `after` differs. Which tile holds a cell's bytes makes no difference. */
export function botParts(before: BotData, after: BotData): { kind: string; name: string; value: unknown }[] {
  const lines = after.lines.flatMap((points, line) =>
    isSameLine(before.lines[line], points) ? [] : { kind: LINE, name: LINE_NAMES[line], value: storedPoints(points) },
  );
  const cells = [...after.cells.keys()]
    .filter((cell) => !isSameTile(cellBytes(before, cell), cellBytes(after, cell)))
    .map((cell) => ({ kind: DANGER_CELL, name: cellName(cell), value: tileText(cellBytes(after, cell)) }));
  return [...lines, ...cells];
}
