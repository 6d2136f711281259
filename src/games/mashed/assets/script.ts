import { sameName } from '../../../core/assets/names';
import type { Problem } from '../../../core/assets/problem';

export type ScriptValue = number | string;

export interface Call {
  name: string;
  values: ScriptValue[];
  line: number;
  /** The places among `values` of the names that were never set. Lua passes nil for them, which the engine reads as 0. */
  nils?: number[];
}

/** What a script would call, in order, worked out without running it. */
export interface Script {
  kind: 'script';
  calls: Call[];
  /** What its game's executable registers, once the file has been composed and if that can be read. */
  engine?: Engine;
}

/** In a sequence, a number below this is a scenario, and any other is a function of the track's code. */
export const FIRST_SCENARIO_FUNCTION = 2000;

/** The script beside a course script that adds further helicopters. */
export const HELICOPTER_SCRIPT = 'KTCSCRIPT.LUA';
export const HELICOPTER_FUNCTIONS = ['SetCopter', 'KTC_NewCopter'];

/** The extension that the engine adds to a file name without a dot, by the function that is given the name. */
export const DEFAULT_EXTENSIONS: [functions: RegExp, extension: string][] = [
  [/(?:Clump|Sky|Lights|Occluder|Powerup)_Filename/, '.dff'],
  [/_Bsp_Filename/, '.bsp'],
  [/_Anim_Filename/, '.anm'],
  [/UVA_Filename/, '.uva'],
  [/Spline_Filename/, '.spl'],
];

const withExtension = (name: string, extension = ''): string => (name.includes('.') ? name : name + extension);

/**
 * The files that a call makes the game load, in the order of its values. The engine counts values from the end of a call.
 * An empty name loads nothing.
 */
export function filesNamedBy({ name, values }: Call): string[] {
  const [beforeLast, last] = [-2, -1].map((index) => String(values.at(index) ?? ''));
  if (name === 'RWP_Object') return [withExtension(beforeLast, '.dff'), last].filter(Boolean);
  if (!name.endsWith('_Filename') || !last) return [];
  return [withExtension(last, DEFAULT_EXTENSIONS.find(([functions]) => functions.test(name))?.[1])];
}

const GROUPS: Record<string, string[]> = {
  'the track’s files': ['AI_Data_Filename', 'Hoppy_Bsp_Filename', 'Powerup_Filename'],
  'how the track and the cars look': [
    'Shadow_Scale',
    'Shine_Scale',
    'Vehicle_Shininess_Range',
    'Vehicle_Body_Dirt_Texture',
    'Vehicle_Wheel_Dirt_Texture',
    ...['CameraScale', 'Direction', 'HeadColour', 'Position', 'Scale', 'TailColour'].map((name) => `RainSet${name}`),
  ],
  'laps, and its numbers are gates': [
    'Lap_Variations(n)',
    'Lap_Line_Change',
    'Safe_Start_Lines(from, to)',
    'Split_Sector(i, gate)',
  ],
  pickups: [
    'Set_Current_Position(x, y, z)',
    'Set_Current_Type(type)',
    'Set_Current_Respawn_Time(seconds)',
    'Place_Powerup()',
    'Set_Track_Powerups(course, medal, five types)',
    'KTC_AddPickUp(copter, x, y, z, type, seconds)',
  ],
  physics: ['Create_Trigger', 'Trigger_Add_Objects', 'Trigger_Set_AI_Poly'].map((name) => `Physics_Scenario_${name}`),
};

const PAIR = 'Draws the clump’s first atomic once for each matrix, in place of its frame.';
const COPTER = 'The helicopter name.DFF, from Perm.piz, flies along animation i.';
const IGNORED = 'Fully Loaded ignores it: the course id comes from its archive’s name.';
const ROUND_SHAPE = 'along its matrix’s Z axis. Both numbers are 10 times world size.';

const MEANINGS: [signature: string, meaning: string][] = [
  ['Texture_Dictionary_Filename(file)', 'The track’s textures.'],
  ['World_Bsp_Filename(file)', 'The visible world.'],
  ['Collision_Bsp_Filename(file)', 'The collision world. A material’s colour stands for its kind of surface.'],
  ['AI_Bsp_Filename(file)', 'The gates. A material’s red byte is its gate’s number.'],
  ['Object_Bsp_Filename(i, file)', 'A further visible world.'],
  ['Clump_Filename(i, file)', 'A model, drawn where its own frames put it.'],
  ['Clump_Exclude_From_World(i)', 'The clump is drawn only if, and where, the track’s own code draws it.'],
  ['Mts_Filename(i, file)', 'Matrices, for a pair or for the track’s own code.'],
  ['Clump_Mts_Pair(clump, mts)', PAIR],
  ['Physics_Object(clump, mts, type)', `${PAIR} Each copy gets simple physics.`],
  ['ExpObj_Clump_Mts_Pair(clump, mts[, type])', `${PAIR} Only in Fully Loaded.`],
  ['RWP_Object(i, label, dff, mts)', 'A physics object, once for each matrix. It is loaded only if it has a shape.'],
  ['RWP_Object_Box(i, x, y, z)', 'A physics object’s shape. The sides are 5 times world size.'],
  ['RWP_Object_Capsule(i, radius, half length)', `A physics object’s shape, ${ROUND_SHAPE}`],
  ['RWP_Object_Cylinder(i, radius, half length)', `A physics object’s shape, ${ROUND_SHAPE}`],
  ['RWP_Object_Sphere(i, radius)', 'A physics object’s shape. The radius is 10 times world size.'],
  [
    'RWP_Object_Properties(i, fatness, bounce, friction, mass, material)',
    'How a physics object behaves. Fatness pads a box, at 10 times world size.',
  ],
  ['RWP_Object_CentreOfMassOffset(i, x, y, z)', 'Moves a physics object’s centre of mass.'],
  ['RWP_Object_BaseLabel(i, label)', 'The track’s code finds the object’s copies as label, label + 1 and so on.'],
  ['RWP_Object_ShatterVel(i, speed)', 'The speed of a blow that shatters the object. RWP_Object_Properties sets 8.'],
  ['Physics_Scenario_Create(name)', 'Returns a new scenario: 0, then 1, and so on.'],
  ['Physics_Scenario_Add_Objects(scenario, object)', 'Puts a physics object into a scenario.'],
  ['Physics_Scenario_Add_Animated_Object(scenario, object, anim)', 'Drives a physics object along an animation.'],
  ['Physics_Scenario_Get_Function(name)', 'Returns a function of the track’s code, as 2000 or more, for a sequence.'],
  [
    'Physics_Scenario_Set_Sequence(scenario[, function], …)',
    'Lists steps. Of the steps’ objects, only those of the current step are in the world.',
  ],
  ['Sky_Filename([i,] file)', 'Up to 4 layers, drawn first, centred on the camera, without fog or depth.'],
  [
    'Lights_Filename(file)',
    'The ambient light and the sun. Fully Loaded uses only the sun’s direction, with brightnesses of 0.2 and 0.8.',
  ],
  ['Ambient_RGB(r, g, b)', 'Replaces the ambient colour of the lights file. It has no effect in Fully Loaded.'],
  [
    'Setup_Fog(near, far, r, g, b)',
    'Sets a linear fog, with colours from 0 to 255. There is no fog if near equals far.',
  ],
  ['Modify_Fog(bearing, near, far, r, g, b)', 'A second fog. The game blends the two by where the camera faces.'],
  ['RainEnable()', 'Turns rain on.'],
  ['General_Anim_Filename(i, file)', 'An animation for a helicopter or a clump to follow.'],
  ['Camera_Anim_Filename(file)', 'A path for the camera.'],
  ['SetCopter(name, i)', COPTER],
  ['KTC_NewCopter(name, i)', COPTER],
  ['SetClumpAnim([mode,] clump, anim)', 'A clump follows an animation.'],
  ['UVA_Filename(i, file)', 'UV animations, bound to materials by name.'],
  ['Spline_Filename(i, file)', 'A wave or rail path.'],
  ['Occluder_Filename(file)', 'A model that the game loads but never draws.'],
  ['Course_Id(n)', IGNORED],
  ['Course_Name(name)', IGNORED],
  ['Lap_Line(gate)', 'A lap line. A list of them ends with Lap_Line(-1) or Lap_Line_End().'],
  ['Lap_Line_End()', 'Ends a list of lap lines.'],
  ['ClumpFade', 'Takes a clump and three numbers. Only in Fully Loaded. Nothing more is known.'],
  ...Object.entries(GROUPS).flatMap(([group, signatures]) =>
    signatures.map((signature): [string, string] => [
      signature,
      `This function concerns ${group}. Nothing more is known of it.`,
    ]),
  ),
];

/** Every function that the engine gives its scripts, with all that is known of it. */
export const ENGINE_FUNCTIONS = new Map(
  MEANINGS.map(([signature, meaning]) => [signature.split('(')[0], { signature, meaning }]),
);

/** The functions that one copy of the game has, and what to call that copy in a message. */
export interface Engine {
  name: string;
  functions: ReadonlySet<string>;
}

/** What a script is held to when its game's executable cannot tell. */
export const EITHER_EDITION: Engine = { name: 'the engine', functions: new Set(ENGINE_FUNCTIONS.keys()) };

/** A token's text, short enough for a message. */
export const quoted = (text: string): string => (text.length > 60 ? `${text.slice(0, 60)}…` : text);

export function lackingFunctionText(name: string, engine = EITHER_EDITION): string {
  const near = [...engine.functions].find((known) => sameName(known, name));
  return `${engine.name} has no function ${quoted(name)}.${near ? ` Letter case matters: it has ${near}.` : ''}`;
}

const MOST_FLAGGED_CALLS = 200;

export const lackingFunctionProblems = (calls: Call[], engine = EITHER_EDITION): Problem[] =>
  calls
    .filter(({ name }) => !engine.functions.has(name))
    .slice(0, MOST_FLAGGED_CALLS)
    .map(({ name, line }) => ({
      kind: 'unsupported',
      code: 'unknown function',
      line,
      message: lackingFunctionText(name, engine),
    }));
