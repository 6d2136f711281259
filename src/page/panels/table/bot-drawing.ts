import {
  type BotData,
  cellOrigin,
  DANGERS,
  dangerAt,
  dangerKind,
  fromSample,
  lineColour,
  MAP_SIDE,
  type Point,
  SAMPLES_PER_UNIT,
  TILE_SIDE,
  TILE_SIZE,
  usedCells,
} from '../../../games/mashed/assets/bot-data';
import type { Gate } from '../../../games/mashed/assets/track';
import { stroke } from './ground-plan';

const CELL_UNITS = TILE_SIDE / SAMPLES_PER_UNIT;
const DANGER_PIXELS = DANGERS.map(({ colour }) => [
  ...[1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)),
  150,
]);

export const cellCentre = (cell: number): Point => [
  fromSample(cellOrigin(cell)[0] - 0.5) + CELL_UNITS / 2,
  fromSample(cellOrigin(cell)[1] - 0.5) + CELL_UNITS / 2,
];

/** Draws the danger map with one pixel for each sample. */
export function dangerPicture(data: BotData): OffscreenCanvas {
  const image = new ImageData(MAP_SIDE, MAP_SIDE);
  for (const [left, top] of usedCells(data).map(cellOrigin)) {
    for (let at = 0; at < TILE_SIZE; at++) {
      const kind = dangerKind(dangerAt(data, left + (at & 7), top + (at >> 3)));
      if (kind >= 0) image.data.set(DANGER_PIXELS[kind], ((top + (at >> 3)) * MAP_SIDE + left + (at & 7)) * 4);
    }
  }
  const canvas = new OffscreenCanvas(MAP_SIDE, MAP_SIDE);
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}

/** `chosen` is the index of the line to highlight, or -1 for none. */
export function drawBots(
  context: CanvasRenderingContext2D,
  pixel: number,
  { lines }: BotData,
  danger: OffscreenCanvas,
  gates: Gate[],
  chosen: number,
): void {
  for (const { ends } of gates)
    stroke(
      context,
      ends.map(([x, , z]) => [x, z]),
      '#88888866',
      pixel,
      false,
    );
  context.imageSmoothingEnabled = false;
  context.drawImage(
    danger,
    fromSample(-0.5),
    fromSample(-0.5),
    MAP_SIDE / SAMPLES_PER_UNIT,
    MAP_SIDE / SAMPLES_PER_UNIT,
  );
  lines.forEach((points, line) => {
    context.globalAlpha = chosen < 0 || line === chosen ? 1 : 0.2;
    stroke(context, points, lineColour(line), pixel * (line === chosen ? 2 : 1.2));
    context.fillStyle = lineColour(line);
    const size = pixel * (line === chosen ? 7 : 3);
    for (const [x, z] of points) context.fillRect(x - size / 2, z - size / 2, size, size);
  });
  context.globalAlpha = 1;
}
