import type { Bytes } from '../../assets/address';
import { GHOST_FRAMES_PER_SECOND, type Ghost } from '../../assets/ghost';
import { type Cell, numberColumns, type Tables, tablesOf } from '../../assets/tables';
import type { Reader } from '../binary/reader';
import { Writer } from '../binary/writer';
import { type Format, whole } from '../format';

const KINDS = [0x10a, 0x10b];
const HEADER_SIZE = 432;
const FRAME_SIZE = 36;

interface GhostRecord extends Ghost {
  summary: Cell[];
  milliseconds: number[];
}

function readRecord(reader: Reader): GhostRecord {
  const kind = reader.u32('kind');
  reader.u32('size');
  const track = reader.u32('track');
  const allowedTime = reader.f32('allowed time');
  reader.skip(88 * 4, 'run-time pointers and constants');
  const lastFrame = reader.i32('last recorded frame');
  const capacity = reader.u32('capacity');
  reader.skip(4, 'unknown');
  const times = reader.u32s(4, 'times of unknown meaning');
  reader.skip(HEADER_SIZE - reader.position, 'run-time pointers and constants');

  const count = Math.max(0, Math.min(lastFrame + 1, capacity));
  const frames = reader.f32s((count * FRAME_SIZE) / 4, 'frames');
  reader.skipRest('unrecorded frames');
  const words = new Uint32Array(frames.buffer, frames.byteOffset, frames.length);
  const [rotations, positions] = [new Float32Array(count * 4), new Float32Array(count * 3)];
  const milliseconds = reader.list(count, (frame) => {
    rotations.set(frames.subarray(frame * 9, frame * 9 + 4), frame * 4);
    positions.set(frames.subarray(frame * 9 + 4, frame * 9 + 7), frame * 3);
    return words[frame * 9 + 8];
  });
  return {
    track,
    rotations,
    positions,
    milliseconds,
    summary: [kind, track, allowedTime, lastFrame, capacity, ...times],
  };
}

/** Records follow each other until one whose size is 0. */
export function readGhosts(reader: Reader): Tables {
  const records: GhostRecord[] = [];
  reader.attempt('after the laps shown', () => {
    for (let size = reader.peekU32(4); size; size = reader.peekU32(4)) {
      records.push(readRecord(reader.section(size, `lap ${records.length}`)));
    }
    reader.skipRest('unused room');
  });
  const frameRows = records.flatMap(({ rotations, positions, milliseconds }, lap) =>
    milliseconds.map((time, frame) => [
      lap,
      frame,
      ...positions.subarray(frame * 3, frame * 3 + 3),
      ...rotations.subarray(frame * 4, frame * 4 + 4),
      time,
    ]),
  );
  const tables = tablesOf(
    {
      name: 'Laps',
      columns: [
        { name: 'Lap' },
        { name: 'Kind', format: 'hex' },
        ...numberColumns(
          'Track',
          'Allowed seconds',
          'Last frame',
          'Capacity',
          ...[1, 2, 3, 4].map((time) => `Unknown ms ${time}`),
        ),
      ],
      rows: records.map(({ summary }, lap) => [lap, ...summary]),
      note: 'Whether Track is a course id or a menu row is not established.',
    },
    {
      name: 'Frames',
      columns: numberColumns(
        'Lap',
        'Frame',
        'X',
        'Y',
        'Z',
        'Rotation X',
        'Rotation Y',
        'Rotation Z',
        'Rotation W',
        'Milliseconds',
      ),
      rows: frameRows,
      note: `${GHOST_FRAMES_PER_SECOND} frames a second.`,
    },
  );
  return {
    ...tables,
    plot: {
      kind: 'ghosts',
      ghosts: records.map(({ track, positions, rotations }) => ({ track, positions, rotations })),
    },
  };
}

export function writeGhosts(ghosts: Ghost[]): Bytes {
  const writer = new Writer();
  for (const { track, rotations, positions } of ghosts) {
    const count = positions.length / 3;
    writer.u32(KINDS[0], HEADER_SIZE + count * FRAME_SIZE, track).f32(count / GHOST_FRAMES_PER_SECOND);
    writer
      .zeros(88 * 4)
      .u32(count - 1, count)
      .zeros(HEADER_SIZE - 94 * 4);
    for (let frame = 0; frame < count; frame++) {
      writer.bytes(rotations.subarray(frame * 4, frame * 4 + 4), positions.subarray(frame * 3, frame * 3 + 3)).zeros(8);
    }
  }
  return writer.zeros(8).finish();
}

export const rep: Format = {
  id: 'rep',
  label: 'Ghost laps',
  kind: 'table',
  names: /\.rep$/i,
  hasSignature: ({ name, word }) =>
    (KINDS.includes(word(0)) && (word(4) - HEADER_SIZE) % FRAME_SIZE === 0) || (/\.rep$/i.test(name) && word(4) === 0),
  read: whole(readGhosts),
};
