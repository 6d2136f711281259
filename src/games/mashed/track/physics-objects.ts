import { normalise, positionOf, vectorAt } from '../../../core/assets/geometry';
import { boxEdges, joined, moved } from '../../../core/assets/line-shapes';
import type { Matrix, Model } from '../../../core/assets/model';
import { SHAPE_COLOUR } from '../assets/props';
import { type Call, filesNamedBy } from '../assets/script';
import type { Layer, LayerItem } from '../assets/track';
import type { CourseScript } from './course-script';
import { raceChangesOf } from './sequences';
import { slotOf } from './slots';
import { trackCodeOf } from './track-code';

/** The game multiplies each number of a shape by this, which gives a radius or half of a side. */
const SCALE = 0.1;
const SHAPES = new Set(['RWP_Object_Box', 'RWP_Object_Capsule', 'RWP_Object_Cylinder', 'RWP_Object_Sphere']);

export interface PhysicsObject {
  slot: number;
  call: Call;
  /** The call that gives the object its shape. The game does not load an object that has none. */
  shape?: Call;
}

export function physicsObjects(script: CourseScript): PhysicsObject[] {
  const shapes = new Map(script.calls.filter(({ name }) => SHAPES.has(name)).map((call) => [slotOf(call), call]));
  return Array.from(script.slots('RWP_Object'), ([slot, call]) => ({ slot, call, shape: shapes.get(slot) }));
}

/** The matrices of the frames that hang from the frame of the model's first atomic. */
function childFrames({ nodes }: Model): Matrix[] {
  const frame = nodes.find(({ mesh }) => mesh)?.parent;
  return nodes.filter(({ kind, parent }) => kind === 'frame' && parent === frame).map(({ matrix }) => matrix);
}

/** The matrices of an object's copies. If the call names no matrix list, they come from the frames of its model. */
export async function objectMatrices(script: CourseScript, call: Call): Promise<Matrix[]> {
  if (filesNamedBy(call).length > 1) return script.matricesOf(call);
  return childFrames((await script.modelOf(call)) ?? { nodes: [] });
}

function ring(radius: number, place: (a: number, b: number) => number[]): number[] {
  const angles = Array.from({ length: 16 }, (_, step) => (step * Math.PI) / 8);
  return joined(
    angles.flatMap((angle) => place(radius * Math.sin(angle), radius * Math.cos(angle))),
    true,
  );
}

/** A shape's outline, centred on the origin. A capsule and a cylinder lie along Z. */
export function shapeLines({ name, values }: Call): number[] {
  const [first = 0, second = 0, third = 0] = values.slice(1).map((value) => Number(value) * SCALE);
  if (name.endsWith('Box')) return boxEdges({ min: [-first, -second, -third], max: [first, second, third] });
  const [radius, half] = [first, name.endsWith('Sphere') ? 0 : second];
  const sides = [
    [radius, 0],
    [-radius, 0],
    [0, radius],
    [0, -radius],
  ].flatMap(([x, y]) => [x, y, -half, x, y, half]);
  const along = (z: number): number => z + Math.sign(z) * half;
  const caps = name.endsWith('Cylinder')
    ? []
    : [ring(radius, (x, z) => [x, 0, along(z)]), ring(radius, (y, z) => [0, y, along(z)])];
  return [sides, ...caps, ...[-half, half].map((z) => ring(radius, (x, y) => [x, y, z]))].flat();
}

const unscaled = (matrix: Matrix): Matrix => [
  ...[0, 4, 8].flatMap((at) => [...normalise(vectorAt(matrix, at)), 0]),
  ...positionOf(matrix),
  1,
];

export async function physicsLayer(script: CourseScript): Promise<Layer> {
  const { objects } = raceChangesOf(script, trackCodeOf(script));
  const items: LayerItem[] = [];
  for (const { slot, call, shape } of physicsObjects(script)) {
    if (!shape) continue;
    const lines = shapeLines(shape);
    items.push({
      title: `${call.values[1]}: ${shape.name}`,
      colour: SHAPE_COLOUR,
      link: { path: script.file.path, view: 'text', item: String(shape.line) },
      lines: Float32Array.from(
        (await objectMatrices(script, call)).flatMap((matrix) => moved(lines, unscaled(matrix))),
      ),
      presence: objects.get(slot),
    });
  }
  return {
    name: 'Physics shapes',
    group: 'Physics',
    legend: { [SHAPE_COLOUR]: 'shape' },
    note: 'Boxes are shown without the padding that RWP_Object_Properties adds.',
    items,
  };
}
