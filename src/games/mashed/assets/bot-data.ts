import type { Bytes } from '../../../core/assets/address';

export const GRID_SIDE = 128;
export const TILE_SIDE = 8;
export const TILE_SIZE = TILE_SIDE * TILE_SIDE;
export const TILE_COUNT = 512;
export const MOST_LINE_POINTS = 64;
/** The game ignores a line with fewer points, and its bots follow the first race line instead. */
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

/** A view of one tile within `tiles`. */
export const tileBytes = (tiles: Bytes, tile: number): Bytes =>
  tiles.subarray(tile * TILE_SIZE, (tile + 1) * TILE_SIZE);

const FREE_TILE = new Uint8Array(TILE_SIZE).fill(FREE);

/** A cell's samples, which are all free if it has no tile. Other cells share them, so copy them before changing any. */
export const cellBytes = ({ cells, tiles }: BotData, cell: number): Bytes =>
  isTile(cells[cell]) ? tileBytes(tiles, cells[cell]) : FREE_TILE;

export const tileText = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(' ');

export const TILE_TEXT_RULE = `It must be ${TILE_SIZE} bytes of two hex digits each, such as “ff 00 02 …”.`;

export function tileFromText(text: string): Bytes | undefined {
  const digits = text.replace(/\s/g, '');
  if (digits.length !== TILE_SIZE * 2 || /[^\da-f]/i.test(digits)) return undefined;
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** The danger map has four samples for each world unit, and the world's origin is at sample 496. */
export const SAMPLES_PER_UNIT = 4;
const GRID_ORIGIN = 496;
export const MAP_SIDE = GRID_SIDE * TILE_SIDE;

/** The game rounds halves away from zero. */
export const toSample = (coordinate: number): number =>
  Math.sign(coordinate) * Math.round(Math.abs(coordinate) * SAMPLES_PER_UNIT) + GRID_ORIGIN;
export const fromSample = (sample: number): number => (sample - GRID_ORIGIN) / SAMPLES_PER_UNIT;
/**
 * The index of a sample's byte in `tiles`, if its cell has a tile. The grid is stored in rows of X, and a tile in rows
 * of Z.
 */
function tileByteAt({ cells }: BotData, sampleX: number, sampleZ: number): number | undefined {
  const isOnMap = sampleX >= 0 && sampleZ >= 0 && sampleX < MAP_SIDE && sampleZ < MAP_SIDE;
  const tile = isOnMap ? cells[(sampleZ >> 3) * GRID_SIDE + (sampleX >> 3)] : 0;
  return isTile(tile) ? tile * TILE_SIZE + (sampleX & 7) * TILE_SIDE + (sampleZ & 7) : undefined;
}

export const dangerAt = (data: BotData, sampleX: number, sampleZ: number): number =>
  data.tiles[tileByteAt(data, sampleX, sampleZ) ?? -1] ?? FREE;

export const DANGERS = [
  { label: 'blocks bots (0 and 3)', colour: '#e5484d' },
  { label: 'slows bots (2)', colour: '#f5b12e' },
  { label: 'ignored by bots (1 and others)', colour: '#9d7bf0' },
];

/** Which of `DANGERS` a byte is, or -1 if it is free. */
export const dangerKind = (byte: number): number =>
  byte === FREE ? -1 : byte === 0 || byte === 3 ? 0 : byte === 2 ? 1 : 2;

export const lineColour = (line: number): string =>
  `hsl(${[205, 135, 290, 55][Math.floor(line / 3)]}, 85%, ${[58, 74, 42][line % 3]}%)`;

/** The cells that have a tile, in the order of the Cells table. */
export const usedCells = ({ cells }: BotData): number[] => [...cells.keys()].filter((cell) => isTile(cells[cell]));

/** The coordinates of a cell's first sample. */
export const cellOrigin = (cell: number): Point => [
  (cell % GRID_SIDE) * TILE_SIDE,
  Math.floor(cell / GRID_SIDE) * TILE_SIDE,
];
