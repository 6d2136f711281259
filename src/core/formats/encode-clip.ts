import type { Bytes } from '../assets/address';
import { type Clip, CODEC_NAMES } from '../assets/sounds';
import { rangeSource, readStrided, type Source } from './binary/source';
import { bytesOf } from './binary/writer';
import { encodeIma } from './codecs/ima-encoder';
import { PS_FRAME_SIZE } from './codecs/ps-adpcm';
import { encodePsAdpcm } from './codecs/ps-encoder';

/** A clip's bytes as they are stored, without the padding and the other layers between its packets. */
export async function storedBytes(source: Source, { layout }: Clip): Promise<Bytes> {
  if (!('offset' in layout)) throw new Error('This kind of sound cannot be replaced.');
  const { offset, size, packetSize, packetStride } = layout;
  return readStrided(rangeSource(source, offset, source.size - offset), 0, size, packetSize, packetStride);
}

/** Encodes interleaved samples as `old`, a clip of `source`, is encoded. */
export async function encodeLike(source: Source, old: Clip, samples: Int16Array<ArrayBuffer>): Promise<Bytes> {
  const { codec, channels, interleave = PS_FRAME_SIZE } = old;
  if (codec === 'pcm16') return bytesOf(samples);
  if (codec === 'xbox-adpcm') return encodeIma(samples, channels);
  if (codec === 'ps-adpcm') return encodePsAdpcm(samples, channels, interleave, await storedBytes(source, old));
  throw new Error(`The viewer cannot write ${CODEC_NAMES[codec]}.`);
}
