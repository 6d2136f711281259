import type { Asset } from '../../assets/asset';
import type { Movie, StrFrame } from '../../assets/movie';
import type { Clip } from '../../assets/sounds';
import { checkLimit, checkPictureSize } from '../binary/limits';
import type { Reader } from '../binary/reader';
import { xaFramesASector } from '../codecs/ps-adpcm';
import type { Format, FormatFile, Probe } from '../format';
import { dataOffset, type SectorLayout, sectorLayouts } from './sectors';

const VIDEO_MAGIC = 0x80010160;
const IS_AUDIO = 4;
const UNUSED_CODING_BITS = 0xaa;
const SECTORS_AT_ONCE = 1024;
const SECTORS_PROBED = 16;
export const CHUNK_PAYLOAD = 2016;

const isAudioAt = ({ head, word }: Probe, layout: SectorLayout, at: number): boolean =>
  layout.hasSubheader &&
  at < head.length &&
  (head[at - 6] & 0x2e) === 0x24 &&
  (head[at - 5] & UNUSED_CODING_BITS) === 0 &&
  word(at - 8) === word(at - 4);

function streamLayout(probe: Probe): SectorLayout | undefined {
  const count = (layout: SectorLayout): number =>
    Array.from({ length: SECTORS_PROBED }, (_, sector) => dataOffset(layout, sector)).filter(
      (at) => probe.word(at) === VIDEO_MAGIC || isAudioAt(probe, layout, at),
    ).length;
  return sectorLayouts(probe)
    .filter((layout) => count(layout) > 0)
    .sort((a, b) => count(b) - count(a))[0];
}

interface Voice {
  coding: number;
  /** Their numbers. */
  sectors: number[];
}

/** What a pass over every sector's header finds. */
class Survey {
  readonly frames: (StrFrame & { number: number })[] = [];
  readonly voices = new Map<string, Voice>();
  video?: { width: number; height: number; version: number };
  otherSectors = 0;

  constructor(readonly layout: SectorLayout) {}

  add(reader: Reader, sector: number): void {
    const { hasSubheader, dataAt } = this.layout;
    reader.skip(hasSubheader ? dataAt - 8 : dataAt, 'sync and address');
    const [file, channel, submode = 0, coding] = reader.bytes(hasSubheader ? 8 : 0, 'subheader');
    if (submode & IS_AUDIO) {
      const name = `file ${file} channel ${channel}`;
      const voice = this.voices.get(name) ?? { coding, sectors: [] };
      this.voices.set(name, voice).get(name)?.sectors.push(sector);
    } else if (reader.peekU32() === VIDEO_MAGIC) this.addChunk(reader, sector);
    else this.otherSectors++;
    reader.skipRest('sector data');
  }

  private addChunk(reader: Reader, sector: number): void {
    reader.u32('magic');
    const [index, count, number] = [reader.u16('chunk index'), reader.u16('chunk count'), reader.u32('frame number')];
    reader.u32('frame size');
    const size = { width: reader.u16('width'), height: reader.u16('height') };
    const header = reader.u16s(6, 'copy of the frame header');
    this.video ??= { ...size, version: header[3] };
    if (this.frames.at(-1)?.number !== number)
      this.frames.push({ number, time: sector, chunks: Array.from({ length: Math.min(count, 128) }, () => -1) });
    const { chunks } = this.frames[this.frames.length - 1];
    if (index < chunks.length) chunks[index] = reader.offset;
  }

  clipOf(name: string, { coding, sectors }: Voice): Clip {
    const [channels, bits] = [coding & 1 ? 2 : 1, coding & 0x10 ? 8 : 4] as const;
    const layout = { bits, sectors: Uint32Array.from(sectors, (sector) => dataOffset(this.layout, sector)) };
    return {
      name,
      codec: 'xa',
      rate: coding & 4 ? 18_900 : 37_800,
      channels,
      frames: sectors.length * xaFramesASector(bits, channels),
      layout,
    };
  }
}

function movieOf(survey: Survey, { width, height, version }: NonNullable<Survey['video']>, sectorCount: number): Movie {
  checkPictureSize(width, height);
  checkLimit('movie side', Math.max(width, height));
  const [first] = survey.voices;
  const sound = first && survey.clipOf(...first);
  // Sound must come exactly as fast as it plays, so its spacing tells the disc's speed.
  const spacing = first && first[1].sectors[1] - first[1].sectors[0];
  const isSingleSpeed = sound && (spacing * sound.rate * first[1].sectors.length) / sound.frames < 110;
  const speed = isSingleSpeed ? 75 : 150;
  const starts = survey.frames.map(({ time }) => time);
  const sectorsAFrame = starts.length > 1 ? (starts[starts.length - 1] - starts[0]) / (starts.length - 1) : sectorCount;
  const isNearlyWhole = Math.abs(sectorsAFrame - Math.round(sectorsAFrame)) * (starts.length - 1) <= 1;
  const notes = [
    !survey.layout.hasSubheader &&
      `These 2,048-byte sectors cannot hold sound${survey.otherSectors > 0 ? ', and the gaps between frames suggest that there was some' : ''}. A BIN image of the disc keeps it.`,
    !sound && 'With no sound to tell the disc’s speed, the frame rate assumes double speed.',
  ].filter((note) => typeof note === 'string');
  return {
    kind: 'movie',
    codec: `STR version ${version}`,
    width,
    height,
    frames: starts.length,
    framesPerSecond: speed / (isNearlyWhole ? Math.round(sectorsAFrame) : sectorsAFrame),
    sound,
    soundLead: 0,
    notes,
    layout: { strFrames: survey.frames.map(({ chunks, time }) => ({ chunks, time: (time - starts[0]) / speed })) },
  };
}

async function readStream(file: FormatFile): Promise<Asset[]> {
  const survey = new Survey(streamLayout(file.probe) ?? sectorLayouts(file.probe)[0]);
  const { start, size } = survey.layout;
  const count = Math.floor((file.source.size - start) / size);
  for (let first = 0; first < count; first += SECTORS_AT_ONCE) {
    const reader = await file.reader(start + first * size, SECTORS_AT_ONCE * size);
    for (let sector = first; reader.remaining >= size; sector++) survey.add(reader.section(size, 'sector'), sector);
  }
  const broken = survey.frames.findIndex(({ chunks }) => chunks.includes(-1));
  if (broken >= 0) file.warn({ kind: 'damaged', message: `frame ${broken} lacks some of its sectors.` });
  const clips = Array.from(survey.voices, ([name, voice]) => survey.clipOf(name, voice));
  const sounds: Asset[] = clips.length > (survey.video ? 1 : 0) ? [{ kind: 'sounds', isBank: true, clips }] : [];
  if (!survey.video && clips.length === 0)
    throw (await file.reader(0, 0)).unsupported(
      'its sectors hold no video, and 2,048-byte sectors cannot hold XA sound. Open a BIN image of the disc.',
    );
  return [...(survey.video ? [movieOf(survey, survey.video, count)] : []), ...sounds];
}

const hasSignature = (probe: Probe): boolean => streamLayout(probe) !== undefined;

export const xa: Format = {
  id: 'xa',
  label: 'XA sound',
  kind: 'sound',
  names: /\.xa$/i,
  hasSignature: ({ name, size }) => /\.xa$/i.test(name) && size >= 2048,
  read: readStream,
};
export const str: Format = {
  id: 'str',
  label: 'PlayStation movie',
  kind: 'movie',
  gapName: 'file header, or part of a sector',
  names: /\.str$/i,
  hasSignature,
  read: readStream,
};
