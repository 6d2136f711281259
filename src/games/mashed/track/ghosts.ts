import { subtract } from '../../../core/assets/geometry';
import { joined } from '../../../core/assets/line-shapes';
import { type Ghost, ghostPath } from '../assets/ghost';
import {
  type Gate,
  type Layer,
  type LayerItem,
  nearestGate,
  squaredDistanceToGate,
  type TrackGhost,
} from '../assets/track';
import type { CourseScript } from './course-script';

const COLOUR = '#ffffff';
const MOST_FILES = 8;
const LEAST_SHARE_ON_ROAD = 0.9;

/**
 * Whether a lap was driven on this road: nearly all its frames lie between gates, and it passes at least a quarter of
 * them.
 */
export function followsGates({ positions }: Ghost, gates: Gate[]): boolean {
  const passed = new Set<Gate>();
  let onRoad = 0;
  for (let at = 0; at < positions.length; at += 3) {
    const gate = nearestGate(gates, positions[at], positions[at + 2]);
    if (!gate) return false;
    const index = gates.indexOf(gate);
    const gap = Math.max(
      ...[index - 1, index + 1].map((other) =>
        Math.hypot(...subtract(gates.at(other % gates.length)?.centre ?? gate.centre, gate.centre)),
      ),
    );
    if (squaredDistanceToGate(gate, positions[at], positions[at + 2]) > (gap * 0.75) ** 2) continue;
    onRoad++;
    passed.add(gate);
  }
  return onRoad >= (positions.length / 3) * LEAST_SHARE_ON_ROAD && passed.size >= gates.length / 4 && onRoad > 0;
}

/** The recorded laps that have this track's course id and follow its road. */
export async function findGhosts(script: CourseScript, gates: Gate[]): Promise<{ ghosts: TrackGhost[]; layer: Layer }> {
  const ghosts: TrackGhost[] = [];
  const items: LayerItem[] = [];
  for (const file of await script.loader.lookup.search(script.file.path, /\.rep$|\/gamesave\.bin$/i, {
    most: MOST_FILES,
  })) {
    const plot = (await script.loader.asset(file, 'tables'))?.plot;
    let firstRow = 0;
    for (const [lap, ghost] of (plot?.kind === 'ghosts' ? plot.ghosts : []).entries()) {
      const keys = ghostPath(ghost);
      const hasCourseId = ghost.track === script.id || script.id === undefined;
      if (hasCourseId && followsGates(ghost, gates)) {
        const name = `${file.path.split('/').slice(-2).join('/')}, lap ${lap}`;
        const lines = Float32Array.from(joined(ghost.positions), (value, at) => value + (at % 3 === 1 ? 0.1 : 0));
        ghosts.push({ name, keys });
        items.push({
          title: `Ghost: ${name}`,
          colour: COLOUR,
          link: { path: file.path, item: 'Frames:' },
          lines,
          rows: keys.times.map((_, frame) => firstRow + frame),
        });
      }
      firstRow += keys.times.length;
    }
  }
  return { ghosts, layer: { name: 'Ghost lap', group: 'Race', legend: { [COLOUR]: 'recorded path' }, items } };
}
