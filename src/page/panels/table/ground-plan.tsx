import { type ReactNode, useState } from 'react';
import type { Point } from '../../../games/mashed/assets/bot-data';
import { PanZoom, type Spot, type Zoom } from '../common/pan-zoom';

const MARGIN = 6;
const REACH_PIXELS = 10;

interface GroundPlanProps {
  label: string;
  /** The first view is fitted to these points. */
  points: Point[];
  /** Draws in world units. `pixel` is the length of one screen pixel in those units. */
  draw: (context: CanvasRenderingContext2D, pixel: number) => void;
  /** `reach` is how near something must be to count as under the pointer. */
  onHover: (point: Point | undefined, reach: number) => void;
  onPress?: (point: Point, reach: number) => ((point: Point, isDone: boolean) => void) | undefined;
}

export function nearestPoint(points: Point[], [x, z]: Point, reach: number): number | undefined {
  const distances = points.map((point) => Math.hypot(point[0] - x, point[1] - z));
  const nearest = distances.reduce((best, distance, index) => (distance < distances[best] ? index : best), 0);
  return distances[nearest] <= reach ? nearest : undefined;
}

export function stroke(
  context: CanvasRenderingContext2D,
  points: Point[],
  colour: string,
  width: number,
  isClosed = true,
): void {
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineJoin: 'round' });
  context.beginPath();
  for (const [x, z] of points) context.lineTo(x, z);
  if (isClosed) context.closePath();
  context.stroke();
}

export function ringAround(context: CanvasRenderingContext2D, [x, z]: Point, colour: string, pixel: number): void {
  Object.assign(context, { strokeStyle: colour, lineWidth: 2 * pixel });
  context.beginPath();
  context.arc(x, z, 7 * pixel, 0, 2 * Math.PI);
  context.stroke();
}

function extentOf(points: Point[], axis: number): [start: number, length: number] {
  const values = points
    .map((point) => point[axis])
    .filter((value) => Math.abs(value) < 1e4)
    .sort((a, b) => a - b);
  const [low = -50, high = 50] = [values.at(0), values.at(-1)];
  return [low - MARGIN, high - low + 2 * MARGIN];
}

/** The world from above: X to the right and Z downward, as the 3D view's Top shows it. */
export function GroundPlan({ label, points, draw, onHover, onPress }: GroundPlanProps): ReactNode {
  const [[[left, width], [top, height]]] = useState(() => [extentOf(points, 0), extentOf(points, 1)]);
  const [zoom, setZoom] = useState<Zoom>();
  const inWorld = ([x, y]: Spot): Point => [x + left, y + top];
  return (
    <PanZoom
      label={label}
      content={{ width, height }}
      zoom={zoom}
      onZoom={setZoom}
      draw={(context, { x, y, scale }) => {
        context.transform(scale, 0, 0, scale, x - left * scale, y - top * scale);
        draw(context, 1 / scale);
      }}
      onHover={(spot, scale) => onHover(spot && inWorld(spot), REACH_PIXELS / scale)}
      onPress={(spot, scale) => {
        const follow = onPress?.(inWorld(spot), REACH_PIXELS / scale);
        return follow && ((next, isDone) => follow(inWorld(next), isDone));
      }}
    />
  );
}
