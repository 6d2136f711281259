import type { Format } from '../../../core/formats/format';
import { amongChunks } from '../../../core/formats/renderware/among-chunks';
import { ai } from './ai';
import { bum } from './bum';
import { MASHED_CHUNK } from './chunk-types';
import { cmp } from './cmp';
import { dat } from './dat';
import { executable } from './executable';
import { led } from './led';
import { aid, gsd } from './leftovers';
import { lua } from './lua';
import { mts } from './mts';
import { piz } from './piz';
import { repackPiz } from './piz-repack';
import { rep } from './rep';
import { save } from './save';
import { controls, videoSettings } from './settings';

export const MASHED_FORMATS: Format[] = [
  { ...piz, repack: repackPiz },
  mts,
  amongChunks(led, MASHED_CHUNK.LED),
  amongChunks(ai, MASHED_CHUNK.AI),
  rep,
  save,
  cmp,
  dat,
  bum,
  aid,
  gsd,
  videoSettings,
  controls,
  lua,
  executable,
];
