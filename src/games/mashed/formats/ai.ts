import type { Bytes } from '../../../core/assets/address';
import { assetOf } from '../../../core/assets/asset';
import { type Cell, numberColumns, type Tables, tablesOf, textColumn } from '../../../core/assets/tables';
import { firstNonFinite, warnOfNonFinite } from '../../../core/formats/binary/finite';
import { type Reader, readerOf } from '../../../core/formats/binary/reader';
import { Writer } from '../../../core/formats/binary/writer';
import { type Format, whole } from '../../../core/formats/format';
import { findChunk, writeChunk } from '../../../core/formats/renderware/chunk';
import {
  type BotData,
  fromSample,
  GRID_SIDE,
  isTile,
  LEAST_LINE_POINTS,
  LINE_NAMES,
  MOST_LINE_POINTS,
  type Point,
  TILE_COUNT,
  TILE_SIDE,
  TILE_SIZE,
  tileBytes,
  tileText,
} from '../assets/bot-data';
import { MASHED_CHUNK } from './chunk-types';

const LINE_SIZE = MOST_LINE_POINTS * 8 + 4;
const LEFTOVER_SIZE = 80;

function readLine(reader: Reader, name: string): Point[] {
  const line = reader.section(LINE_SIZE, `line ${name}`);
  const coordinates = line.f32s(MOST_LINE_POINTS * 2, 'points');
  const count = line.i32('point count');
  if (count > MOST_LINE_POINTS) {
    const message = `line ${name} counts ${count} points, but has room for ${MOST_LINE_POINTS}.`;
    line.warn({ kind: 'damaged', code: 'game limit', message, offset: line.offset - 4 });
  }
  const stray = firstNonFinite(coordinates);
  if (stray >= 0 && stray < count * 2)
    warnOfNonFinite(line, `line ${name} has a point at ${coordinates[stray]}.`, line.base + stray * 4);
  return line.list(Math.min(count, MOST_LINE_POINTS), (index) => [coordinates[index * 2], coordinates[index * 2 + 1]]);
}

function readBotData(reader: Reader): BotData {
  const { body } = findChunk(reader, MASHED_CHUNK.AI);
  const data = {
    cells: body.i16s(GRID_SIDE * GRID_SIDE, 'tile of each cell'),
    tiles: body.copy(TILE_COUNT * TILE_SIZE, 'tiles'),
    highestTile: body.i32('highest tile'),
    lines: LINE_NAMES.map((name) => readLine(body, name)),
  };
  body.skipRest('leftover run-time state');
  return data;
}

function toTables({ cells, tiles, highestTile, lines }: BotData): Tables {
  const cellRows: Cell[][] = [];
  cells.forEach((tile, at) => {
    const [row, column] = [Math.floor(at / GRID_SIDE), at % GRID_SIDE];
    if (isTile(tile)) cellRows.push([row, column, fromSample(column * TILE_SIDE), fromSample(row * TILE_SIDE), tile]);
  });
  const usedTiles = [...new Set(cells.filter(isTile))].sort((a, b) => a - b);
  return tablesOf(
    {
      name: 'Points',
      columns: [textColumn('Line'), ...numberColumns('Point', 'X', 'Z')],
      rows: lines.flatMap((points, line) => points.map((point, index) => [LINE_NAMES[line], index, ...point])),
      note: 'The routes that bots follow, in world units.',
    },
    {
      name: 'Lines',
      columns: [textColumn('Line'), { name: 'Points' }, textColumn('Use')],
      rows: lines.map(({ length }, line) => [
        LINE_NAMES[line],
        length,
        length < LEAST_LINE_POINTS ? `falls back on ${LINE_NAMES[0]}` : 'followed',
      ]),
    },
    {
      name: 'Cells',
      columns: numberColumns('Row', 'Column', 'X', 'Z', 'Tile'),
      rows: cellRows,
      note: 'The cells of the danger map that have a tile. A cell is 2 units square, from X and Z upward.',
    },
    {
      name: 'Tiles',
      columns: [{ name: 'Tile' }, textColumn('Bytes')],
      rows: usedTiles.map((tile) => [tile, tileText(tileBytes(tiles, tile))]),
      note: `Eight bytes along Z for each step in X: ff is free, 00 and 03 block bots, 02 slows them, and they ignore 01. The highest tile in use is stored as ${highestTile}.`,
    },
  );
}

/** A copy of the file with this data in it. The leftover state, and the junk after each line's last point, are kept. */
export function putBotData(file: Bytes, { cells, tiles, highestTile, lines }: BotData): Bytes {
  const before = readBotData(readerOf(file));
  const copy = file.slice();
  const map = new Writer().bytes(cells, tiles).u32(highestTile).finish();
  const start = findChunk(readerOf(file), MASHED_CHUNK.AI).body.offset;
  copy.set(map, start);
  for (const [line, points] of lines.entries()) {
    if (points.length > MOST_LINE_POINTS) throw new RangeError(`A line has room for ${MOST_LINE_POINTS} points.`);
    const at = start + map.length + line * LINE_SIZE;
    copy.set(new Writer().f32(...points.flat()).finish(), at);
    if (points.length !== before.lines[line].length)
      copy.set(new Writer().u32(points.length).finish(), at + LINE_SIZE - 4);
  }
  return copy;
}

export function writeBotData({ cells, tiles, highestTile, lines }: BotData): Bytes {
  const body = new Writer().bytes(cells, tiles).u32(highestTile);
  for (const points of lines)
    body
      .f32(...points.flat())
      .zeros((MOST_LINE_POINTS - points.length) * 8)
      .u32(points.length);
  return writeChunk(MASHED_CHUNK.AI, [body.zeros(LEFTOVER_SIZE)]);
}

export const ai: Format = {
  id: 'ai',
  label: 'Bot routes and danger map',
  kind: 'table',
  names: /\.ai$/i,
  hasGenericNames: true,
  hasSignature: ({ word }) => word(0) === MASHED_CHUNK.AI,
  editor: 'bots',
  read: whole((reader) => {
    const data = readBotData(reader);
    return { ...toTables(data), plot: { kind: 'bots', data } };
  }),
  rewrite(bytes, contents) {
    const plot = assetOf(contents, 'tables')?.plot;
    return plot?.kind === 'bots' ? putBotData(bytes, plot.data) : bytes;
  },
};
