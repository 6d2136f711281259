import type { Bytes } from '../../../core/assets/address';
import {
  type BotData,
  FREE,
  fromSample,
  GRID_SIDE,
  LINE_NAMES,
  type Point,
  TILE_COUNT,
  TILE_SIDE,
  TILE_SIZE,
} from '../assets/bot-data';
import { writeBotData } from '../formats/ai';
import { writeLed } from '../formats/led';
import { writeGhosts } from '../formats/rep';
import { GATE_COUNT, HALF_WIDTH, headingAt, nearestRoad, roadPoint } from './circuit';
import { range } from './noise';

export const COURSE_ID = 40;

/** How far the racing line is from the middle of the road. It leans toward the inside of each bend. */
const racingLine = (lap: number): number => 1.2 * Math.cos(6 * Math.PI * lap + 0.6);

function dangerMap(): Omit<BotData, 'lines'> {
  const map = {
    cells: new Int16Array(GRID_SIDE * GRID_SIDE),
    tiles: new Uint8Array(TILE_COUNT * TILE_SIZE).fill(FREE),
    highestTile: 0,
  };
  for (let cell = 0; cell < map.cells.length; cell++) {
    const [left, top] = [(cell % GRID_SIDE) * TILE_SIDE, Math.floor(cell / GRID_SIDE) * TILE_SIDE];
    const fromRoad = (x: number, z: number): number =>
      nearestRoad(fromSample(left + x), fromSample(top + z)).distance - HALF_WIDTH;
    if (Math.max(Math.abs(fromSample(left)), Math.abs(fromSample(top))) > 44 || Math.abs(fromRoad(4, 4) - 0.8) > 1.6)
      continue;
    const tile = range(TILE_SIZE, (at) => fromRoad(at >> 3, at & 7)).map((gap) =>
      gap > 0.1 && gap < 0.6 ? 2 : gap >= 0.6 && gap < 1.3 ? 0 : FREE,
    );
    map.cells[cell] = ++map.highestTile;
    map.tiles.set(tile, map.highestTile * TILE_SIZE);
  }
  return map;
}

export function botFile(): Bytes {
  const lines = LINE_NAMES.map((_, line) =>
    range(line < 9 ? 60 : 0, (step): Point => {
      const [x, , z] = roadPoint(
        step / 60,
        racingLine(step / 60) * [1, 0.3, -0.6][Math.floor(line / 3)] + ((line % 3) - 1) * 0.45,
      );
      return [x, z];
    }),
  );
  return writeBotData({ ...dangerMap(), lines });
}

export const cameraFile = (): Bytes =>
  writeLed(
    range(GATE_COUNT, (gate) =>
      gate % 12 < 8
        ? [15 + (gate % 12) * 3, Math.round((headingAt(gate / GATE_COUNT) * 180) / Math.PI + 360) % 360, 3]
        : [-1, -1, -1],
    ),
  );

export function ghostFile(): Bytes {
  const laps = range(210, (frame) => frame / 210 + 0.008 * Math.sin((frame / 210) * 6 * Math.PI));
  const rotations = laps.flatMap((lap) => [0, Math.sin(headingAt(lap) / 2), 0, Math.cos(headingAt(lap) / 2)]);
  return writeGhosts([
    {
      track: COURSE_ID,
      framesPerSecond: 7.5,
      rotations: Float32Array.from(rotations),
      positions: Float32Array.from(laps.flatMap((lap) => roadPoint(lap, racingLine(lap)))),
    },
  ]);
}
