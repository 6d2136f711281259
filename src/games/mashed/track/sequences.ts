import { groupBy } from '../../../core/assets/group-by';
import type { Presence } from '../../../core/assets/scene';
import { type Call, FIRST_SCENARIO_FUNCTION } from '../assets/script';
import type { Sequence } from '../assets/track';
import type { CourseScript } from './course-script';
import type { TrackCode } from './track-code-table';

/** The scenery that changes during a race. The maps are keyed by slot, and leave out whatever is always present. */
export interface RaceChanges {
  sequences: Sequence[];
  objects: Map<number, Presence>;
  clumps: Map<number, Presence>;
  /** The calls that the sequences were made from. */
  calls: Call[];
}

interface Step {
  name: string;
  slots: number[];
}

/** Collects the clumps that the track's code swaps, and the sequences of physics objects that the script sets up. */
export function raceChangesOf(script: CourseScript, code: TrackCode[]): RaceChanges {
  const changes: RaceChanges = { sequences: [], objects: new Map(), clumps: new Map(), calls: [] };

  /** Adds a sequence and returns true, unless none of its steps has anything to show. */
  function add(name: string, steps: Step[], presences: Map<number, Presence>, filled: Map<number, Call>): boolean {
    const sequence = changes.sequences.length;
    const members = steps.flatMap(({ slots }, step) =>
      slots.filter((slot) => filled.has(slot)).map((slot) => ({ slot, step })),
    );
    if (members.length === 0) return false;
    changes.sequences.push({ name, steps: steps.map((step) => step.name) });
    for (const { slot, step } of members) {
      const presence = presences.get(slot) ?? { sequence, steps: [] };
      if (presence.sequence === sequence) presence.steps.push(step);
      presences.set(slot, presence);
    }
    return true;
  }

  const clumps = script.slots('Clump_Filename');
  for (const { name, steps } of code.flatMap(({ swaps }) => swaps ?? [])) {
    const named = Object.entries(steps).map(([step, slots]) => ({ name: step, slots }));
    add(name, named, changes.clumps, clumps);
  }

  const objects = script.slots('RWP_Object');
  const additions = groupBy(script.all('Physics_Scenario_Add_Objects'), ({ values }) => Number(values[0]));
  const scenarios = script.all('Physics_Scenario_Create').map((call, index) => {
    const added = additions.get(index) ?? [];
    return {
      name: String(call.values.at(-1) ?? `Scenario ${index}`),
      slots: [...new Set(added.map(({ values }) => Number(values[1])))].filter((slot) => objects.has(slot)),
      calls: [call, ...added],
    };
  });
  const used = new Set<(typeof scenarios)[number]>();
  for (const call of script.all('Physics_Scenario_Set_Sequence')) {
    // A scenario that comes twice looks the same both times, so it is offered once.
    const numbers = new Set(call.values.map(Number).filter((value) => value < FIRST_SCENARIO_FUNCTION));
    const steps = [...numbers].flatMap((number) => scenarios[number] ?? []);
    if (!add(steps.at(0)?.name ?? '', steps, changes.objects, objects)) continue;
    changes.calls.push(call);
    for (const step of steps) used.add(step);
  }
  return { ...changes, calls: [...changes.calls, ...[...used].flatMap(({ calls }) => calls)] };
}
