import { IDENTITY, type Mesh } from '../assets/model';
import type { PizEntry } from '../formats/archives/piz';
import { writeClump } from '../formats/renderware/models/clump';
import { writeWorld } from '../formats/renderware/models/world';
import { writePcDictionary } from '../formats/renderware/textures/pc-dictionary';
import { groundHeight, headingAt, roadPoint } from './circuit';
import { collisionWorld, gateWorld, islandWorld } from './island';
import { placed } from './mesh-builder';
import { trackPaintings } from './paint';
import { balloon, cone, gantry, lighthouse, palm, sea, sky } from './props';

const model = (name: string, mesh: Mesh, matrix = IDENTITY): PizEntry => ({
  name,
  bytes: writeClump([{ mesh, matrix }]),
});

export const trackEntries = (): PizEntry[] => [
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
