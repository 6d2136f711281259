import { groupBy } from '../../../core/assets/group-by';
import { type Call, ENGINE_FUNCTIONS, filesNamedBy } from '../assets/script';
import type { CallGroup } from '../assets/track';
import type { CourseScript } from './course-script';
import { hasSlot } from './slots';

/** The general reasons for not drawing a call, by the name of its function. The first match counts. */
const REASONS: [functions: RegExp, reason: string][] = [
  [/^Rain/, 'The viewer draws no rain.'],
  [/^(Shadow_Scale|Shine_Scale|Vehicle_)/, 'Settings for how cars look on this track.'],
  [
    /^(Modify_Fog|Ambient_RGB|ClumpFade)$/,
    'The viewer shows only the track’s main fog and lights, and does not fade models.',
  ],
  [/^RWP_Object_(Properties|BaseLabel|ShatterVel|CentreOfMassOffset)$/, 'Settings for how physics objects behave.'],
  [/^Physics_Scenario_/, 'Settings for what happens during a race, and when.'],
  [/^(Course_|Occluder_|AI_Data_|Hoppy_Bsp_|Camera_Anim_|Powerup_)/, 'These calls add nothing visible to the track.'],
  [/^General_Anim_Filename$/, 'No helicopter or model that the viewer draws follows the animation.'],
  [/^Mts_Filename$/, 'The list places no model. The Unpaired matrices layer marks its positions.'],
  [/_Filename$|^RWP_Object$|^Setup_Fog$/, 'A later call replaces it, or it has nothing to show.'],
  [/Pair$|^Physics_Object$|^RWP_Object_|^Clump_|Copter$|^SetClumpAnim$/, 'What it refers to is not drawn.'],
];

/** Records what became of each call of a course script, so that the panel can list those that nothing shows. */
export class CallReport {
  private readonly drawn = new Set<Call | undefined>();
  private readonly reasons = new Map<Call, string>();
  private readonly unconfirmedReasons = new Map<Call, string>();

  constructor(private readonly script: CourseScript) {}

  /** Records that the scene or a layer shows these calls. */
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
