import {
  type BotData,
  dangerAt,
  FREE,
  GRID_SIDE,
  isTile,
  MAP_SIDE,
  type Point,
  TILE_COUNT,
  TILE_SIDE,
  TILE_SIZE,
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

/**
 * Returns a copy in which these samples of the danger map have `value`. Cells can share a tile, so a changed cell gets
 * an equal tile if there is one, and otherwise a tile of its own.
 */
export function withDanger(data: BotData, samples: Point[], value: number): BotData {
  const [cells, tiles] = [data.cells.slice(), data.tiles.slice()];
  const painted = new Map<number, Uint8Array>();
  const tileAt = (tile: number): Uint8Array => tiles.subarray(tile * TILE_SIZE, (tile + 1) * TILE_SIZE);
  for (const [x, z] of samples) {
    if (Math.min(x, z) < 0 || Math.max(x, z) >= MAP_SIDE || dangerAt(data, x, z) === value) continue;
    const cell = (z >> 3) * GRID_SIDE + (x >> 3);
    const bytes =
      painted.get(cell) ?? (isTile(cells[cell]) ? tileAt(cells[cell]).slice() : new Uint8Array(TILE_SIZE).fill(FREE));
    bytes[(x & 7) * TILE_SIDE + (z & 7)] = value;
    painted.set(cell, bytes);
  }

  let { highestTile } = data;
  const used = new Set(cells.filter((tile, cell) => isTile(tile) && !painted.has(cell)));
  const byBytes = new Map(Array.from(used, (tile) => [tileAt(tile).join(), tile]));
  const spare = Array.from({ length: TILE_COUNT - 1 }, (_, index) => index + 1);
  for (const [cell, bytes] of painted) {
    const tile =
      byBytes.get(bytes.join()) ??
      [cells[cell], ...spare].find((candidate) => isTile(candidate) && !used.has(candidate));
    if (tile === undefined)
      throw new RangeError(
        `All ${TILE_COUNT - 1} tiles of the danger map are in use. Painting whole cells alike frees some.`,
      );
    tileAt(tile).set(bytes);
    cells[cell] = tile;
    used.add(tile);
    byBytes.set(bytes.join(), tile);
    highestTile = Math.max(highestTile, tile);
  }
  return { ...data, cells, tiles, highestTile };
}
