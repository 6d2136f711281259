// The props of a track: what its matrix lists place, and what the game asks of each list.
import type { Matrix } from '../../../core/assets/model';
import type { Placement } from '../../../core/assets/scene';
import { MOST_BODIES, type PropList, type Props } from '../assets/props';
import { type Call, filesNamedBy } from '../assets/script';
import type { CourseScript } from './course-script';
import { objectMatrices, type PhysicsObject, physicsObjects, shapeLines } from './physics-objects';
import { slotOf } from './slots';

/** The calls that name the lists from which a placement has its instances. With `crown`, it is the leaves of trees. */
export interface Source {
  lists: (Call | undefined)[];
  crown?: Call;
}

/** How many bodies the track's physics objects make. Too many is a warning of the track. */
async function countBodies(script: CourseScript, objects: PhysicsObject[]): Promise<number> {
  const count = (await Promise.all(objects.map(({ call }) => objectMatrices(script, call)))).flat().length;
  if (count > MOST_BODIES)
    script.warn({
      kind: 'limit',
      line: objects.at(-1)?.call.line,
      message: `the game has room for ${MOST_BODIES} copies of physics objects in all, and this track has ${count}.`,
    });
  return count;
}

/** What follows for a list from its placing a physics object. */
function addObject(list: PropList, script: CourseScript, { slot, call, shape }: PhysicsObject): void {
  const labelCall = script.all('RWP_Object_BaseLabel').findLast((other) => slotOf(other) === slot);
  const scenarios = script.all('Physics_Scenario_Create');
  const memberships = script
    .all('Physics_Scenario_Add_Objects', 'Physics_Scenario_Add_Animated_Object')
    .filter(({ values }) => Number(values[1]) === slot)
    .map(({ values }) => String(scenarios.at(Number(values[0]))?.values.at(-1) ?? values[0]));
  list.objects.push({
    name: String(call.values[1]).trim(),
    outline: shape ? shapeLines(shape) : [],
    firstLabel: labelCall && Number(labelCall.values[1]),
    scenarios: [...new Set(memberships)],
  });
}

/** `sources` is keyed by a placement's instances, which stay the same object while the placement is copied. */
export async function propsOf(
  script: CourseScript,
  placements: Placement[],
  sources: Map<Matrix[], Source>,
): Promise<Props> {
  const objects = physicsObjects(script).filter(({ shape }) => shape);
  const listed = objects.filter(({ call }) => filesNamedBy(call).length > 1);
  const lists = new Map<string, PropList>();
  const listOf = (call: Call | undefined): PropList | undefined => lists.get(script.fileOf(call)?.path ?? '');
  for (const call of [...script.slots('Mts_Filename').values(), ...listed.map((object) => object.call)]) {
    const [file, matrices] = [script.fileOf(call), await script.matricesOf(call)];
    if (file && !listOf(call)) lists.set(file.path, { name: file.name, path: file.path, matrices, objects: [] });
  }
  for (const object of listed) {
    const list = listOf(object.call);
    if (list) addObject(list, script, object);
  }
  const placed = placements.flatMap(({ instances }, placement) => {
    const source = instances && sources.get(instances);
    const paths = source?.lists.flatMap((call) => listOf(call)?.path ?? []) ?? [];
    return paths.length > 0 ? { placement, paths, crown: listOf(source?.crown)?.path } : [];
  });
  const bodies = await countBodies(script, objects);
  const ofLists = [...lists.values()].reduce((sum, list) => sum + list.matrices.length * list.objects.length, 0);
  return { lists: [...lists.values()], placed, otherBodies: bodies - ofLists };
}
