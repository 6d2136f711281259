import { stemOf } from '../../assets/names';
import type { Clip, Sounds } from '../../assets/sounds';
import { checkLimit } from '../binary/limits';
import { latin1, type Reader, viewOf } from '../binary/reader';
import { alignUp } from '../binary/writer';
import { PS_FRAME_SAMPLES, PS_FRAME_SIZE } from '../codecs/ps-adpcm';
import type { Format, FormatFile } from '../format';

const HEADER_SIZE = 48;
const INTERLEAVED_START = 2048;
/** These versions hold the PS Vita's codec, which has other filters. */
const VITA_VERSIONS = [0x20001, 0x30000];

/** `size` bytes of one channel of PlayStation ADPCM. */
export const monoClip = (name: string, rate: number, offset: number, size: number): Clip => ({
  name,
  rate,
  channels: 1,
  frames: Math.floor(size / PS_FRAME_SIZE) * PS_FRAME_SAMPLES,
  codec: 'ps-adpcm',
  layout: { offset, size, packetSize: size, packetStride: size },
});

const bigEndian = (reader: Reader, name: string): number => reader.traced(viewOf(reader.bytes(4, name)).getUint32(0));

async function readVag(file: FormatFile): Promise<Sounds[]> {
  const header = await file.reader(0, HEADER_SIZE);
  const isInterleaved = header.name(4, 'signature') === 'VAGi';
  if (VITA_VERSIONS.includes(bigEndian(header, 'version')))
    throw header.unsupported('a VAG for the PS Vita. Convert it to WAV with a tool such as vgmstream.');
  const statedInterleave = header.u32('interleave');
  const channelSize = bigEndian(header, 'bytes in a channel');
  const rate = bigEndian(header, 'rate');
  header.skip(10, 'reserved');
  const statedChannels = header.u16('channels');
  const name = header.name(16, 'name') || stemOf(file.name);
  if (rate === 0 || rate > 768_000) throw header.damaged(`a sound cannot have a rate of ${rate} Hz.`, 16);

  const [start, channels, interleave] = isInterleaved
    ? [INTERLEAVED_START, statedChannels || 2, statedInterleave]
    : [HEADER_SIZE, 1, PS_FRAME_SIZE];
  checkLimit('sound channels', channels);
  if (interleave === 0 || interleave % PS_FRAME_SIZE !== 0)
    throw header.damaged(`an interleave of ${interleave} bytes is no whole number of frames.`, 8);

  const stored = Math.max(0, file.source.size - start);
  // A channel's block can be played only together with those of the other channels.
  const size = Math.min(alignUp(channelSize, interleave) * channels, stored - (stored % (interleave * channels)));
  const playable = isInterleaved ? size : stored;
  // Some converters count all or part of the header in the size.
  if (channelSize * channels > playable + HEADER_SIZE) {
    const message = `it is cut short: ${playable} of its ${channelSize * channels} bytes of sound are there.`;
    file.warn({ kind: 'damaged', offset: file.source.size, item: name, message });
  }
  const frames = Math.floor(Math.min(channelSize, size / channels) / PS_FRAME_SIZE) * PS_FRAME_SAMPLES;
  return [
    { kind: 'sounds', isBank: false, clips: [{ ...monoClip(name, rate, start, size), channels, interleave, frames }] },
  ];
}

export const vag: Format = {
  id: 'vag',
  label: 'VAG sound',
  kind: 'sound',
  names: /\.vag$/i,
  gapName: 'samples and padding',
  hasSignature: ({ head }) => /^VAG[pi]\0/.test(latin1(head.subarray(0, 5))),
  read: readVag,
};
