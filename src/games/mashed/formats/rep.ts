import type { Bytes } from '../../../core/assets/address';
import { type Cell, type Column, numberColumns, type Tables, tablesOf, textColumn } from '../../../core/assets/tables';
import { timeText } from '../../../core/assets/time-text';
import { firstNonFinite, warnOfNonFinite } from '../../../core/formats/binary/finite';
import { checkLimit } from '../../../core/formats/binary/limits';
import type { Reader } from '../../../core/formats/binary/reader';
import { Writer } from '../../../core/formats/binary/writer';
import { type Format, whole } from '../../../core/formats/format';
import type { Ghost } from '../assets/ghost';
import { trackNameOf } from '../assets/known-names';

const [OLD_VERSION, VERSION] = [0x10a, 0x10b];
/** The header that both games write, and the longer one of BEST266.REP. Each has its counts at its own offset. */
const HEADER = { size: 412, countsAt: 360 };
const OLD_HEADER = { size: 432, countsAt: 368 };
const FRAME_SIZE = 36;
const STEPS_PER_SECOND = 60;
const TICKS_PER_SECOND = 3000;
/** Fully Loaded adds this to the course id of a lap on the mirrored track. */
const MIRRORED = 1000;

const LAP_COLUMNS: Column[] = [
  { name: 'Lap' },
  { name: 'Kind', format: 'hex' },
  ...numberColumns('Track', 'Allowed seconds', 'Last frame', 'Capacity'),
  ...numberColumns('End ticks', 'Start ticks', 'Split 1 ticks', 'Split 2 ticks', 'Frames a second'),
  textColumn('Track name'),
  textColumn('Time'),
];
const FRAME_COLUMNS = numberColumns(
  'Lap',
  'Frame',
  'X',
  'Y',
  'Z',
  'Rotation X',
  'Rotation Y',
  'Rotation Z',
  'Rotation W',
  'Ticks',
);

interface Lap {
  ghost: Ghost;
  summary: Cell[];
  /** One value for each frame. */
  ticks: number[];
}

/** A record is a header and whole frames. No size fits that with both kinds of header, so the size tells which it has. */
const headerOf = (recordSize: number): typeof HEADER | undefined =>
  [HEADER, OLD_HEADER].find(({ size }) => (recordSize - size) % FRAME_SIZE === 0);

function trackName(track: number): string {
  const name = trackNameOf(track % MIRRORED) ?? '';
  return name && track >= MIRRORED ? `${name}, mirrored` : name;
}

function readLap(reader: Reader): Lap {
  const version = reader.u32('version');
  const header = headerOf(reader.u32('size')) ?? HEADER;
  const track = reader.u32('course id');
  const allowedTime = reader.f32('allowed time');
  const framesPerSecond = STEPS_PER_SECOND / Math.max(1, reader.u32('steps a frame'));
  reader.skip(header.countsAt - reader.position, 'run-time state');
  const lastFrame = reader.i32('last frame');
  const capacity = reader.u32('capacity');
  reader.skip(4, 'run-time state');
  const times = ['end', 'start', 'first split', 'second split'].map((time) => reader.u32(`${time} time`));
  reader.skip(header.size - reader.position, 'run-time state');

  const count = Math.max(0, Math.min(lastFrame + 1, capacity));
  const frames = reader.f32s((count * FRAME_SIZE) / 4, 'frames');
  reader.skipRest('unrecorded frames');
  const words = new Uint32Array(frames.buffer, frames.byteOffset, frames.length);
  const [rotations, positions] = [new Float32Array(count * 4), new Float32Array(count * 3)];
  const ticks = reader.list(count, (frame) => {
    rotations.set(frames.subarray(frame * 9, frame * 9 + 4), frame * 4);
    positions.set(frames.subarray(frame * 9 + 4, frame * 9 + 7), frame * 3);
    return words[frame * 9 + 8];
  });
  if (firstNonFinite(positions) >= 0 || firstNonFinite(rotations) >= 0)
    warnOfNonFinite(reader, 'a frame of this lap holds NaN or infinity.', reader.base);
  const texts = [trackName(track), timeText(times[0] / TICKS_PER_SECOND)];
  return {
    ghost: { track: track % MIRRORED, framesPerSecond, rotations, positions },
    summary: [version, track, allowedTime, lastFrame, capacity, ...times, framesPerSecond, ...texts],
    ticks,
  };
}

/** Records follow each other until one whose size is 0. */
export function readGhosts(reader: Reader): Tables {
  const laps: Lap[] = [];
  reader.attempt('after the laps shown', () => {
    for (let size = reader.peekU32(4), frames = 0; size; size = reader.peekU32(4)) {
      const lap = readLap(reader.section(size, `lap ${laps.length}`));
      checkLimit('table rows', (frames += lap.ticks.length));
      laps.push(lap);
    }
    reader.skipRest('unused room');
  });
  const frameRows = laps.flatMap(({ ghost: { rotations, positions }, ticks }, lap) =>
    ticks.map((time, frame) => [
      lap,
      frame,
      ...positions.subarray(frame * 3, frame * 3 + 3),
      ...rotations.subarray(frame * 4, frame * 4 + 4),
      time,
    ]),
  );
  const aboutTicks = 'A second has 3,000 ticks.';
  const tables = tablesOf(
    {
      name: 'Laps',
      columns: LAP_COLUMNS,
      rows: laps.map(({ summary }, lap) => [lap, ...summary]),
      note: `Track is the course id, plus 1000 for the mirrored track. ${aboutTicks}`,
    },
    { name: 'Frames', columns: FRAME_COLUMNS, rows: frameRows, note: aboutTicks },
  );
  return { ...tables, plot: { kind: 'ghosts', ghosts: laps.map(({ ghost }) => ghost) } };
}

export function writeGhosts(ghosts: Ghost[]): Bytes {
  const writer = new Writer();
  for (const { track, framesPerSecond, rotations, positions } of ghosts) {
    const count = positions.length / 3;
    const ticksAt = (frame: number): number => (frame * TICKS_PER_SECOND) / framesPerSecond;
    const header = new Writer()
      .u32(VERSION, HEADER.size + count * FRAME_SIZE, track)
      .f32(count / framesPerSecond)
      .u32(STEPS_PER_SECOND / framesPerSecond)
      .padTo(HEADER.countsAt)
      .u32(count - 1, count, 0, ticksAt(count - 1))
      .padTo(HEADER.size);
    writer.bytes(header.finish());
    for (let frame = 0; frame < count; frame++) {
      writer
        .bytes(rotations.subarray(frame * 4, frame * 4 + 4), positions.subarray(frame * 3, frame * 3 + 3))
        .u32(0, ticksAt(frame));
    }
  }
  return writer.zeros(8).finish();
}

export const rep: Format = {
  id: 'rep',
  label: 'Ghost laps',
  kind: 'table',
  names: /\.rep$/i,
  hasGenericNames: true,
  hasSignature: ({ name, word }) =>
    ([OLD_VERSION, VERSION].includes(word(0)) && headerOf(word(4)) !== undefined) ||
    (/\.rep$/i.test(name) && word(4) === 0),
  read: whole(readGhosts),
};
