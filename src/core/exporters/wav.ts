import type { Bytes } from '../assets/address';
import type { Clip } from '../assets/sounds';
import type { Source } from '../formats/binary/source';
import { Writer } from '../formats/binary/writer';
import { decodeClip } from '../formats/decode-clip';

const HEADER_SIZE = 44;

/** The header of a WAV file that holds `size` bytes of 16-bit samples. */
export function wavHeader(size: number, { rate, channels }: Pick<Clip, 'rate' | 'channels'>): Bytes {
  const header = new Writer()
    .name('RIFF')
    .u32(36 + size)
    .name('WAVE');
  header
    .name('fmt ')
    .u32(16)
    .u16(1, channels)
    .u32(rate, rate * channels * 2)
    .u16(channels * 2, 16);
  return header.name('data').u32(size).finish();
}

/** The samples are decoded straight into the file, which halves the memory that it takes. */
export async function encodeWav(source: Source, clip: Clip): Promise<Bytes> {
  const { buffer, byteLength } = await decodeClip(source, clip, 0, clip.frames, HEADER_SIZE);
  const wav = new Uint8Array(buffer, 0, HEADER_SIZE + byteLength);
  wav.set(wavHeader(byteLength, clip));
  return wav;
}
