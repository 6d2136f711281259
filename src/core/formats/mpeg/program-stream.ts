import type { Movie } from '../../assets/movie';
import { ProblemError } from '../../assets/problem';
import type { Clip } from '../../assets/sounds';
import { checkLimit, checkPictureSize } from '../binary/limits';
import { rangeSource, type Source } from '../binary/source';
import { MP2_FRAME_SAMPLES } from '../codecs/mp2';
import type { Sequence } from '../codecs/mpeg1-picture';
import type { Format, Probe } from '../format';
import { elementaryGroupsFrom, indexGroups } from './elementary-stream';
import { type Group, groupsFrom, SEQUENCE, unsupportedMpeg } from './groups';
import { PACK, packetsFrom, TICKS_A_SECOND } from './packets';
import { soundFramesFrom, ticksAFrame } from './sound';

const PROBED = 1 << 19;
const LONGEST_SECONDS = 24 * 3600;
const NAMES = /\.(mpe?g|m[12p]v)$/i;
const [TRANSPORT_PACKET, TRANSPORT_SYNC] = [188, 0x47];

/** The last thing that `read` finds, looking in ever longer ends of the file. */
async function lastIn<Item>(
  source: Source,
  read: (offset: number) => AsyncGenerator<Item>,
  isUsable: (item: Item) => boolean,
): Promise<Item | undefined> {
  for (let length = PROBED; ; length *= 4) {
    let last: Item | undefined;
    for await (const item of read(Math.max(0, source.size - length))) if (isUsable(item)) last = item;
    if (last ?? length >= source.size) return last;
  }
}

async function soundOf(
  source: Source,
  stream: number,
): Promise<(Clip & { layout: { firstStamp: number } }) | undefined> {
  const { value: first, done } = await soundFramesFrom(source, stream, 0, PROBED).next();
  if (done) return undefined;
  const { rate, channels } = first.header;
  const last = await lastIn(
    source,
    (offset) => soundFramesFrom(source, stream, offset),
    ({ stamp }) => stamp >= first.stamp && stamp < first.stamp + LONGEST_SECONDS * TICKS_A_SECOND,
  );
  const frames = (Math.round(((last ?? first).stamp - first.stamp) / ticksAFrame(rate)) + 1) * MP2_FRAME_SAMPLES;
  return { name: 'sound', codec: 'mp2', rate, channels, frames, layout: { firstStamp: first.stamp, stream } };
}

/** A stream's first group gives the movie's start and its shape. */
async function openingOf(groups: AsyncGenerator<Group>): Promise<{ first: Group; stamp: number; sequence: Sequence }> {
  const { value: first, done } = await groups.next();
  if (done || first.stamp === undefined || !first.pictures[0].sequence.framesPerSecond)
    throw new ProblemError({
      kind: 'damaged',
      offset: 0,
      message: 'it has no timed group of pictures after a sequence header.',
    });
  const [{ sequence }] = first.pictures;
  checkPictureSize(sequence.width, sequence.height);
  checkLimit('movie side', Math.max(sequence.width, sequence.height));
  return { first, stamp: first.stamp, sequence };
}

const shapeOf = ({ width, height, pixelAspect, framesPerSecond }: Sequence) =>
  ({ kind: 'movie', codec: 'MPEG-1', width, height, pixelAspect, framesPerSecond }) as const;

async function readElementaryStream(source: Source): Promise<Movie> {
  const { sequence } = await openingOf(elementaryGroupsFrom(source, { offset: 0, frame: 0 }));
  const { groups, frames } = await indexGroups(source);
  return { ...shapeOf(sequence), frames, soundLead: 0, notes: [], layout: { groups } };
}

/** Reads only the two ends of the file. */
async function readProgramStream(source: Source): Promise<Movie> {
  const streams = new Set<number>();
  for await (const { stream } of packetsFrom(rangeSource(source, 0, Math.min(PROBED, source.size)), 0))
    streams.add(stream);
  const [firstVideo, audio] = [0xe0, 0xc0].map((first) =>
    [...streams].find((stream) => stream >= first && stream < first + 0x20),
  );
  if (firstVideo === undefined && audio !== undefined) throw unsupportedMpeg('an MPEG stream of sound without video');
  const video = firstVideo ?? 0xe0;
  const { first, stamp: firstStamp, sequence } = await openingOf(groupsFrom(source, video, 0));
  const secondsTo = (stamp = Number.NaN): number => (stamp - firstStamp) / TICKS_A_SECOND;
  const last =
    (await lastIn(
      source,
      (offset) => groupsFrom(source, video, offset, sequence),
      ({ stamp }) => secondsTo(stamp) > -0.01 && secondsTo(stamp) < LONGEST_SECONDS,
    )) ?? first;
  const sound = audio === undefined ? undefined : await soundOf(source, audio);
  return {
    ...shapeOf(sequence),
    frames: Math.round(secondsTo(last.stamp) * sequence.framesPerSecond) + last.pictures.length,
    sound,
    soundLead: sound ? -secondsTo(sound.layout.firstStamp) : 0,
    notes:
      audio !== undefined && !sound
        ? ['Its sound has no whole frame of MPEG-1 Layer II, the one kind that is supported.']
        : [],
    layout: { firstStamp, stream: video },
  };
}

/** What a file's first bytes say that it is. Without an MPEG's name, only a start code at its very beginning counts. */
function containerOf({ name, head }: Probe): 'MPEG-1' | 'MPEG-2' | 'video' | 'transport' | undefined {
  const isNamed = NAMES.test(name);
  if (isNamed && [0, 1, 2].every((packet) => head[packet * TRANSPORT_PACKET] === TRANSPORT_SYNC)) return 'transport';
  // Any number of zeros may come before a start code.
  const at = isNamed ? head.findIndex((byte) => byte !== 0) : 2;
  if (at < 2 || head[0] !== 0 || head[1] !== 0 || head[at] !== 1) return undefined;
  if (head[at + 1] === PACK) return head[at + 2] >> 6 === 1 ? 'MPEG-2' : 'MPEG-1';
  return head[at + 1] === SEQUENCE ? 'video' : undefined;
}

/** The zeros before the first start code may fill more than the usual head. */
const pastZeros = (probe: Probe): Promise<Probe> => probe.from(0, 0x10000);

export const mpg: Format = {
  id: 'mpg',
  label: 'MPEG movie',
  kind: 'movie',
  gapName: 'packs of video and sound',
  names: NAMES,
  isExportedAsItIs: true,
  hasSignature: (probe) => containerOf(probe) !== undefined,
  hasDistantSignature: async (probe) => NAMES.test(probe.name) && containerOf(await pastZeros(probe)) !== undefined,
  async read({ source, probe }) {
    const container = containerOf(probe) ?? containerOf(await pastZeros(probe));
    if (container === 'transport') throw unsupportedMpeg('an MPEG-2 transport stream');
    if (container === 'MPEG-2') throw unsupportedMpeg('an MPEG-2 program stream');
    return [await (container === 'video' ? readElementaryStream(source) : readProgramStream(source))];
  },
};
