import type { Bytes } from '../assets/address';
import type { Clip } from '../assets/sounds';
import type { Allocate } from '../formats/binary/arena';
import type { Source } from '../formats/binary/source';
import { Writer } from '../formats/binary/writer';
import { decodeClip } from '../formats/decode-clip';

const HEADER_SIZE = 44;

/** The header of a WAV file that holds `size` bytes of 16-bit samples. */
export function wavHeader(size: number, { rate, channels }: Pick<Clip, 'rate' | 'channels'>): Bytes {
  const header = new Writer(HEADER_SIZE)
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
export async function encodeWav(source: Source, clip: Clip, allocate?: Allocate): Promise<Bytes> {
  const { buffer, byteOffset, byteLength } = await decodeClip(source, clip, 0, clip.frames, {
    room: HEADER_SIZE,
    allocate,
  });
  const wav = new Uint8Array(buffer, byteOffset - HEADER_SIZE, HEADER_SIZE + byteLength);
  wav.set(wavHeader(byteLength, clip));
  return wav;
}
