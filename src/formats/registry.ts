import type { FileKind } from '../assets/archive';
import { piz } from './archives/piz';
import { zip } from './archives/zip';
import { bmp } from './common/bmp';
import { dds } from './common/dds';
import { ico } from './common/ico';
import { png } from './common/png';
import { text } from './common/text';
import { wav } from './common/wav';
import type { Format } from './format';
import { ai } from './mashed/ai';
import { bum } from './mashed/bum';
import { cmp } from './mashed/cmp';
import { dat } from './mashed/dat';
import { led } from './mashed/led';
import { aid, gsd } from './mashed/leftovers';
import { lua } from './mashed/lua';
import { mts } from './mashed/mts';
import { rep } from './mashed/rep';
import { save } from './mashed/save';
import { controls, videoSettings } from './mashed/settings';
import { mpg } from './mpeg/program-stream';
import { cabinet, cue, disc } from './playstation/disc';
import { lzs, lzssArchive } from './playstation/lzss-archive';
import { str, xa } from './playstation/str';
import { tim } from './playstation/tim';
import { anm } from './renderware/animation';
import { CHUNK_RUN_FORMATS } from './renderware/chunk-run';
import { rwf } from './renderware/font';
import { soundStream } from './renderware/sound/stream';
import { waveDictionary } from './renderware/sound/wave-dictionary';
import { spl } from './renderware/spline';

/** Strong signatures come before weak ones. */
export const FORMATS: Format[] = [
  piz,
  disc,
  zip,
  cabinet,
  wav,
  mpg,
  xa,
  str,
  tim,
  png,
  dds,
  bmp,
  lzssArchive,
  mts,
  ...CHUNK_RUN_FORMATS,
  rwf,
  anm,
  spl,
  soundStream,
  waveDictionary,
  led,
  ai,
  rep,
  save,
  cmp,
  ico,
  dat,
  lzs,
  cue,
  bum,
  aid,
  gsd,
  videoSettings,
  controls,
  lua,
  text,
];

export const formatByName = (name: string): Format | undefined => FORMATS.find((format) => format.names.test(name));

export const kindByName = (name: string): FileKind => formatByName(name)?.kind ?? 'unknown';
