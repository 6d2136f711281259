export type ScriptValue = number | string;

export interface Call {
  name: string;
  values: ScriptValue[];
  line: number;
}

/** What a script would call, in order, worked out without running it. */
export interface Script {
  kind: 'script';
  calls: Call[];
}

const GROUPS: Record<string, string[]> = {
  Files: ['AI_Data_Filename', 'Camera_Anim_Filename', 'Hoppy_Bsp_Filename', 'Powerup_Filename', 'Course_Name'],
  Look: [
    'Ambient_RGB',
    'Modify_Fog(bearing, near, far, r, g, b)',
    'Shadow_Scale',
    'Shine_Scale',
    'Vehicle_Shininess_Range',
    'Vehicle_Body_Dirt_Texture',
    'Vehicle_Wheel_Dirt_Texture',
    'RainEnable',
    ...['CameraScale', 'Direction', 'HeadColour', 'Position', 'Scale', 'TailColour'].map((name) => `RainSet${name}`),
  ],
  'Laps (its numbers are gates)': [
    'Lap_Variations(n)',
    'Lap_Line_Change',
    'Safe_Start_Lines(from, to)',
    'Split_Sector(i, gate)',
  ],
  Pickups: [
    'Set_Current_Position(x, y, z)',
    'Set_Current_Type(type)',
    'Set_Current_Respawn_Time(seconds)',
    'Place_Powerup()',
    'Set_Track_Powerups(course, medal, five types)',
    'KTC_AddPickUp(copter, x, y, z, type, seconds)',
  ],
  Physics: [
    'Physics_Object',
    ...['BaseLabel', 'CentreOfMassOffset', 'Properties', 'ShatterVel'].map((name) => `RWP_Object_${name}`),
    ...[
      'Add_Animated_Object',
      'Add_Objects',
      'Create',
      'Create_Trigger',
      'Get_Function',
      'Set_Sequence',
      'Trigger_Add_Objects',
      'Trigger_Set_AI_Poly',
    ].map((name) => `Physics_Scenario_${name}`),
  ],
};

const PAIR = 'Draws the clump’s first atomic once a matrix, in place of its frame.';
const COPTER = 'name.DFF, from Perm.piz, flies animation i.';

const MEANINGS: [signature: string, meaning: string][] = [
  ['Texture_Dictionary_Filename(file)', 'The track’s textures.'],
  ['World_Bsp_Filename(file)', 'The visible world.'],
  ['Collision_Bsp_Filename(file)', 'The collision world. A material’s colour names its surface.'],
  ['AI_Bsp_Filename(file)', 'The gates. A material’s red byte is its gate’s number.'],
  ['Object_Bsp_Filename(i, file)', 'A further visible world.'],
  ['Clump_Filename(i, file)', 'A model, drawn where its own frames put it.'],
  ['Clump_Exclude_From_World(i)', 'Not hidden: drawn in a later pass, or a template that the track’s code places.'],
  ['Mts_Filename(i, file)', 'Matrices. Unpaired ones position smoke, glows or leaves.'],
  ['Clump_Mts_Pair(clump, mts)', PAIR],
  ['ExpObj_Clump_Mts_Pair(clump, mts[, type])', `${PAIR} Only in Fully Loaded.`],
  ['RWP_Object(i, label, dff, mts)', 'A physics prop, once a matrix. That it is placed as a pair is, is a guess.'],
  ...['Box', 'Capsule', 'Cylinder', 'Sphere'].map((shape): [string, string] => [
    `RWP_Object_${shape}`,
    'A physics prop’s shape, at 5 times world size (inferred).',
  ]),
  ['Sky_Filename([i,] file)', 'Up to 4 layers, drawn first, centred on the camera, without fog or depth.'],
  ['Lights_Filename(file)', 'Ambient light and sun. Fully Loaded keeps the direction, but uses 0.2 and 0.8.'],
  ['Setup_Fog(near, far, r, g, b)', 'Linear fog, with colours from 0 to 255. None if near equals far.'],
  ['General_Anim_Filename(i, file)', 'An animation for a helicopter or a clump to follow.'],
  ['SetCopter(name, i)', COPTER],
  ['KTC_NewCopter(name, i)', COPTER],
  ['SetClumpAnim([mode,] clump, anim)', 'A clump follows an animation.'],
  ['UVA_Filename(i, file)', 'UV animations, bound to materials by name.'],
  ['Spline_Filename(i, file)', 'A wave or rail path.'],
  ['Occluder_Filename(file)', 'Never drawn.'],
  ['Course_Id(n)', 'The number in the names of the track’s AI and LED files.'],
  ['Lap_Line(gate)', 'A lap line. A list of them ends with Lap_Line(-1) or Lap_Line_End().'],
  ['Lap_Line_End()', 'Ends a list of lap lines.'],
  ['ClumpFade', 'Group: Look. Only in Fully Loaded. Nothing more is known.'],
  ...Object.entries(GROUPS).flatMap(([group, signatures]) =>
    signatures.map((signature): [string, string] => [signature, `Group: ${group}. Nothing more is known.`]),
  ),
];

/** Every function that the engine gives its scripts, with all that is known of it. */
export const ENGINE_FUNCTIONS = new Map(
  MEANINGS.map(([signature, meaning]) => [signature.split('(')[0], { signature, meaning }]),
);

export function lackingFunctionText(name: string): string {
  const near = [...ENGINE_FUNCTIONS.keys()].find((known) => known.toLowerCase() === name.toLowerCase());
  return `the engine has no function ${name}.${near ? ` Letter case matters: it has ${near}.` : ''}`;
}
