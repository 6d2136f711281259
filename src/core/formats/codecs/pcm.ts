import type { Bytes } from '../../assets/address';
import type { PcmCodec } from '../../assets/pcm';
import { bytesOf } from '../binary/writer';

interface PcmCoding {
  /** The bytes in one sample. */
  size: number;
  /** The sample at a byte offset, at its full precision, with full scale as 1. */
  sampleAt: (view: DataView, at: number) => number;
}

export const PCM_CODECS: Record<PcmCodec, PcmCoding> = {
  pcm8: { size: 1, sampleAt: (view, at) => (view.getUint8(at) - 128) / 2 ** 7 },
  pcm16: { size: 2, sampleAt: (view, at) => view.getInt16(at, true) / 2 ** 15 },
  pcm24: { size: 3, sampleAt: (view, at) => ((view.getInt16(at + 1, true) << 8) | view.getUint8(at)) / 2 ** 23 },
  pcm32: { size: 4, sampleAt: (view, at) => view.getInt32(at, true) / 2 ** 31 },
  float32: { size: 4, sampleAt: (view, at) => view.getFloat32(at, true) },
  float64: { size: 8, sampleAt: (view, at) => view.getFloat64(at, true) },
};

export const isPcm = (codec: string): codec is PcmCodec => Object.hasOwn(PCM_CODECS, codec);

/** Rounds each sample to 16 bits. A float past full scale is clipped, and one that is not a number is silent. */
export function decodePcm(codec: PcmCodec, data: Bytes, out: Int16Array<ArrayBuffer>): void {
  if (codec === 'pcm16') return bytesOf(out).set(data);
  const { size, sampleAt } = PCM_CODECS[codec];
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  for (let at = 0, to = 0; at + size <= data.length; at += size)
    out[to++] = Math.max(-32_768, Math.min(32_767, Math.round(sampleAt(view, at) * 32_768)));
}
