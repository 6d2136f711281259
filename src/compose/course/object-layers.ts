import type { Layer, LayerItem } from '../../assets/course';
import { normalise, positionOf, vectorAt, worldMatrices } from '../../assets/geometry';
import { PICKUP_NAMES } from '../../assets/known-names';
import { boxEdges, crosses, joined, moved } from '../../assets/line-shapes';
import { type Matrix, type Mesh, partIdOf, type Vector } from '../../assets/model';
import { nearestLevel } from '../../assets/pictures';
import type { Call } from '../../assets/script';
import { fitWithin } from '../../formats/codecs/pixels';
import type { CourseScript } from './course-script';

const COLOURS = { pickup: '#ffd23f', shape: '#38d6e0', spline: '#ff9d4d', matrix: '#e77bff' };
const PHYSICS_SCALE = 5;
const ICON_SIZE = 48;

export function collisionLayer(meshes: Mesh[], path: string): Layer {
  const items = meshes.flatMap(({ parts, materials, indices, positions }) =>
    parts.map(({ material, start, count }): LayerItem => {
      const colour = materials[material].colour.slice(0, 3).join(', ');
      const triangles = new Float32Array(count * 3).map(
        (_, at) => positions[indices[start + Math.floor(at / 3)] * 3 + (at % 3)] + (at % 3 === 1 ? 0.04 : 0),
      );
      return { title: `Surface ${colour}`, colour: `rgb(${colour})`, link: { path }, triangles };
    }),
  );
  return {
    name: 'Collision surfaces',
    legend: Object.fromEntries(items.map(({ colour, title }) => [colour, title.toLowerCase()])),
    note: 'A colour names a surface.',
    items,
  };
}

type Pickup = Pick<LayerItem, 'link'> & { at: Vector; type: number; seconds: number };

async function pickupsOf(script: CourseScript): Promise<Pickup[]> {
  const [markers] = await script.loader.lookup.find(script.file.path, ['POWERUPS_GOLD.DFF']);
  const model = await script.modelOf(undefined, markers);
  if (markers && model) {
    const matrices = worldMatrices(model);
    return model.nodes.flatMap(({ mesh }, index) => {
      const id = mesh && partIdOf(mesh);
      return id === undefined
        ? []
        : { at: positionOf(matrices[index]), type: id & 255, seconds: id >> 8, link: { path: markers.path } };
    });
  }
  const list = await script.beside('POWERUPS_GOLD.LUA');
  const current = { at: [0, 0, 0] as Vector, type: 0, seconds: 0 };
  return (list?.calls ?? []).flatMap(({ name, values, line }) => {
    if (name === 'Set_Current_Position') current.at = vectorAt(values.map(Number), 0);
    else if (name === 'Set_Current_Type') current.type = Number(values[0]);
    else if (name === 'Set_Current_Respawn_Time') current.seconds = Number(values[0]);
    return list && name === 'Place_Powerup' ? { ...current, link: { path: list.file.path, item: String(line) } } : [];
  });
}

export async function pickupLayer(script: CourseScript): Promise<Layer> {
  const { loader, file } = script;
  const [dictionary] = await loader.lookup.search(file.path, /(?<!ps2|xbox)\/powerupicons\.txd$/i, { most: 1 });
  const icons = (await loader.asset(dictionary, 'pictures'))?.pictures ?? [];
  const items = (await pickupsOf(script)).map(({ at, type, seconds, link }): LayerItem => {
    const name = PICKUP_NAMES[type] ?? `type ${type}`;
    const icon = icons.find((picture) => picture.name.toLowerCase() === name);
    const pin = { at, text: name, icon: icon && fitWithin(nearestLevel(icon, ICON_SIZE), ICON_SIZE) };
    return {
      title: `Pickup: ${name}, back after ${seconds} s`,
      colour: COLOURS.pickup,
      link,
      pin,
      lines: Float32Array.from(crosses([at], 0.25)),
    };
  });
  return {
    name: 'Pickups',
    legend: { [COLOURS.pickup]: icons.length > 0 ? 'pickup' : 'pickup (Powerups.piz has the icons)' },
    items,
  };
}

function ring(radius: number, place: (a: number, b: number) => number[]): number[] {
  return joined(
    Array.from({ length: 16 }, (_, step) =>
      place(radius * Math.sin((step * Math.PI) / 8), radius * Math.cos((step * Math.PI) / 8)),
    ).flat(),
    true,
  );
}

function shapeLines({ name, values }: Call): number[] {
  const [first = 0, second = 0, third = 0] = values.slice(1).map((value) => Number(value) / PHYSICS_SCALE);
  if (name.endsWith('Box'))
    return boxEdges({ min: [-first / 2, -second / 2, -third / 2], max: [first / 2, second / 2, third / 2] });
  const half = name.endsWith('Sphere') ? 0 : second / 2;
  const sides = [
    [first, 0],
    [-first, 0],
    [0, first],
    [0, -first],
  ].flatMap(([x, z]) => [x, -half, z, x, half, z]);
  const caps = name.endsWith('Cylinder')
    ? []
    : [ring(first, (a, b) => [a, b + Math.sign(b) * half, 0]), ring(first, (a, b) => [0, b + Math.sign(b) * half, a])];
  return [sides, ...caps, ...[-half, half].map((y) => ring(first, (x, z) => [x, y, z]))].flat();
}

const unscaled = (matrix: Matrix): Matrix => [
  ...[0, 4, 8].flatMap((at) => [...normalise(vectorAt(matrix, at)), 0]),
  ...positionOf(matrix),
  1,
];

export async function physicsLayer(script: CourseScript): Promise<Layer> {
  const items: LayerItem[] = [];
  for (const shape of script.all('RWP_Object_Box', 'RWP_Object_Capsule', 'RWP_Object_Cylinder', 'RWP_Object_Sphere')) {
    const prop = script.slots('RWP_Object').get(Number(shape.values[0]));
    const lines = Float32Array.from(
      (await script.matricesOf(prop)).flatMap((matrix) => moved(shapeLines(shape), unscaled(matrix))),
    );
    if (prop)
      items.push({
        title: `${prop.values[1]}: ${shape.name}`,
        colour: COLOURS.shape,
        link: { path: script.file.path, view: 'text', item: String(shape.line) },
        lines,
      });
  }
  const note =
    'At a fifth of the script’s numbers (inferred). That they are whole sizes, radius first, about the matrix, is a guess.';
  return { name: 'Physics shapes', legend: { [COLOURS.shape]: 'shape' }, note, items };
}

export async function guideLayers(script: CourseScript): Promise<Layer[]> {
  const paired = new Set(script.pairs.map(({ mts }) => mts));
  const unpaired = [...script.slots('Mts_Filename')].flatMap(([slot, call]) => (paired.has(slot) ? [] : call));
  const [splines, markers]: LayerItem[][] = [[], []];
  for (const call of [...script.all('Spline_Filename'), ...unpaired]) {
    const { name = '', path = '' } = script.fileOf(call) ?? {};
    for (const guide of (await script.assetOf(call, 'scene'))?.guides ?? []) {
      const link = { path, view: 'table', item: '' };
      if (guide.kind === 'curve') {
        const lines = Float32Array.from(joined(guide.points));
        splines.push({
          title: name,
          colour: COLOURS.spline,
          link,
          lines,
          rows: Array.from({ length: lines.length / 6 }, (_, row) => row),
        });
      } else if (guide.kind === 'matrices') {
        for (const [row, at] of guide.matrices.map(positionOf).entries()) {
          markers.push({
            title: `${name}, matrix ${row}`,
            colour: COLOURS.matrix,
            link: { ...link, item: String(row) },
            lines: Float32Array.from(crosses([at], 0.5)),
            pin: { at, text: name.replace(/\..*/, '') },
          });
        }
      }
    }
  }
  return [
    { name: 'Splines', legend: { [COLOURS.spline]: 'wave or rail path' }, items: splines },
    { name: 'Unpaired matrices', legend: { [COLOURS.matrix]: 'placed by the game’s code' }, items: markers },
  ];
}
