import { groupBy } from '../../../core/assets/group-by';
import { type Call, ENGINE_FUNCTIONS, filesNamedBy } from '../assets/script';
import type { CallGroup } from '../assets/track';
import type { CourseScript } from './course-script';
import { hasSlot } from './slots';

/** Why a call is not drawn, by its function, where nothing more particular is known. The first match counts. */
const REASONS: [functions: RegExp, reason: string][] = [
  [/^Rain/, 'The viewer draws no rain.'],
  [/^(Shadow_Scale|Shine_Scale|Vehicle_)/, 'Settings for how cars look on this track.'],
  [/^(Modify_Fog|Ambient_RGB|ClumpFade)$/, 'The viewer keeps to the track’s main fog and lights, and fades nothing.'],
  [/^RWP_Object_(Properties|BaseLabel|ShatterVel|CentreOfMassOffset)$/, 'Settings for how physics objects behave.'],
  [/^Physics_Scenario_/, 'Settings for what happens during a race, and when.'],
  [/^(Course_|Occluder_|AI_Data_|Hoppy_Bsp_|Camera_Anim_|Powerup_)/, 'Not scenery.'],
  [/^General_Anim_Filename$/, 'No helicopter or clump of this script follows the animation.'],
  [/^Mts_Filename$/, 'It places no model. The Unpaired matrices layer marks its positions.'],
  [/_Filename$|^RWP_Object$|^Setup_Fog$/, 'Another call replaces it, or it has nothing to show.'],
  [/Pair$|^Physics_Object$|^RWP_Object_|^Clump_|Copter$|^SetClumpAnim$/, 'What it refers to is not drawn.'],
];

/** Keeps count of what became of a script's calls, so that none is passed over in silence. */
export class CallReport {
  private readonly drawn = new Set<Call | undefined>();
  private readonly reasons = new Map<Call, string>();
  private readonly unconfirmedReasons = new Map<Call, string>();

  constructor(private readonly script: CourseScript) {}

  /** The scene or a layer shows these. */
  markDrawn(calls: (Call | undefined)[]): void {
    for (const call of calls) this.drawn.add(call);
  }

  markNotDrawn(call: Call, reason: string): void {
    this.reasons.set(call, reason);
  }

  markUnconfirmed(call: Call, reason: string): void {
    this.unconfirmedReasons.set(call, reason);
  }

  /** Every call that was not marked as drawn. */
  get notDrawn(): CallGroup[] {
    return this.grouped((call) => (this.drawn.has(call) ? undefined : this.reasonFor(call)));
  }

  get unconfirmed(): CallGroup[] {
    return this.grouped((call) => this.unconfirmedReasons.get(call));
  }

  private reasonFor(call: Call): string {
    if (!ENGINE_FUNCTIONS.has(call.name)) return 'The engine has no such function.';
    if (call.name.endsWith('_Filename') || call.name === 'RWP_Object') {
      if (!hasSlot(call, this.script.edition)) return 'The game has no such slot.';
      if (filesNamedBy(call).some((_, index) => !this.script.fileOf(call, index))) return 'A file is missing.';
    }
    if (this.script.hasUnreadableFile(call)) return 'A file cannot be read.';
    return (
      this.reasons.get(call) ??
      REASONS.find(([functions]) => functions.test(call.name))?.[1] ??
      'The viewer does not use this call in a course script.'
    );
  }

  private grouped(reasonOf: (call: Call) => string | undefined): CallGroup[] {
    return Array.from(groupBy(this.script.calls, reasonOf)).flatMap(([reason, calls]) =>
      reason
        ? { reason, calls: calls.map((call) => ({ label: filesNamedBy(call).at(0) ?? call.name, line: call.line })) }
        : [],
    );
  }
}
