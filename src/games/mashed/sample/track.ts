import type { Bytes } from '../../../core/assets/address';
import { cross, normalise } from '../../../core/assets/geometry';
import { IDENTITY, type Mesh } from '../../../core/assets/model';
import type { Path } from '../../../core/assets/motion';
import { writeAnimation, writeUvScroll } from '../../../core/formats/renderware/animation';
import { writeClump } from '../../../core/formats/renderware/models/clump';
import { writeWorld } from '../../../core/formats/renderware/models/world';
import { writeSpline } from '../../../core/formats/renderware/spline';
import { writePcDictionary } from '../../../core/formats/renderware/textures/pc-dictionary';
import { writeMatrices } from '../formats/mts';
import type { PizEntry } from '../formats/piz';
import { groundHeight, headingAt, roadPoint } from './circuit';
import { collisionWorld, gateWorld, islandWorld, PALM_SPOTS } from './island';
import { placed, SUN } from './mesh-builder';
import { hash, range } from './noise';
import { trackPaintings } from './paint';
import { balloon, cone, gantry, lighthouse, palm, sea, sky } from './props';
import { COURSE_ID } from './race-data';

const model = (name: string, mesh: Mesh, matrix = IDENTITY): PizEntry => ({
  name,
  bytes: writeClump([{ mesh, matrix }]),
});

const script = (name: string, text: string): PizEntry => ({
  name,
  bytes: new TextEncoder().encode(text.replaceAll('\n', '\r\n')),
});

const COURSE = `-- Pebble Bay, an invented track
Course_Id(${COURSE_ID})
Texture_Dictionary_Filename("Bay.txd")
World_Bsp_Filename("Island.bsp")
Collision_Bsp_Filename("Collide.bsp")
AI_Bsp_Filename("Gates.bsp")
Lights_Filename("Lights.dff")
Sky_Filename(0, "Sky.dff")
Setup_Fog(18, 110, 200, 226, 240)
UVA_Filename(0, "Tide.uva")
Spline_Filename(0, "Surf.spl")

local PALM = 3
local BALLOON = PALM + 1
Clump_Filename(0, "Sea.dff")
Clump_Filename(1, "Gantry.dff")
Clump_Filename(2, "Lighthouse.dff")
Clump_Filename(PALM, "Palm.dff")
Clump_Filename(BALLOON, "Balloon.dff")
Clump_Exclude_From_World(0) -- drawn in a later pass

Mts_Filename(0, "Palms.mts")
Mts_Filename(1, "Glow.mts")
Clump_Mts_Pair(PALM, 0)
General_Anim_Filename(0, "Drift.anm")
SetClumpAnim(BALLOON, 0)

RWP_Object(0, "Cones", "Cone.dff", "Cones.mts")
RWP_Object_Box(0, 1.5, 4.2, 1.5)
`;

const LAPS = `Lap_Variations(1)
Lap_Line(0)
Lap_Line_End()
Safe_Start_Lines(2, 6)
Split_Sector(0, 24)
Split_Sector(1, 48)
`;

const PICKUPS = [11, 19, 6, 16].map((type, index) => {
  const place = roadPoint(0.15 + index * 0.22, 0, 0.3).map((value) => value.toFixed(2));
  return `Set_Current_Position(${place.join(', ')})\nSet_Current_Type(${type})\nSet_Current_Respawn_Time(10)\nPlace_Powerup()\n`;
});

function drift(): Path {
  const angles = range(33, (key) => (key / 16) * Math.PI + 2);
  const positions = Float32Array.from(
    angles.flatMap((angle) => [Math.sin(angle) * 26, 11 + Math.sin(angle * 2), Math.cos(angle) * 20]),
  );
  return {
    seconds: 96,
    times: angles.map((_, key) => key * 3),
    positions,
    rotations: Float32Array.from(angles.flatMap(() => [0, 0, 0, 1])),
  };
}

const lights = (): Bytes =>
  writeClump([
    { matrix: IDENTITY, light: { type: 'ambient', colour: [0.3, 0.3, 0.34], radius: 0 } },
    {
      matrix: [
        ...normalise(cross([0, 1, 0], SUN)),
        0,
        ...normalise(cross(SUN, cross([0, 1, 0], SUN))),
        0,
        ...SUN,
        0,
        0,
        0,
        0,
        1,
      ],
      light: { type: 'directional', colour: [0.6, 0.58, 0.5], radius: 0 },
    },
  ]);

export const trackEntries = (): PizEntry[] => [
  script('COURSE.LUA', COURSE),
  script('LAPDATA.LUA', LAPS),
  script('POWERUPS_GOLD.LUA', PICKUPS.join('\n')),
  { name: 'LIGHTS.DFF', bytes: lights() },
  { name: 'TIDE.UVA', bytes: writeUvScroll('Tide', 24, [1, 1]) },
  { name: 'DRIFT.ANM', bytes: writeAnimation(drift()) },
  {
    name: 'SURF.SPL',
    bytes: writeSpline(
      range(12, (point) => [Math.sin(point / 8 - 0.7) * 52, 0.1, Math.cos(point / 8 - 0.7) * 44]).flat(),
    ),
  },
  {
    name: 'PALMS.MTS',
    bytes: writeMatrices(PALM_SPOTS.map((spot, index) => placed(spot, index, 0.85 + hash(index) * 0.5))),
  },
  {
    name: 'CONES.MTS',
    bytes: writeMatrices(range(16, (index) => placed(roadPoint(0.02 + (index >> 1) * 0.006, index % 2 ? 1.9 : -1.9)))),
  },
  { name: 'GLOW.MTS', bytes: writeMatrices([placed([-2, groundHeight(-2, -3) + 6.8, -3])]) },
  { name: 'ISLAND.BSP', bytes: writeWorld(islandWorld()) },
  { name: 'COLLIDE.BSP', bytes: writeWorld(collisionWorld()) },
  { name: 'GATES.BSP', bytes: writeWorld(gateWorld()) },
  { name: 'BAY.TXD', bytes: writePcDictionary(trackPaintings()) },
  model('PALM.DFF', palm()),
  model('CONE.DFF', cone()),
  model('BALLOON.DFF', balloon()),
  model('SEA.DFF', sea()),
  model('SKY.DFF', sky()),
  model('GANTRY.DFF', gantry(), placed(roadPoint(0), headingAt(0))),
  model('LIGHTHOUSE.DFF', lighthouse(), placed([-2, groundHeight(-2, -3), -3])),
];
