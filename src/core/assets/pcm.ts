/** Uncompressed little-endian samples: whole numbers, which are unsigned only at 8 bits, or floats from -1 to 1. */
export const PCM_NAMES = {
  pcm8: '8-bit PCM',
  pcm16: '16-bit PCM',
  pcm24: '24-bit PCM',
  pcm32: '32-bit PCM',
  float32: '32-bit float PCM',
  float64: '64-bit float PCM',
};

export type PcmCodec = keyof typeof PCM_NAMES;
