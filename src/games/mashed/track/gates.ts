import { add, cross, mix, normalise, subtract, vectorAt } from '../../../core/assets/geometry';
import { joined, moved, viewCone } from '../../../core/assets/line-shapes';
import type { Mesh, Vector } from '../../../core/assets/model';
import { meshesOf } from '../../../core/assets/model';
import { modelItem } from '../../../core/assets/model-item';
import type { Cell } from '../../../core/assets/tables';
import { type Gate, type Layer, type LayerItem, placeText } from '../assets/track';
import type { CourseScript } from './course-script';

const COLOURS = {
  gate: '#d9dee8',
  lap: '#ff5c5c',
  split: '#ffd23f',
  safe: '#4fd67a',
  set: '#ff9d4d',
  unset: '#9aa3b2',
};
const UP: Vector = [0, 1, 0];
/** How far the camera looks down at a gate for which the LED file sets no angles. */
const DEFAULT_TILT = (25 * Math.PI) / 180;

const distanceFromAbove = (a: Vector, b: Vector): number => Math.hypot(a[0] - b[0], a[2] - b[2]);
const farthestFrom = (origin: Vector, points: Vector[]): Vector =>
  points.reduce((far, point) => (distanceFromAbove(origin, point) > distanceFromAbove(origin, far) ? point : far));

/** Each gate is an upright quad, whose material's red byte is the gate's number. */
function gatesIn({ parts, materials, indices, positions }: Mesh): Gate[] {
  const corners = new Map<number, Vector[]>();
  for (const { material, start, count } of parts) {
    const [number] = materials[material].colour;
    corners.set(
      number,
      (corners.get(number) ?? []).concat(
        Array.from(indices.subarray(start, start + count), (vertex) => vectorAt(positions, vertex * 3)),
      ),
    );
  }
  const gates = [...corners]
    .sort(([a], [b]) => a - b)
    .map(([number, points]) => {
      const first = farthestFrom(points[0], points);
      const second = farthestFrom(first, points);
      const heightsAt = (end: Vector): number[] =>
        points
          .filter((point) => distanceFromAbove(point, end) < distanceFromAbove(first, second) / 4 + 1e-6)
          .map(([, y]) => y)
          .sort((a, b) => a - b);
      const foot = (end: Vector): Vector => [end[0], heightsAt(end)[0], end[2]];
      const ends: Gate['ends'] = [foot(first), foot(second)];
      return { number, ends, centre: mix(...ends, 0.5), height: (heightsAt(first).at(-1) ?? 0) - ends[0][1] };
    });
  return gates.map((gate, index) => {
    const [x, , z] = subtract(gates[(index + 1) % gates.length].centre, gate.centre);
    return { ...gate, forward: normalise([x, 0, z]) };
  });
}

export async function readGates(script: CourseScript): Promise<Gate[]> {
  const model = await script.modelOf(script.last('AI_Bsp_Filename'));
  return model ? meshesOf(model).flatMap(gatesIn) : [];
}

/** Outlines each gate. A stored quad may reach below the road, so `onGround` moves its foot up to the surface. */
export async function gateLayer(
  script: CourseScript,
  gates: Gate[],
  onGround: (point: Vector) => Vector,
): Promise<Layer> {
  const laps = (await script.beside('LAPDATA.LUA')) ?? script;
  const marksOf = (gate: number) => [
    ...laps
      .all('Lap_Line')
      .filter(({ values }) => values[0] === gate)
      .map(({ line }) => ({ line, text: 'lap line', colour: COLOURS.lap })),
    ...laps
      .all('Split_Sector')
      .filter(({ values }) => values[1] === gate)
      .map(({ line, values }) => ({ line, text: `split ${values[0]}`, colour: COLOURS.split })),
    ...laps
      .all('Safe_Start_Lines')
      .filter(({ values }) => gate >= Number(values[0]) && gate <= Number(values[1]))
      .map(({ line }) => ({ line, text: 'safe start', colour: COLOURS.safe })),
  ];
  const call = script.last('AI_Bsp_Filename');
  const itemOfGate = new Map(
    (await script.modelOf(call))?.nodes.flatMap(({ mesh }, node) =>
      (mesh?.parts ?? [])
        .filter(({ count }) => count > 0)
        .map(({ material }) => [mesh?.materials[material].colour[0], modelItem(node, material)] as const),
    ),
  );
  const items = gates.map(({ number, ends, centre, height }): LayerItem => {
    const marks = marksOf(number);
    const mark = marks.at(0);
    const [left, right] = ends.map(onGround);
    const top = (end: Vector): Vector => add(end, UP, height);
    return {
      title: [`Gate ${number}`, ...new Set(marks.map(({ text }) => text))].join(', '),
      colour: mark?.colour ?? COLOURS.gate,
      link: { path: script.fileOf(call)?.path ?? '', item: itemOfGate.get(number) },
      facts: {
        Centre: placeText(centre),
        Width: distanceFromAbove(...ends).toFixed(2),
        Height: height.toFixed(2),
        ...Object.fromEntries(
          marks.map(({ text, line }) => [
            text[0].toUpperCase() + text.slice(1),
            { path: laps.file.path, view: 'text', item: String(line) },
          ]),
        ),
      },
      lines: Float32Array.from(joined([left, onGround(centre), right, top(ends[1]), top(ends[0])].flat(), true)),
      pin: { at: top(centre), text: String(number) },
    };
  });
  return {
    name: 'Gates',
    group: 'Race',
    legend: {
      [COLOURS.gate]: 'gate',
      [COLOURS.lap]: 'lap line',
      [COLOURS.split]: 'split',
      [COLOURS.safe]: 'safe start',
    },
    items,
  };
}

const isSet = (row: Cell[] | undefined): boolean => row !== undefined && row[1] !== -1 && row[2] !== -1;

/**
 * The camera's direction at a gate, from its row of the LED file. If the row is unset, it looks along the road and
 * down.
 */
export function viewAt({ forward }: Gate, row: Cell[] | undefined): Vector {
  if (!row || !isSet(row)) return add(add([0, 0, 0], forward, Math.cos(DEFAULT_TILT)), UP, -Math.sin(DEFAULT_TILT));
  const [elevation, azimuth] = [row[1], row[2]].map((degrees) => (Number(degrees) * Math.PI) / 180);
  return [Math.cos(elevation) * Math.sin(azimuth), -Math.sin(elevation), Math.cos(elevation) * Math.cos(azimuth)];
}

export function cameraLayer(path: string, rows: Cell[][], gates: Gate[], onGround: (point: Vector) => Vector): Layer {
  const items = gates.map((gate): LayerItem => {
    const [row, target] = [rows[gate.number], onGround(gate.centre)];
    const view = viewAt(gate, row);
    const eye = add(target, view, -3);
    const right = normalise([view[2], 0, -view[0]]);
    return {
      title: `Camera at gate ${gate.number}${isSet(row) ? `: elevation ${row[1]}°, azimuth ${row[2]}°` : ', unset'}`,
      colour: isSet(row) ? COLOURS.set : COLOURS.unset,
      link: { path, item: String(gate.number) },
      lines: Float32Array.from([
        ...eye,
        ...target,
        ...moved(viewCone(0.7), [...right, 0, ...cross(view, right), 0, ...view, 0, ...eye, 1]),
      ]),
    };
  });
  return {
    name: 'Camera directions',
    group: 'Race',
    legend: { [COLOURS.set]: 'set in the LED file', [COLOURS.unset]: 'not set: looks along the road' },
    items,
  };
}
