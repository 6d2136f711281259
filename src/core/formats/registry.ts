import { FormatCatalogue, type FormatDescription } from '../assets/catalogue';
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
import { cabinet, cabinetVolume } from './installshield/cabinet';
import { mpg } from './mpeg/program-stream';
import { cdAudio } from './playstation/cd-audio';
import { cue } from './playstation/cue';
import { disc } from './playstation/disc';
import { lzs, lzssArchive } from './playstation/lzss-archive';
import { str, xa } from './playstation/str';
import { tim } from './playstation/tim';
import { vab, vabBody } from './playstation/vab';
import { vag } from './playstation/vag';
import { amongChunks } from './renderware/among-chunks';
import { anm } from './renderware/animation';
import { CHUNK_RUN_FORMATS } from './renderware/chunk-run';
import { CHUNK } from './renderware/chunk-types';
import { rwf } from './renderware/font';
import { soundStream } from './renderware/sound/stream';
import { waveDictionary } from './renderware/sound/wave-dictionary';
import { spl } from './renderware/spline';
import { UNSUPPORTED_FORMATS } from './unsupported';
import { xdvdfs } from './xbox/xdvdfs';

/** Where two signatures match, the earlier format wins. */
const CORE_FORMATS: Format[] = [
  cdAudio,
  // A whole Xbox disc has an ISO 9660 volume too, which holds none of the game.
  xdvdfs,
  disc,
  ...UNSUPPORTED_FORMATS,
  cabinet,
  cabinetVolume,
  zip,
  program,
  tga,
  wav,
  mpg,
  xa,
  str,
  tim,
  vab,
  vag,
  vabBody,
  png,
  jpeg,
  dds,
  bmp,
  lzssArchive,
  ...CHUNK_RUN_FORMATS,
  amongChunks(rwf, CHUNK.FONT),
  amongChunks(anm, CHUNK.ANIMATION),
  amongChunks(spl, CHUNK.SPLINE),
  soundStream,
  amongChunks(waveDictionary, CHUNK.WAVEDICT),
  ico,
  lzs,
  zipAfterStub,
  cue,
  text,
];

/** The formats that a workspace knows: a game's own, and those of the core. */
export class FormatRegistry extends FormatCatalogue<Format> {
  constructor(gameFormats: Format[] = []) {
    const weakness = (format: Format): number => Number(format.hasWeakSignature ?? false);
    super([...gameFormats, ...CORE_FORMATS].sort((a, b) => weakness(a) - weakness(b)));
  }

  /** The formats without their code, which cannot be sent to another thread. */
  describe(): FormatDescription[] {
    return this.all.map(({ embedded: _embedded, ...format }) => {
      const data = Object.entries(format).filter(([, value]) => typeof value !== 'function');
      return Object.fromEntries(data) as unknown as FormatDescription;
    });
  }
}
