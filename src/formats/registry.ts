import type { FileKind } from '../assets/archive';
import { hex, ProblemError } from '../assets/problem';
import { piz } from './archives/piz';
import { zip } from './archives/zip';
import { bmp } from './common/bmp';
import { dds } from './common/dds';
import { ico } from './common/ico';
import { png } from './common/png';
import { looksLikeText, text } from './common/text';
import { wav } from './common/wav';
import type { Format, Probe } from './format';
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

const byName = (name: string): Format | undefined => FORMATS.find((format) => format.names.test(name));

export const kindByName = (name: string): FileKind => byName(name)?.kind ?? 'unknown';

/** By content first and name second. Throws when the name promises a format that the content is not. */
export function recognise(probe: Probe): Format | undefined {
  const signed = FORMATS.find((format) => format.hasSignature?.(probe));
  if (signed) return signed;
  const named = byName(probe.name);
  if (named && named !== text && !named.hasSignature && (probe.size > 0 || named.kind === 'text')) return named;
  if (probe.size > 0 && looksLikeText(probe.head.subarray(0, 0x1000))) return text;
  if (!named || named === text) return named;
  const start = Array.from(probe.head.subarray(0, 8), (byte) => hex(byte, 2).slice(2)).join(' ');
  const found = probe.size === 0 ? 'it is empty' : `its ${probe.size} bytes begin ${start}, which no known format does`;
  throw new ProblemError({ kind: 'damaged', offset: 0, message: `its name says “${named.label}”, but ${found}.` });
}
