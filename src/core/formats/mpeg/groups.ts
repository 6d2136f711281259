import { ProblemError } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import type { Source } from '../binary/source';
import { concat } from '../binary/writer';
import { type CodedPicture, readSequenceHeader, type Sequence } from '../codecs/mpeg1-picture';
import { nextStartCode, type Packet, packetsFrom, TICKS_A_SECOND } from './packets';

export const [PICTURE, SEQUENCE, GROUP] = [0, 0xb3, 0xb8];
const [LAST_SLICE, EXTENSION] = [0xaf, 0xb5];

/** `what` is a kind of MPEG that the viewer recognises but does not decode. */
export const unsupportedMpeg = (what: string): ProblemError =>
  new ProblemError({
    kind: 'unsupported',
    message: `${what}. The viewer plays only MPEG-1 movies. Open this file in a player such as VLC, or convert it with ffmpeg.`,
  });

type Payloads = AsyncIterable<Pick<Packet, 'stamp' | 'payload'>>;

export interface GroupPicture extends CodedPicture {
  type: number;
  /** Its place among the group's pictures as they are shown. */
  place: number;
}

/** Pictures that can be decoded together, in the order that they are stored. */
export interface Group {
  pictures: GroupPicture[];
  /** When its first picture is shown. It is unknown until some picture has had a time stamp. */
  stamp?: number;
}

interface Unit {
  code: number;
  bytes: Uint8Array;
  stamp?: number;
}

/** What lies between one start code and the next. A packet's time stamp goes to the first picture that starts in it. */
async function* unitsIn(packets: Payloads): AsyncGenerator<Unit> {
  let open: { code: number; parts: Uint8Array[]; size: number; stamp?: number } | undefined;
  // The last bytes, if they may begin a start code.
  let held: Uint8Array = new Uint8Array(0);
  let heldStamp: number | undefined;
  for await (const packet of packets) {
    const bytes = held.length > 0 ? concat([held, packet.payload]) : packet.payload;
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
    const kept = bytes.includes(0, -3) ? Math.max(at, bytes.length - 3) : bytes.length;
    if (open) checkLimit('bytes of a coded picture', (open.size += kept - at));
    open?.parts.push(bytes.subarray(at, kept));
    [held, heldStamp] = [bytes.subarray(kept), stamp];
  }
  if (open) yield { code: open.code, stamp: open.stamp, bytes: concat([...open.parts, held]) };
}

/** The whole groups in a stream of video. `known` stands in until a sequence header comes. */
export async function* groupsIn(packets: Payloads, known?: Sequence, firstStamp?: number): AsyncGenerator<Group> {
  let sequence = known;
  let group: Group | undefined;
  let pictureSize = 0;
  const ticks = (frames: number): number => (frames * TICKS_A_SECOND) / (sequence?.framesPerSecond ?? 1);
  for await (const { code, bytes, stamp } of unitsIn(packets)) {
    if (code === SEQUENCE) {
      const next = readSequenceHeader(bytes);
      // A header of another size is damage, or another movie joined on: either way it cannot be shown.
      if (!sequence || (next.width === sequence.width && next.height === sequence.height)) sequence = next;
    } else if (code === EXTENSION && sequence && !group && !known) {
      throw unsupportedMpeg('MPEG-2 video');
    } else if (code === GROUP) {
      if (group?.pictures.length) yield group;
      group = {
        pictures: [],
        stamp: group?.stamp === undefined ? firstStamp : group.stamp + ticks(group.pictures.length),
      };
    } else if (code === PICTURE && group && sequence) {
      const place = (bytes[0] << 2) | (bytes[1] >> 6);
      checkLimit(
        'pictures in a group',
        group.pictures.push({ sequence, header: bytes, slices: [], place, type: (bytes[1] >> 3) & 7 }),
      );
      if (stamp !== undefined) group.stamp ??= stamp - ticks(place);
      pictureSize = 0;
    } else if (code > PICTURE && code <= LAST_SLICE) {
      const picture = group?.pictures.at(-1);
      if (!picture) continue;
      checkLimit('bytes of a coded picture', (pictureSize += bytes.length));
      picture.slices.push({ row: code - 1, bytes });
    }
  }
  if (group?.pictures.length) yield group;
}

async function* packetsOf(source: Source, stream: number, offset: number): Payloads {
  for await (const packet of packetsFrom(source, offset)) if (packet.stream === stream) yield packet;
}

/** The whole groups after `offset` in a program stream. */
export const groupsFrom = (source: Source, stream: number, offset: number, known?: Sequence): AsyncGenerator<Group> =>
  groupsIn(packetsOf(source, stream, offset), known);
