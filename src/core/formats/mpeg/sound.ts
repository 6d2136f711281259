import type { Clip } from '../../assets/sounds';
import type { Source } from '../binary/source';
import { concat } from '../binary/writer';
import { MP2_FRAME_SAMPLES, Mp2Decoder, type Mp2Header, mp2HeaderAt } from '../codecs/mp2';
import { offsetBefore, packetsFrom, TICKS_A_SECOND } from './packets';

export interface SoundFrame {
  stamp: number;
  header: Mp2Header;
  bytes: Uint8Array;
}

export const ticksAFrame = (rate: number): number => (MP2_FRAME_SAMPLES * TICKS_A_SECOND) / rate;

/** The frames of a stream from its first time stamp after `offset`. */
export async function* soundFramesFrom(
  source: Source,
  stream: number,
  offset: number,
  end?: number,
): AsyncGenerator<SoundFrame> {
  let pending = new Uint8Array(0);
  let stamp: number | undefined;
  let isInStep = false;
  for await (const packet of packetsFrom(source, offset, end)) {
    if (packet.stream !== stream) continue;
    stamp ??= packet.stamp;
    if (stamp === undefined) continue;
    pending = concat([pending, packet.payload]);
    let at = 0;
    while (at + 4 <= pending.length) {
      const header = mp2HeaderAt(pending, at);
      if (header && at + header.size + (isInStep ? 0 : 4) > pending.length) break;
      // Sound can look like a header, so the first must be followed by another.
      isInStep = header !== undefined && (isInStep || mp2HeaderAt(pending, at + header.size)?.rate === header.rate);
      if (header && isInStep) {
        yield { stamp, header, bytes: pending.subarray(at, at + header.size) };
        stamp += ticksAFrame(header.rate);
      }
      at += header && isInStep ? header.size : 1;
    }
    pending = pending.subarray(at);
  }
}

/** Fills `out` from the MP2 frame numbered `first`. What is missing stays silent. */
export async function decodeMpegSound(
  source: Source,
  { rate, channels }: Clip,
  { firstStamp, stream }: { firstStamp: number; stream: number },
  first: number,
  out: Int16Array,
): Promise<void> {
  const decoder = new Mp2Decoder();
  const offset = first === 0 ? 0 : await offsetBefore(source, stream, firstStamp + first * ticksAFrame(rate));
  for await (const { stamp, header, bytes } of soundFramesFrom(source, stream, offset)) {
    const at = (Math.round((stamp - firstStamp) / ticksAFrame(rate)) - first) * MP2_FRAME_SAMPLES * channels;
    if (at >= out.length) return;
    if (at >= 0 && header.channels === channels) decoder.decode(bytes, header, out.subarray(at));
  }
}
