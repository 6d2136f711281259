import {
  type BotData,
  cellBytes,
  dangerAt,
  GRID_SIDE,
  isTile,
  MAP_SIDE,
  MOST_LINE_POINTS,
  type Point,
  TILE_COUNT,
  TILE_SIDE,
  tileBytes,
} from './bot-data';
import { squaredDistanceToSegment } from './track';

/** Inserts `point` into the nearest segment of a closed line. Returns the new points and its index among them. */
export function withPointInserted(points: Point[], point: Point): { points: Point[]; index: number } {
  const distances = points.map((from, at) =>
    squaredDistanceToSegment(...point, ...from, ...points[(at + 1) % points.length]),
  );
  const index = points.length < 3 ? points.length : distances.indexOf(Math.min(...distances)) + 1;
  return { points: points.toSpliced(index, 0, point), index };
}

/** Further out than any track, and near enough for a float to keep its precision. */
const FURTHEST = 100_000;

/** Why a line cannot have these points, if it cannot. */
export function lineFault(points: Point[]): string | undefined {
  if (points.length > MOST_LINE_POINTS) return `A line has room for ${MOST_LINE_POINTS} points.`;
  return points.flat().every((coordinate) => Math.abs(coordinate) <= FURTHEST)
    ? undefined
    : `X and Z must be from -${FURTHEST} to ${FURTHEST}.`;
}

/** Returns a copy in which these samples of the danger map have `value`. */
export function withDanger(data: BotData, samples: Point[], value: number): BotData {
  const painted = new Map<number, Uint8Array>();
  for (const [x, z] of samples) {
    if (Math.min(x, z) < 0 || Math.max(x, z) >= MAP_SIDE || dangerAt(data, x, z) === value) continue;
    const cell = (z >> 3) * GRID_SIDE + (x >> 3);
    const bytes = painted.get(cell) ?? cellBytes(data, cell).slice();
    bytes[(x & 7) * TILE_SIDE + (z & 7)] = value;
    painted.set(cell, bytes);
  }
  return withCells(data, painted);
}

/**
 * Returns a copy in which these cells have these samples. Cells can share a tile, so a changed cell gets an equal tile
 * if there is one, and otherwise a tile of its own.
 */
export function withCells(data: BotData, painted: Map<number, Uint8Array>): BotData {
  const [cells, tiles] = [data.cells.slice(), data.tiles.slice()];
  let { highestTile } = data;
  const used = new Set(cells.filter((tile, cell) => isTile(tile) && !painted.has(cell)));
  const byBytes = new Map(Array.from(used, (tile) => [tileBytes(tiles, tile).join(), tile]));
  const spare = Array.from({ length: TILE_COUNT - 1 }, (_, index) => index + 1);
  for (const [cell, bytes] of painted) {
    const tile =
      byBytes.get(bytes.join()) ??
      [cells[cell], ...spare].find((candidate) => isTile(candidate) && !used.has(candidate));
    if (tile === undefined)
      throw new RangeError(
        `All ${TILE_COUNT - 1} tiles of the danger map are in use. Painting whole cells alike frees some.`,
      );
    tileBytes(tiles, tile).set(bytes);
    cells[cell] = tile;
    used.add(tile);
    byBytes.set(bytes.join(), tile);
    highestTile = Math.max(highestTile, tile);
  }
  return { ...data, cells, tiles, highestTile };
}
