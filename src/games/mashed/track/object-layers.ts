import { positionOf, vectorAt, worldMatrices } from '../../../core/assets/geometry';
import { crosses, joined } from '../../../core/assets/line-shapes';
import type { Model, Vector } from '../../../core/assets/model';
import { modelItem } from '../../../core/assets/model-item';
import { nearestLevel } from '../../../core/assets/pictures';
import { forPlatformOf } from '../../../core/compose/textures';
import { fitWithin } from '../../../core/formats/codecs/pixels';
import { partIdOf } from '../assets/car';
import { PICKUP_NAMES } from '../assets/known-names';
import { type Layer, type LayerItem, placeText } from '../assets/track';
import type { CourseScript } from './course-script';
import { pairedLists } from './pairs';
import { trackCodeOf } from './track-code';

const COLOURS = { pickup: '#ffd23f', spline: '#ff9d4d', matrix: '#e77bff' };
const ICON_SIZE = 48;

export function collisionLayer({ nodes }: Model, path: string): Layer {
  const items = nodes.flatMap(({ mesh }, node) => {
    if (!mesh) return [];
    const { parts, materials, indices, positions } = mesh;
    return parts.map(({ material, start, count }): LayerItem => {
      const colour = materials[material].colour.slice(0, 3).join(', ');
      const triangles = new Float32Array(count * 3).map(
        (_, at) => positions[indices[start + Math.floor(at / 3)] * 3 + (at % 3)] + (at % 3 === 1 ? 0.04 : 0),
      );
      return {
        title: `Surface ${colour}`,
        colour: `rgb(${colour})`,
        link: { path, item: modelItem(node, material) },
        triangles,
      };
    });
  });
  return {
    name: 'Collision surfaces',
    group: 'Physics',
    legend: Object.fromEntries(items.map(({ colour, title }) => [colour, title.toLowerCase()])),
    note: 'Each colour stands for one kind of surface.',
    items,
  };
}

type Pickup = Pick<LayerItem, 'link'> & { at: Vector; type: number; seconds: number };

/** The game takes pickups from POWERUPS_GOLD.DFF, and from POWERUPS_GOLD.LUA only if there is no such model. */
async function pickupsOf(script: CourseScript): Promise<Pickup[]> {
  const [markers] = await script.loader.lookup.find(script.file.path, ['POWERUPS_GOLD.DFF']);
  const model = await script.modelOf(undefined, markers);
  if (markers && model) {
    const matrices = worldMatrices(model);
    return model.nodes.flatMap(({ mesh }, index) => {
      const id = mesh && partIdOf(mesh);
      return id === undefined
        ? []
        : {
            at: positionOf(matrices[index]),
            type: id & 255,
            seconds: id >> 8,
            link: { path: markers.path, item: modelItem(index) },
          };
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
  const dictionaries = await loader.lookup.search(file.path, /\/powerupicons\.txd$/i);
  const [dictionary] = await forPlatformOf(file.path, dictionaries, loader);
  const icons = (await loader.asset(dictionary, 'pictures'))?.pictures ?? [];
  const items = (await pickupsOf(script)).map(({ at, type, seconds, link }): LayerItem => {
    const name = PICKUP_NAMES[type] ?? `type ${type}`;
    const icon = icons.find((picture) => picture.name.toLowerCase() === name);
    const pin = { at, text: name, icon: icon && fitWithin(nearestLevel(icon, ICON_SIZE), ICON_SIZE) };
    return {
      title: `Pickup: ${name}, back after ${seconds} s`,
      colour: COLOURS.pickup,
      link,
      facts: { Place: placeText(at) },
      pin,
      lines: Float32Array.from(crosses([at], 0.25)),
    };
  });
  return {
    name: 'Pickups',
    group: 'Race',
    legend: { [COLOURS.pickup]: icons.length > 0 ? 'pickup' : 'pickup (open Powerups.piz to see the icons)' },
    items,
  };
}

/** The layers of the splines, and of the matrix lists that place nothing on screen. */
export async function guideLayers(script: CourseScript): Promise<Layer[]> {
  const paired = await pairedLists(script, trackCodeOf(script));
  const unpaired = [...script.slots('Mts_Filename')].flatMap(([slot, call]) => (paired.has(slot) ? [] : call));
  const [splines, markers]: LayerItem[][] = [[], []];
  for (const call of [...script.slots('Spline_Filename').values(), ...unpaired]) {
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
            facts: { Place: placeText(at) },
            lines: Float32Array.from(crosses([at], 0.5)),
            pin: { at, text: name.replace(/\..*/, '') },
          });
        }
      }
    }
  }
  return [
    { name: 'Splines', group: 'Scenery', legend: { [COLOURS.spline]: 'wave or rail path' }, items: splines },
    {
      name: 'Unpaired matrices',
      group: 'Scenery',
      legend: { [COLOURS.matrix]: 'a matrix that places no model' },
      items: markers,
    },
  ];
}
