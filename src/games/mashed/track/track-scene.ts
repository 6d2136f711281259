import type { Asset } from '../../../core/assets/asset';
import { type Lighting, lightingOf } from '../../../core/assets/lighting';
import type { Fog } from '../../../core/assets/scene';
import { type Scene, sceneOf } from '../../../core/assets/scene';
import { completeScene } from '../../../core/compose/scene';
import { forPlatformOf, type Reach } from '../../../core/compose/textures';
import { DEFAULT_LIGHTING } from '../assets/default-lighting';
import type { Call, ScriptValue } from '../assets/script';
import type { Track } from '../assets/track';
import { CallReport } from './call-report';
import type { CourseScript } from './course-script';
import { propsOf } from './props';
import { Scenery } from './scenery';
import { raceChangesOf } from './sequences';
import { slotProblems } from './slots';
import { trackCodeOf } from './track-code';

/** Fully Loaded takes only the sun's direction from the lights file, and always uses the same brightness. */
async function lightingFor(script: CourseScript): Promise<Lighting | undefined> {
  const model = await script.modelOf(script.last('Lights_Filename'));
  const lighting = model && lightingOf(model);
  if (script.edition !== 'Fully Loaded') return lighting;
  return { ...(lighting ?? DEFAULT_LIGHTING), ambient: [0.2, 0.2, 0.2], sun: [0.8, 0.8, 0.8] };
}

function fogOf(values: ScriptValue[] = []): Fog | undefined {
  const [near = 0, far = 0, red = 0, green = 0, blue = 0] = values.map(Number);
  return far > near ? { near, far, colour: [red / 255, green / 255, blue / 255] } : undefined;
}

/**
 * The calls whose files show in the track or in a layer without being models. Reading each here makes a damaged one a
 * warning of the track, where it would otherwise leave only an empty layer.
 */
async function readableSupportFiles(script: CourseScript): Promise<(Call | undefined)[]> {
  const ifReadable = (kind: Asset['kind']) => async (call: Call | undefined) =>
    (await script.assetOf(call, kind)) && call;
  const singles = ['Lights_Filename', 'Collision_Bsp_Filename', 'AI_Bsp_Filename'].map((name) => script.last(name));
  return Promise.all([
    ...[...singles, ...script.slots('Spline_Filename').values()].map(ifReadable('scene')),
    ...script.all('Texture_Dictionary_Filename').map(ifReadable('pictures')),
    ...Array.from(script.slots('UVA_Filename').values(), ifReadable('uv')),
  ]);
}

/** Builds the scene that the game draws for a course script, and the list of what the viewer leaves out. */
export async function trackScene(script: CourseScript, reach: Reach): Promise<[Scene, Track]> {
  const { file, loader, edition } = script;
  for (const problem of script.calls.flatMap((call) => slotProblems(call, edition))) script.warn(problem);

  const code = trackCodeOf(script);
  const changes = raceChangesOf(script, code);
  const report = new CallReport(script);
  const scenery = new Scenery(script, code, changes, report);
  const [lighting, placements] = await Promise.all([lightingFor(script), scenery.placeAll()]);
  // This reads every list. So does the game, which one that is too long stops even if nothing uses the list.
  const props = await propsOf(script, placements, scenery.sources);

  const sources = [...script.all('Texture_Dictionary_Filename'), ...script.slots('UVA_Filename').values()].reverse();
  const helicopterTextures = placements.some(({ follows }) => follows)
    ? (await forPlatformOf(file.path, await loader.lookup.search(file.path, /\/copters\.txd$/i), loader)).slice(0, 1)
    : [];
  const preferred = [...sources.flatMap((call) => script.fileOf(call) ?? []), ...helicopterTextures];
  const scene = await completeScene(sceneOf(placements), file, preferred, loader, reach);

  const fog = fogOf(script.last('Setup_Fog')?.values);
  report.markDrawn([...(await readableSupportFiles(script)), ...changes.calls, fog && script.last('Setup_Fog')]);
  const environment = { lighting, fog: fog ?? fogOf(code.find((row) => row.fog)?.fog) };
  const { notDrawn, unconfirmed } = report;
  return [
    { ...scene, environment },
    { kind: 'track', id: script.id, ...environment, sequences: changes.sequences, props, notDrawn, unconfirmed },
  ];
}
