import { mix } from '../../../core/assets/geometry';
import type { Vector } from '../../../core/assets/model';
import {
  type BotData,
  cellOrigin,
  DANGERS,
  dangerAt,
  dangerKind,
  fromSample,
  LEAST_LINE_POINTS,
  LINE_NAMES,
  lineColour,
  type Point,
  TILE_SIDE,
  toSample,
  usedCells,
} from '../assets/bot-data';
import type { Layer } from '../assets/track';

type Ground = (x: number, z: number) => Vector;

const BLOCKED_COLOUR = '#ff2d55';
/** A line is drawn in pieces of this length, so that it follows the ground. It is the danger map's own spacing. */
const STEP = 0.25;
const MOST_STEPS = 400;

function lineLayer(data: BotData, path: string, line: number, ground: Ground): Layer {
  const isFallback = data.lines[line].length < LEAST_LINE_POINTS;
  const followed = isFallback ? 0 : line;
  const points = data.lines[followed];
  const firstRow = data.lines.slice(0, followed).flat().length;
  const [clear, blocked] = [0, 1].map(() => ({ ends: [] as number[], rows: [] as number[] }));
  for (const [index, [x, z]] of points.entries()) {
    const [toX, toZ]: Point = points[(index + 1) % points.length];
    const steps = Math.min(MOST_STEPS, Math.ceil(Math.hypot(toX - x, toZ - z) / STEP));
    for (let step = 1, from = ground(x, z); step <= steps; step++) {
      const to = ground(x + ((toX - x) * step) / steps, z + ((toZ - z) * step) / steps);
      const stretch = dangerKind(dangerAt(data, toSample(to[0]), toSample(to[2]))) === 0 ? blocked : clear;
      stretch.ends.push(...from, ...to);
      stretch.rows.push(firstRow + index);
      from = to;
    }
  }
  const name = LINE_NAMES[line];
  const item = ({ ends, rows }: typeof clear, title: string, colour: string) => ({
    title,
    colour,
    link: { path, item: '' },
    lines: Float32Array.from(ends),
    rows,
  });
  return {
    name: isFallback ? `${name} (falls back)` : name,
    group: 'Bots',
    legend: {
      [lineColour(line)]: isFallback ? `unused: bots follow ${LINE_NAMES[0]}` : `${points.length} points`,
      ...(blocked.rows.length > 0 && { [BLOCKED_COLOUR]: 'crosses blocking cells' }),
    },
    items:
      points.length > 0
        ? [item(clear, name, lineColour(line)), item(blocked, `${name}, crossing blocking cells`, BLOCKED_COLOUR)]
        : [],
  };
}

function dangerLayer(data: BotData, path: string, ground: Ground): Layer {
  const kinds = DANGERS.map(() => ({ corners: [] as number[], rows: [] as number[] }));
  for (const [row, cell] of usedCells(data).entries()) {
    const [left, top] = cellOrigin(cell);
    // A sample lies in the middle of its square. To save time, the ground's height is found only at the cell's
    // corners.
    const [a, b, c, d] = [
      [0, 0],
      [1, 0],
      [0, 1],
      [1, 1],
    ].map(([x, z]) => ground(fromSample(left + x * TILE_SIDE - 0.5), fromSample(top + z * TILE_SIDE - 0.5)));
    const at = (x: number, z: number): Vector => mix(mix(a, b, x / TILE_SIDE), mix(c, d, x / TILE_SIDE), z / TILE_SIDE);
    for (let x = 0; x < TILE_SIDE; x++) {
      const kindAt = (z: number): number => dangerKind(dangerAt(data, left + x, top + z));
      for (let z = 0, start = 0; z < TILE_SIDE; z++) {
        if (z + 1 < TILE_SIDE && kindAt(z + 1) === kindAt(z)) continue;
        const kind = kinds[kindAt(z)] as (typeof kinds)[number] | undefined;
        kind?.corners.push(
          ...at(x, start),
          ...at(x, z + 1),
          ...at(x + 1, z + 1),
          ...at(x, start),
          ...at(x + 1, z + 1),
          ...at(x + 1, start),
        );
        kind?.rows.push(row, row);
        start = z + 1;
      }
    }
  }
  return {
    name: 'Danger map',
    group: 'Bots',
    legend: Object.fromEntries(DANGERS.map(({ colour, label }) => [colour, label])),
    items: kinds.map(({ corners, rows }, kind) => ({
      title: `Cell: ${DANGERS[kind].label}`,
      colour: DANGERS[kind].colour,
      link: { path, item: 'Cells:' },
      triangles: Float32Array.from(corners),
      rows,
    })),
  };
}

/** The layers of an AI file: its danger map, and each of the bots' lines. */
export const botLayers = (data: BotData, path: string, ground: Ground): Layer[] => [
  dangerLayer(data, path, ground),
  ...LINE_NAMES.map((_, line) => lineLayer(data, path, line, ground)),
];
