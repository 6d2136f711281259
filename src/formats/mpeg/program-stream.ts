import type { Movie } from '../../assets/movie';
import { ProblemError } from '../../assets/problem';
import type { Clip } from '../../assets/sounds';
import { checkLimit, checkPictureSize } from '../binary/limits';
import { rangeSource, type Source } from '../binary/source';
import { MP2_FRAME_SAMPLES } from '../codecs/mp2';
import type { Format, FormatFile } from '../format';
import { groupsFrom } from './groups';
import { packetsFrom, TICKS_A_SECOND } from './packets';
import { soundFramesFrom, ticksAFrame } from './sound';

const PROBED = 1 << 19;
const LONGEST_SECONDS = 24 * 3600;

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

/** Reads only the two ends of the file. */
async function readMovie({ source, probe }: FormatFile): Promise<Movie> {
  if (probe.head[4] >> 6 === 1) throw new ProblemError({ kind: 'unsupported', message: 'an MPEG-2 program stream.' });
  const streams = new Set<number>();
  for await (const { stream } of packetsFrom(rangeSource(source, 0, Math.min(PROBED, source.size)), 0))
    streams.add(stream);
  const [video = 0xe0, audio] = [0xe0, 0xc0].map((first) =>
    [...streams].find((stream) => stream >= first && stream < first + 0x20),
  );
  const { value: first, done } = await groupsFrom(source, video, 0).next();
  if (done || first.stamp === undefined || !first.pictures[0].sequence.framesPerSecond)
    throw new ProblemError({
      kind: 'damaged',
      offset: 0,
      message: 'it has no timed group of pictures after a sequence header.',
    });

  const {
    stamp: firstStamp,
    pictures: [{ sequence }],
  } = first;
  const { width, height, framesPerSecond } = sequence;
  checkPictureSize(width, height);
  checkLimit('movie side', Math.max(width, height));
  const secondsTo = (stamp = Number.NaN): number => (stamp - firstStamp) / TICKS_A_SECOND;
  const last =
    (await lastIn(
      source,
      (offset) => groupsFrom(source, video, offset, sequence),
      ({ stamp }) => secondsTo(stamp) > -0.01 && secondsTo(stamp) < LONGEST_SECONDS,
    )) ?? first;
  const sound = audio === undefined ? undefined : await soundOf(source, audio);
  return {
    kind: 'movie',
    codec: 'MPEG-1',
    width,
    height,
    framesPerSecond,
    frames: Math.round(secondsTo(last.stamp) * framesPerSecond) + last.pictures.length,
    sound,
    soundLead: sound ? -secondsTo(sound.layout.firstStamp) : 0,
    notes:
      audio !== undefined && !sound
        ? ['Its sound has no whole frame of MPEG-1 Layer II, the one kind that is supported.']
        : [],
    layout: { firstStamp, stream: video },
  };
}

export const mpg: Format = {
  id: 'mpg',
  label: 'MPEG movie',
  kind: 'movie',
  gapName: 'packs of video and sound',
  names: /\.mpe?g$/i,
  hasSignature: ({ word }) => word(0) === 0xba010000,
  read: async (file) => [await readMovie(file)],
};
