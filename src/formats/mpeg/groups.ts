import { ProblemError } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import type { Source } from '../binary/source';
import { concat } from '../binary/writer';
import { type CodedPicture, readSequenceHeader, type Sequence } from '../codecs/mpeg1-picture';
import { nextStartCode, packetsFrom, TICKS_A_SECOND } from './packets';

const [PICTURE, LAST_SLICE, SEQUENCE, EXTENSION, GROUP] = [0, 0xaf, 0xb3, 0xb5, 0xb8];

export interface GroupPicture extends CodedPicture {
  type: number;
  /** Its place among the group's pictures as they are shown. */
  place: number;
}

/** Pictures that can be decoded together, in the order that they are stored. */
export interface Group {
  pictures: GroupPicture[];
  /** When its first picture is shown, once any picture so far has had a time stamp. */
  stamp?: number;
}

interface Unit {
  code: number;
  bytes: Uint8Array;
  stamp?: number;
}

/** What lies between one start code and the next. A packet's time stamp goes to the first picture that starts in it. */
async function* unitsFrom(source: Source, stream: number, offset: number): AsyncGenerator<Unit> {
  let open: { code: number; parts: Uint8Array[]; size: number; stamp?: number } | undefined;
  // The last three bytes, which may begin a start code.
  let held = new Uint8Array(0);
  let heldStamp: number | undefined;
  for await (const packet of packetsFrom(source, offset)) {
    if (packet.stream !== stream) continue;
    const bytes = concat([held, packet.payload]);
    let { stamp } = packet;
    let at = 0;
    for (
      let found = nextStartCode(bytes, 0);
      found >= 0 && found + 4 <= bytes.length;
      found = nextStartCode(bytes, at)
    ) {
      if (open) yield { code: open.code, stamp: open.stamp, bytes: concat([...open.parts, bytes.subarray(at, found)]) };
      const isOwn = found >= held.length;
      open = { code: bytes[found + 3], parts: [], size: 0, stamp: isOwn ? stamp : heldStamp };
      if (open.code === PICTURE && isOwn) stamp = undefined;
      at = found + 4;
    }
    const kept = Math.max(at, bytes.length - 3);
    if (open) checkLimit('bytes of a coded picture', (open.size += kept - at));
    open?.parts.push(bytes.subarray(at, kept));
    [held, heldStamp] = [bytes.subarray(kept), stamp];
  }
  if (open) yield { code: open.code, stamp: open.stamp, bytes: concat([...open.parts, held]) };
}

/** The whole groups after `offset`. `known` stands in until a sequence header comes. */
export async function* groupsFrom(
  source: Source,
  stream: number,
  offset: number,
  known?: Sequence,
): AsyncGenerator<Group> {
  let sequence = known;
  let group: Group | undefined;
  const ticks = (frames: number): number => (frames * TICKS_A_SECOND) / (sequence?.framesPerSecond ?? 1);
  for await (const { code, bytes, stamp } of unitsFrom(source, stream, offset)) {
    if (code === SEQUENCE) {
      const next = readSequenceHeader(bytes);
      // A header of another size is damage, or another movie joined on: either way it cannot be shown.
      if (!sequence || (next.width === sequence.width && next.height === sequence.height)) sequence = next;
    } else if (code === EXTENSION && sequence && !group && offset === 0) {
      throw new ProblemError({ kind: 'unsupported', message: 'MPEG-2 video.' });
    } else if (code === GROUP) {
      if (group?.pictures.length) yield group;
      group = {
        pictures: [],
        stamp: group?.stamp === undefined ? undefined : group.stamp + ticks(group.pictures.length),
      };
    } else if (code === PICTURE && group && sequence) {
      const place = (bytes[0] << 2) | (bytes[1] >> 6);
      checkLimit(
        'pictures in a group',
        group.pictures.push({ sequence, header: bytes, slices: [], place, type: (bytes[1] >> 3) & 7 }),
      );
      if (stamp !== undefined) group.stamp ??= stamp - ticks(place);
    } else if (code > PICTURE && code <= LAST_SLICE) group?.pictures.at(-1)?.slices.push({ row: code - 1, bytes });
  }
  if (group?.pictures.length) yield group;
}
