import type { Floats, Vector } from '../../../core/assets/model';
import type { Path } from '../../../core/assets/motion';
import type { RgbaLevel } from '../../../core/assets/pictures';
import type { Environment, Presence } from '../../../core/assets/scene';
import type { Props } from './props';

/** Scenery that changes during a race, such as a hut that becomes a wreck. A race starts at the first step. */
export interface Sequence {
  name: string;
  steps: string[];
}

/** Calls of a course script that the panel lists under one reason. */
export interface CallGroup {
  reason: string;
  calls: { label: string; line: number }[];
}

/** What the track panel needs from a course script, besides the scene that it builds. */
export interface Track extends Environment {
  kind: 'track';
  id?: number;
  sequences: Sequence[];
  props: Props;
  /** Every call of the script that neither the scene nor a layer shows. */
  notDrawn: CallGroup[];
  /** Calls that the scene shows, although the game may not. */
  unconfirmed: CallGroup[];
}

/** One of the numbered, upright quads across the road, by which the game measures progress round a lap. */
export interface Gate {
  number: number;
  /** The two ends of its bottom edge. */
  ends: [Vector, Vector];
  centre: Vector;
  height: number;
  /** The horizontal direction to the next gate. */
  forward: Vector;
}

/** A place in the library, as a URL gives it. */
export interface Link {
  path: string;
  view?: string;
  item?: string;
}

export interface LayerItem {
  title: string;
  colour: string;
  /** Opens the file that stores it, with it selected. */
  link: Link;
  /** What its title does not say. */
  facts?: Record<string, string | Link>;
  /** Line segments, as two points each. */
  lines?: Floats;
  /** Triangles, as three points each. */
  triangles?: Floats;
  /** For each line or triangle, a row number to add to the link's item. */
  rows?: number[];
  presence?: Presence;
  /** A label or an icon that is drawn flat on the screen, at a point of the track. */
  pin?: { at: Vector; text: string; icon?: RgbaLevel };
}

/** Data that the game does not show, such as gates or bot lines, to be drawn over a track. */
export interface Layer {
  name: string;
  group: 'Race' | 'Bots' | 'Physics' | 'Scenery';
  /** What each colour means. */
  legend: Record<string, string>;
  note?: string;
  items: LayerItem[];
}

export interface TrackGhost {
  name: string;
  keys: Path;
}

export interface TrackData {
  layers: Layer[];
  gates: Gate[];
  /** The direction in which the game's camera looks at each gate. */
  views: Vector[];
  ghosts: TrackGhost[];
}

export const placeText = (point: Vector): string =>
  point.map((value, axis) => `${'xyz'[axis]} ${value.toFixed(2)}`).join(', ');

export function nearestGate(gates: Gate[], x: number, z: number): Gate | undefined {
  let [nearest, least]: [Gate | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
  for (const gate of gates) {
    const squared = squaredDistanceToGate(gate, x, z);
    if (squared < least) [nearest, least] = [gate, squared];
  }
  return nearest;
}

/** The squared distance from a point to a gate's bottom edge, as seen from above. */
export const squaredDistanceToGate = ({ ends: [from, to] }: Gate, x: number, z: number): number =>
  squaredDistanceToSegment(x, z, from[0], from[2], to[0], to[2]);

export function squaredDistanceToSegment(
  x: number,
  y: number,
  fromX: number,
  fromY: number,
  toX: number,
  toY: number,
): number {
  const across = toX - fromX;
  const down = toY - fromY;
  const share = Math.max(
    0,
    Math.min(1, ((x - fromX) * across + (y - fromY) * down) / (across * across + down * down) || 0),
  );
  return (fromX + across * share - x) ** 2 + (fromY + down * share - y) ** 2;
}
