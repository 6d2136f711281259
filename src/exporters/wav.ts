import type { Bytes } from '../assets/address';
import type { Clip } from '../assets/sounds';
import { bytesOf, concat, Writer } from '../formats/binary/writer';

export function encodeWav(
  samples: Int16Array<ArrayBuffer>,
  { rate, channels }: Pick<Clip, 'rate' | 'channels'>,
): Bytes {
  const header = new Writer()
    .name('RIFF')
    .u32(36 + samples.byteLength)
    .name('WAVE');
  header
    .name('fmt ')
    .u32(16)
    .u16(1, channels)
    .u32(rate, rate * channels * 2)
    .u16(channels * 2, 16);
  return concat([header.name('data').u32(samples.byteLength).finish(), bytesOf(samples)]);
}
