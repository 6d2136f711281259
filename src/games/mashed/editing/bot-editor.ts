import * as v from 'valibot';
import { assetOf } from '../../../core/assets/asset';
import { sameName } from '../../../core/assets/names';
import { toProblem } from '../../../core/assets/problem';
import { type EditedFile, ifExact, type Part, type PartEditor } from '../../../core/compose/part-editor';
import { importTables } from '../../../core/importers/converted-tables';
import {
  type BotData,
  cellBytes,
  GRID_SIDE,
  LINE_NAMES,
  type Point,
  TILE_TEXT_RULE,
  tileFromText,
} from '../assets/bot-data';
import { lineFault, withCells } from '../assets/bot-edits';
import { botParts, cellNamed, DANGER_CELL, isSameLine, isSameTile, LINE } from '../assets/bot-parts';
import { putBotData } from '../formats/ai';
import { botSheetReader } from './bot-tables';

const pointList = v.array(v.strictTuple([v.number(), v.number()]));

function dataOf({ name, contents }: EditedFile): BotData {
  const plot = assetOf(contents, 'tables')?.plot;
  if (plot?.kind !== 'bots') throw new Error(`${name} has no bot data.`);
  return plot.data;
}

type LineEdit = { line: number; points: Point[] };
type CellEdit = { cell: number; bytes: Uint8Array };

/** The edit that a part gives, or why it gives none. */
function readPart({ kind, name, value }: Part): LineEdit | CellEdit | string {
  if (sameName(kind, LINE)) {
    const line = LINE_NAMES.findIndex((other) => sameName(other, name));
    if (line < 0) return `The lines are ${LINE_NAMES.join(', ')}.`;
    if (!v.is(pointList, value)) return 'Its value must be a list of points, each as [x, z].';
    return lineFault(value) ?? { line, points: value };
  }
  if (!sameName(kind, DANGER_CELL)) return `Bot data has only parts of the kinds “${LINE}” and “${DANGER_CELL}”.`;
  const [cell, bytes] = [cellNamed(name), typeof value === 'string' ? tileFromText(value) : undefined];
  if (cell === undefined) return `A cell is named as “row 0, column 0”, each from 0 to ${GRID_SIDE - 1}.`;
  return bytes ? { cell, bytes } : TILE_TEXT_RULE;
}

const changesNothing = (data: BotData, edit: LineEdit | CellEdit): boolean =>
  'line' in edit ? isSameLine(data.lines[edit.line], edit.points) : isSameTile(cellBytes(data, edit.cell), edit.bytes);

/** An AI file. A part is one line, or one cell of the danger map. */
export const botEditor: PartEditor = {
  apply(file, parts, skip) {
    const data = dataOf(file);
    const lines = [...data.lines];
    const cells = new Map<number, Uint8Array>();
    const cellParts: Part[] = [];
    for (const part of parts) {
      const edit = readPart(part);
      if (typeof edit === 'string') skip(part, edit);
      else if (changesNothing(data, edit)) continue;
      else if ('line' in edit) lines[edit.line] = edit.points;
      else {
        cells.set(edit.cell, edit.bytes);
        cellParts.push(part);
      }
    }
    let painted = data;
    try {
      // Tiles are handed out in the order of the cells, so that the order of the parts makes no difference.
      painted = withCells(data, new Map([...cells].sort(([a], [b]) => a - b)));
    } catch (error) {
      for (const part of cellParts) skip(part, toProblem(error).message);
    }
    return putBotData(file.bytes, { ...painted, lines });
  },

  isUnchanged(file, part) {
    const edit = readPart(part);
    return typeof edit !== 'string' && changesNothing(dataOf(file), edit);
  },

  compare: (before, after) => ifExact(botEditor, before, after, botParts(dataOf(before), dataOf(after))),

  import(original, files, skip) {
    const data = dataOf(original);
    const tables = assetOf(original.contents, 'tables')?.tables ?? [];
    const edited = structuredClone(data);
    for (const edit of importTables(tables, files, skip, botSheetReader(data))) edit(edited);
    return botParts(data, edited);
  },

  export: (_, parts) => ({ files: [], rest: parts }),
};
