import type { Bytes } from './address';

export const GRID_SIDE = 128;
export const TILE_SIDE = 8;
export const TILE_SIZE = TILE_SIDE * TILE_SIDE;
export const TILE_COUNT = 512;
export const MOST_LINE_POINTS = 64;
/** A shorter line is unused: its bots fall back on the first race line. */
export const LEAST_LINE_POINTS = 4;
export const FREE = 0xff;

export const LINE_NAMES = ['Race', 'Inside', 'Slow', 'Cheat'].flatMap((kind) =>
  [1, 2, 3].map((variant) => `${kind} ${variant}`),
);

export type Point = [x: number, z: number];

/** An AI file: twelve routes, and a map of what bots avoid. */
export interface BotData {
  cells: Int16Array<ArrayBuffer>;
  tiles: Bytes;
  highestTile: number;
  lines: Point[][];
}

export const isTile = (value: number): boolean => value >= 1 && value < TILE_COUNT;

/** The danger map has four samples a world unit; sample 0 of the grid is at -496 of them. */
export const SAMPLES_PER_UNIT = 4;
const GRID_ORIGIN = 496;
export const MAP_SIDE = GRID_SIDE * TILE_SIDE;

export const toSample = (coordinate: number): number => Math.round(coordinate * SAMPLES_PER_UNIT) + GRID_ORIGIN;
export const fromSample = (sample: number): number => (sample - GRID_ORIGIN) / SAMPLES_PER_UNIT;
