import type { FileRef } from '../../../core/assets/address';
import { type Model, meshesOf, type Vector } from '../../../core/assets/model';
import type { Loader } from '../../../core/compose/loader';
import type { Gate, TrackData } from '../assets/track';
import { botLayers } from './bot-layers';
import { COURSE_SCRIPT, CourseScript } from './course-script';
import { cameraLayer, gateLayer, readGates, viewAt } from './gates';
import { findGhosts } from './ghosts';
import { groundOf } from './ground';
import { collisionLayer, guideLayers, pickupLayer } from './object-layers';
import { physicsLayer } from './physics-objects';

const MOST_SCRIPTS = 200;

/** Finds the track's AI or LED file, which has the course id in its name. */
export async function dataFileOf(script: CourseScript, kind: 'ai' | 'led'): Promise<FileRef | undefined> {
  const named = kind === 'ai' ? script.fileOf(script.last('AI_Data_Filename')) : undefined;
  const pattern = new RegExp(`(^|/)${kind.slice(0, 2)}${script.id}\\.${kind}$`, 'i');
  return named ?? (await script.loader.lookup.search(script.file.path, pattern, { most: 1 })).at(0);
}

/**
 * Reads what the game does not draw of a track: gates, collision surfaces, bot lines and so on. It is a separate job,
 * so that the track appears without waiting for it.
 */
export async function trackData(file: FileRef, loader: Loader): Promise<TrackData> {
  const script = await CourseScript.open(file, loader);
  const modelIn = async (call: string): Promise<Model> => (await script.modelOf(script.last(call))) ?? { nodes: [] };
  const [gates, collision, world, aiFile, ledFile] = await Promise.all([
    readGates(script),
    modelIn('Collision_Bsp_Filename'),
    modelIn('World_Bsp_Filename'),
    dataFileOf(script, 'ai'),
    dataFileOf(script, 'led'),
  ]);
  const ground = groundOf([collision, world].flatMap(meshesOf), gates);
  const onGround = ([x, , z]: Vector): Vector => ground(x, z);
  const bots = (await loader.asset(aiFile, 'tables'))?.plot;
  const angles = (await loader.asset(ledFile, 'tables'))?.tables[0].rows ?? [];
  const { ghosts, layer: ghostLayer } = await findGhosts(script, gates);
  const layers = [
    collisionLayer(collision, script.fileOf(script.last('Collision_Bsp_Filename'))?.path ?? ''),
    await gateLayer(script, gates, onGround),
    await pickupLayer(script),
    await physicsLayer(script),
    ...(await guideLayers(script)),
    cameraLayer(ledFile?.path ?? '', angles, ledFile ? gates : [], onGround),
    ghostLayer,
    ...(aiFile && bots?.kind === 'bots' ? botLayers(bots.data, aiFile.path, ground) : []),
  ];
  return {
    layers,
    ghosts,
    gates: gates.map((gate) => ({ ...gate, centre: onGround(gate.centre) })),
    views: gates.map((gate) => viewAt(gate, angles[gate.number])),
  };
}

async function* courseScriptsNear(from: string, loader: Loader): AsyncGenerator<CourseScript> {
  for (const file of await loader.lookup.search(from, COURSE_SCRIPT, { most: MOST_SCRIPTS }))
    yield CourseScript.open(file, loader);
}

/** The gates of the open track that a data file such as AI26.AI belongs to. */
export async function gatesFor(file: FileRef, loader: Loader): Promise<Gate[]> {
  const id = Number(/\d+/.exec(file.name)?.[0]);
  for await (const script of courseScriptsNear(file.path, loader)) if (script.id === id) return readGates(script);
  return [];
}
