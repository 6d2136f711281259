import type { FileKind } from '../assets/archive';
import { piz } from './archives/piz';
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
