import type { Asset } from '../../assets/asset';
import { frameName, type Movie } from '../../assets/movie';
import { compareNames } from '../../assets/names';
import { type Clip, secondsOf } from '../../assets/sounds';
import { checkLimit, checkPictureSize } from '../binary/limits';
import { xaFramesASector } from '../codecs/ps-adpcm';
import type { Format, FormatFile, Probe } from '../format';
import { dataOffset, type SectorLayout, sectorLayouts, withFirstSectors } from './sectors';
import { type AudioStream, Survey, VIDEO_MAGIC, type VideoStream } from './str-survey';
import { timingOf } from './str-timing';

/** The speeds of a CD drive, in sectors a second. */
const [SINGLE_SPEED, DOUBLE_SPEED] = [75, 150];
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

function clipOf({ channel, coding, sectors }: AudioStream, layout: SectorLayout): Clip {
  const [channels, bits] = [coding & 1 ? 2 : 1, coding & 0x10 ? 8 : 4] as const;
  return {
    name: channel,
    codec: 'xa',
    rate: coding & 4 ? 18_900 : 37_800,
    channels,
    frames: sectors.length * xaFramesASector(bits, channels),
    layout: { bits, sectors: Uint32Array.from(sectors, (sector) => dataOffset(layout, sector)) },
  };
}

/** Sound must come exactly as fast as it plays, so its spacing tells the disc's speed. */
function speedOf({ sounds, layout }: Survey): number {
  const [sound] = sounds.values();
  if (!sound) return DOUBLE_SPEED;
  const { sectors } = sound;
  const needed = ((sectors[1] - sectors[0]) * sectors.length) / secondsOf(clipOf(sound, layout));
  return needed < (SINGLE_SPEED + DOUBLE_SPEED) / 2 ? SINGLE_SPEED : DOUBLE_SPEED;
}

/** Each movie's sound: that of its own channel, or else the next one that is on no movie's channel. */
function soundsOf(videos: VideoStream[], clips: Clip[]): (Clip | undefined)[] {
  const byChannel = new Map(clips.map((clip) => [clip.name, clip]));
  const videoChannels = new Set(videos.map(({ channel }) => channel));
  const spare = clips.filter(({ name }) => !videoChannels.has(name)).values();
  return videos.map(({ channel }) => byChannel.get(channel) ?? spare.next().value);
}

function moviesOf(survey: Survey, clips: Clip[], sectorCount: number): Movie[] {
  const videos = survey.videos.sort((a, b) => compareNames(a.channel, b.channel));
  const [sounds, speed] = [soundsOf(videos, clips), speedOf(survey)];
  // Where the sound has been lost, each movie is taken to have had one stream of it.
  const otherStreams = videos.length - 1 + Math.max(clips.length, videos.length);
  return videos.map(({ channel, frames }, index): Movie => {
    const [[{ width, height, version }], sound] = [frames, sounds[index]];
    checkPictureSize(width, height);
    checkLimit('movie side', Math.max(width, height));
    const starts = frames.map(({ firstSector }) => firstSector);
    const { framesPerSecond, times } = timingOf(starts, speed, otherStreams, sectorCount);
    const notes = [
      !survey.layout.hasSubheader &&
        `These 2,048-byte sectors cannot hold sound${survey.otherSectors > 0 ? ', and the gaps between frames suggest that there was some' : ''}. A BIN image of the disc keeps it.`,
      !channel && videos.length > 1 && 'They have no channel numbers, so the movies are told apart by their frames.',
      clips.length === 0 && 'With no sound to tell the disc’s speed, the frame rate assumes double speed.',
      sound &&
        sound.name !== channel &&
        videos.length > 1 &&
        `Its own channel has no sound, so it is given that of ${sound.name} (unconfirmed).`,
    ].filter((note) => typeof note === 'string');
    return {
      kind: 'movie',
      name: videos.length > 1 ? channel || `movie ${index + 1}` : undefined,
      codec: `STR version ${version}`,
      width,
      height,
      pixelAspect: 1,
      frames: frames.length,
      framesPerSecond,
      sound,
      soundLead: 0,
      notes,
      layout: { strFrames: frames.map(({ chunks }, frame) => ({ chunks, time: times[frame] })) },
    };
  });
}

async function readStream(file: FormatFile): Promise<Asset[]> {
  const probe = await withFirstSectors(file.probe);
  const survey = new Survey(streamLayout(probe) ?? sectorLayouts(probe)[0]);
  const { start, size } = survey.layout;
  const count = Math.floor((file.source.size - start) / size);
  for (let first = 0; first < count; first += SECTORS_AT_ONCE) {
    const reader = await file.reader(start + first * size, SECTORS_AT_ONCE * size);
    for (let sector = first; reader.remaining >= size; sector++) survey.add(reader.section(size, 'sector'), sector);
  }
  const clips = Array.from(survey.sounds.values(), (sound) => clipOf(sound, survey.layout));
  const movies = moviesOf(survey, clips, count);
  if (movies.length === 0 && clips.length === 0)
    throw (await file.reader(0, 0)).unsupported(
      'its sectors hold no video, and 2,048-byte sectors cannot hold XA sound. Open a BIN image of the disc.',
    );
  for (const { name, layout } of movies) {
    const broken = 'strFrames' in layout ? layout.strFrames.findIndex(({ chunks }) => chunks.includes(-1)) : -1;
    if (broken >= 0) file.warn({ kind: 'damaged', message: `${frameName(broken, name)} lacks some of its sectors.` });
  }
  if (start + count * size < file.source.size)
    file.warn({
      kind: 'damaged',
      offset: start + count * size,
      message: 'it ends in the middle of a sector, so it is cut short.',
    });
  const isBank = clips.length > (movies.length > 0 ? 1 : 0);
  return isBank ? [...movies, { kind: 'sounds', isBank, clips }] : movies;
}

const hasSignature = (probe: Probe): boolean => streamLayout(probe) !== undefined;
const traceLimit = { largestSize: 16 << 20, spanName: 'sectors' };

export const xa: Format = {
  id: 'xa',
  label: 'XA sound',
  kind: 'sound',
  names: /\.xa$/i,
  hasSignature: ({ name, size }) => /\.xa$/i.test(name) && size >= 2048,
  read: readStream,
  traceLimit,
};

export const str: Format = {
  id: 'str',
  label: 'PlayStation movie',
  kind: 'movie',
  gapName: 'file header, or part of a sector',
  names: /\.str$/i,
  hasSignature,
  hasDistantSignature: async (probe) => hasSignature(await withFirstSectors(probe)),
  read: readStream,
  traceLimit,
};
