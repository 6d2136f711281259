import { ai } from '../../games/mashed/formats/ai';
import { bum } from '../../games/mashed/formats/bum';
import { cmp } from '../../games/mashed/formats/cmp';
import { dat } from '../../games/mashed/formats/dat';
import { led } from '../../games/mashed/formats/led';
import { aid, gsd } from '../../games/mashed/formats/leftovers';
import { lua } from '../../games/mashed/formats/lua';
import { mts } from '../../games/mashed/formats/mts';
import { piz } from '../../games/mashed/formats/piz';
import { rep } from '../../games/mashed/formats/rep';
import { save } from '../../games/mashed/formats/save';
import { controls, videoSettings } from '../../games/mashed/formats/settings';
import type { FileKind } from '../assets/archive';
import { program, zip, zipAfterStub } from './archives/zip';
import { bmp } from './common/bmp';
import { dds } from './common/dds';
import { ico } from './common/ico';
import { jpeg } from './common/jpeg';
import { png } from './common/png';
import { text } from './common/text';
import { tga } from './common/tga';
import { wav } from './common/wav';
import type { Format } from './format';
import { mpg } from './mpeg/program-stream';
import { cue, disc } from './playstation/disc';
import { lzs, lzssArchive } from './playstation/lzss-archive';
import { str, xa } from './playstation/str';
import { tim } from './playstation/tim';
import { amongChunks } from './renderware/among-chunks';
import { anm } from './renderware/animation';
import { CHUNK_RUN_FORMATS } from './renderware/chunk-run';
import { CHUNK } from './renderware/chunk-types';
import { rwf } from './renderware/font';
import { soundStream } from './renderware/sound/stream';
import { waveDictionary } from './renderware/sound/wave-dictionary';
import { spl } from './renderware/spline';
import { UNSUPPORTED_FORMATS } from './unsupported';

/** Strong signatures come before weak ones. */
export const FORMATS: Format[] = [
  piz,
  disc,
  ...UNSUPPORTED_FORMATS,
  zip,
  program,
  tga,
  wav,
  mpg,
  xa,
  str,
  tim,
  png,
  jpeg,
  dds,
  bmp,
  lzssArchive,
  mts,
  ...CHUNK_RUN_FORMATS,
  amongChunks(rwf, CHUNK.FONT),
  amongChunks(anm, CHUNK.ANIMATION),
  amongChunks(spl, CHUNK.SPLINE),
  soundStream,
  amongChunks(waveDictionary, CHUNK.WAVEDICT),
  amongChunks(led, CHUNK.LED),
  amongChunks(ai, CHUNK.AI),
  rep,
  save,
  cmp,
  ico,
  dat,
  lzs,
  zipAfterStub,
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
