import type { FileRef } from '../../assets/address';
import type { Course } from '../../assets/course';
import { boundsOf, transformPoints, worldMatrices } from '../../assets/geometry';
import { type Lighting, lightingOf } from '../../assets/lighting';
import type { Model } from '../../assets/model';
import type { Path } from '../../assets/motion';
import { escapePattern } from '../../assets/names';
import { type Placement, type Scene, sceneOf } from '../../assets/scene';
import type { Call } from '../../assets/script';
import { completeScene } from '../scene';
import type { Reach } from '../textures';
import type { CourseScript } from './course-script';

/** A car is about 1 unit long. */
const LARGEST_PROP = 8;

/** No larger than a prop, and around the origin: by its vertices, not its frames. */
function looksLikeTemplate(model: Model): boolean {
  const matrices = worldMatrices(model);
  const { min, max } = boundsOf(
    model.nodes.flatMap(({ mesh }, index) =>
      mesh ? Object.values(boundsOf(transformPoints(mesh.positions, matrices[index]))).flat() : [],
    ),
  );
  return min.every((low, axis) => max[axis] - low <= LARGEST_PROP && low <= 1 && max[axis] >= -1);
}

async function place(
  script: CourseScript,
  call: Call,
  how: Partial<Placement> = {},
  file = script.fileOf(call),
): Promise<Placement[]> {
  const model = await script.modelOf(call, file);
  return file && model ? [{ name: file.name, path: file.path, model, ...how }] : [];
}

async function animationIn(script: CourseScript, slot: unknown): Promise<Path | undefined> {
  const guide = (await script.assetOf(script.slots('General_Anim_Filename').get(Number(slot)), 'scene'))?.guides.at(0);
  return guide?.kind === 'path' ? guide.keys : undefined;
}

async function placeClump(script: CourseScript, slot: number, call: Call, templates: string[]): Promise<Placement[]> {
  const lists = script.pairs
    .filter(({ clump }) => clump === slot)
    .map(({ mts }) => script.matricesOf(script.slots('Mts_Filename').get(mts)));
  if (lists.length > 0) return place(script, call, { instances: (await Promise.all(lists)).flat() });
  const animated = script.all('SetClumpAnim').findLast(({ values }) => Number(values.at(-2)) === slot);
  const placements = await place(script, call, {
    follows: animated && (await animationIn(script, animated.values.at(-1))),
  });
  const isTemplate =
    !animated &&
    script.slots('Clump_Exclude_From_World').has(slot) &&
    placements.some(({ model }) => looksLikeTemplate(model));
  if (!isTemplate) return placements;
  templates.push(placements[0].name);
  return [];
}

async function placeCopter(script: CourseScript, call: Call): Promise<Placement[]> {
  const [name, slot] = call.values;
  const [file] = await script.loader.lookup.search(
    script.file.path,
    new RegExp(`/${escapePattern(String(name))}\\.dff$`, 'i'),
    { most: 1 },
  );
  if (!file)
    script.warnings.push({
      kind: 'missing',
      line: script.calls.includes(call) ? call.line : undefined,
      message: `the helicopter ${name}.DFF is not open. It is in Common/Perm.piz.`,
    });
  const follows = file && (await animationIn(script, slot));
  return follows ? place(script, call, { follows }, file) : [];
}

async function lightingFor(script: CourseScript): Promise<Lighting | undefined> {
  const model = await script.modelOf(script.last('Lights_Filename'));
  const lighting = model && lightingOf(model);
  const isFullyLoaded = lighting && (await script.loader.lookup.game(script.file.path)) === 'Fully Loaded';
  return isFullyLoaded ? { ...lighting, ambient: [0.2, 0.2, 0.2], sun: [0.8, 0.8, 0.8] } : lighting;
}

function fogOf(script: CourseScript): Course['fog'] {
  const [near = 0, far = 0, red = 0, green = 0, blue = 0] = script.last('Setup_Fog')?.values.map(Number) ?? [];
  return far > near ? { near, far, colour: [red / 255, green / 255, blue / 255] } : undefined;
}

/** Everything that the game draws of a track. */
export async function courseScene(script: CourseScript, reach: Reach): Promise<Scene> {
  const templates: string[] = [];
  const skies = new Map(
    script.all('Sky_Filename').map((call) => [call.values.length > 1 ? Number(call.values[0]) : 0, call]),
  );
  const extraCopters = (await script.beside('KTCSCRIPT.LUA'))?.all('KTC_NewCopter') ?? [];
  const placing = [
    ...[...script.all('World_Bsp_Filename').slice(-1), ...script.slots('Object_Bsp_Filename').values()].map((call) =>
      place(script, call),
    ),
    ...Array.from(script.slots('Clump_Filename'), ([slot, call]) => placeClump(script, slot, call, templates)),
    ...Array.from(script.slots('RWP_Object').values(), async (call) =>
      place(script, call, { instances: await script.matricesOf(call) }, script.fileOf(call, 2)),
    ),
    ...[...skies].sort(([a], [b]) => a - b).map(([, call]) => place(script, call, { isSky: true })),
    ...[...script.all('SetCopter', 'KTC_NewCopter'), ...extraCopters].map((call) => placeCopter(script, call)),
  ];
  const [lighting, placed] = await Promise.all([lightingFor(script), Promise.all(placing)]);
  const placements = placed.flat();
  const named = script
    .all('Texture_Dictionary_Filename', 'UVA_Filename')
    .reverse()
    .flatMap((call): FileRef[] | FileRef => script.fileOf(call) ?? []);
  const hasCopters = placements.some(({ follows }) => follows);
  const forCopters = hasCopters
    ? await script.loader.lookup.search(script.file.path, /\/copters\.txd$/i, { most: 1 })
    : [];
  const scene = await completeScene(sceneOf(placements), script.file, [...named, ...forCopters], script.loader, reach);
  return { ...scene, car: undefined, course: { id: script.id, lighting, fog: fogOf(script), templates } };
}
