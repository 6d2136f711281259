import type { Bytes } from '../../assets/address';
import type { Source } from '../binary/source';

export const TICKS_A_SECOND = 90_000;
const WINDOW = 1 << 18;
const LONGEST_PACKET = 0x10006;
export const PACK = 0xba;
const FIRST_STREAM = 0xbb;

export interface Packet {
  stream: number;
  /** When the first picture or sound frame that starts in it is shown. */
  stamp?: number;
  payload: Bytes;
}

export function nextStartCode(bytes: Uint8Array, from: number): number {
  for (let at = bytes.indexOf(1, from + 2); at >= 0; at = bytes.indexOf(1, at + 1))
    if (bytes[at - 1] === 0 && bytes[at - 2] === 0) return at - 2;
  return -1;
}

function packetOf(stream: number, body: Bytes): Packet {
  let at = 0;
  while (body[at] === 0xff) at++;
  if (body[at] >> 6 === 1) at += 2;
  const kind = body[at] >> 4;
  if (kind !== 2 && kind !== 3) return { stream, payload: body.subarray(at + 1) };
  const stamp =
    ((body[at] >> 1) & 7) * 2 ** 30 +
    ((body[at + 1] << 22) | ((body[at + 2] >> 1) << 15) | (body[at + 3] << 7) | (body[at + 4] >> 1));
  return { stream, stamp, payload: body.subarray(at + (kind === 3 ? 10 : 5)) };
}

/** The packets of a program stream, from the first pack at or after `offset`. */
export async function* packetsFrom(source: Source, offset: number, end = source.size): AsyncGenerator<Packet> {
  let isInStep = false;
  for (let start = offset; start < end; ) {
    const bytes = await source.read(start, WINDOW);
    const limit = start + WINDOW >= source.size ? bytes.length : WINDOW - LONGEST_PACKET;
    let at = 0;
    while (at < limit) {
      const found = nextStartCode(bytes, at);
      const code = bytes[found + 3];
      isInStep = code === PACK || (isInStep && found === at);
      if (found < 0 || found >= limit) at = Math.max(limit, found);
      else if (!isInStep || code < FIRST_STREAM) at = found + (code === PACK ? 12 : 4);
      else {
        at = found + 6 + ((bytes[found + 4] << 8) | bytes[found + 5]);
        if (code >= 0xc0 && code < 0xf0) yield packetOf(code, bytes.subarray(found + 6, at));
      }
    }
    start += Math.max(1, at);
  }
}

/** An offset from which a stream's first time stamp is no later than `stamp`, found by halving. */
export async function offsetBefore(source: Source, stream: number, stamp: number): Promise<number> {
  let [low, high] = [0, source.size];
  while (high - low > WINDOW / 2) {
    const middle = Math.floor((low + high) / 2);
    let found = Number.POSITIVE_INFINITY;
    for await (const packet of packetsFrom(source, middle, high)) {
      if (packet.stream !== stream || packet.stamp === undefined) continue;
      found = packet.stamp;
      break;
    }
    if (found <= stamp) low = middle;
    else high = middle;
  }
  return low;
}
