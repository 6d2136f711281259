import type { Bytes } from '../../assets/address';

export const IMA_BLOCK_SIZE = 36;
export const IMA_BLOCK_FRAMES = 64;

// biome-ignore format: the standard table
const STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118,
  130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060,
  1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484,
  7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
const INDEX_CHANGES = [-1, -1, -1, -1, 2, 4, 6, 8];
const LAST_INDEX = STEPS.length - 1;

/**
 * By step index × 16 + nibble: the signed difference × 4096, plus the next step index × 16. It is padded to the width of the
 * index's mask, which spares a bounds check.
 */
const TRANSITIONS = Int32Array.from({ length: 0x800 }, (_, at) => {
  const step = STEPS[Math.min(at >> 4, LAST_INDEX)];
  const size = (step >> 3) + (at & 1 ? step >> 2 : 0) + (at & 2 ? step >> 1 : 0) + (at & 4 ? step : 0);
  const next = Math.max(0, Math.min(LAST_INDEX, (at >> 4) + INDEX_CHANGES[at & 7]));
  return ((at & 8 ? -size : size) << 12) | (next << 4);
});

const clamp = (sample: number): number => ((sample << 16) >> 16 === sample ? sample : (sample >> 31) ^ 32767);

/**
 * Xbox IMA ADPCM, into interleaved samples. `out` must have room for every whole block. Each sample waits on the table
 * for the one before, so two runs of 64 are decoded in step. The innermost loop is unrolled for speed.
 */
export function decodeIma(blocks: Bytes, channels: number, out: Int16Array): void {
  const view = new DataView(blocks.buffer, blocks.byteOffset, blocks.length);
  const runs = Math.floor(blocks.length / (IMA_BLOCK_SIZE * channels)) * channels;
  const sourceOf = (run: number): number => (run - (run % channels)) * IMA_BLOCK_SIZE + (run % channels) * 4;
  const targetOf = (run: number): number => (run - (run % channels)) * IMA_BLOCK_FRAMES + (run % channels);
  for (let run = 0; run < runs; run += 2) {
    const other = Math.min(run + 1, runs - 1);
    let fromA = sourceOf(run);
    let fromB = sourceOf(other);
    let toA = targetOf(run);
    let toB = targetOf(other);
    let sampleA = view.getInt16(fromA, true);
    let sampleB = view.getInt16(fromB, true);
    let stateA = Math.min(blocks[fromA + 2], LAST_INDEX) << 4;
    let stateB = Math.min(blocks[fromB + 2], LAST_INDEX) << 4;
    for (let words = 0; words < 8; words++) {
      fromA += 4 * channels;
      fromB += 4 * channels;
      const nibblesA = view.getInt32(fromA, true);
      const nibblesB = view.getInt32(fromB, true);
      // Storing before decoding writes the header's sample first and drops the 64th nibble's.
      for (let shift = 0; shift < 32; shift += 16) {
        out[toA] = sampleA;
        out[toB] = sampleB;
        stateA = TRANSITIONS[(stateA & 0x7f0) | ((nibblesA >> shift) & 15)];
        stateB = TRANSITIONS[(stateB & 0x7f0) | ((nibblesB >> shift) & 15)];
        sampleA = clamp((sampleA + (stateA >> 12)) | 0);
        sampleB = clamp((sampleB + (stateB >> 12)) | 0);
        toA = (toA + channels) | 0;
        toB = (toB + channels) | 0;
        out[toA] = sampleA;
        out[toB] = sampleB;
        stateA = TRANSITIONS[(stateA & 0x7f0) | ((nibblesA >> (shift + 4)) & 15)];
        stateB = TRANSITIONS[(stateB & 0x7f0) | ((nibblesB >> (shift + 4)) & 15)];
        sampleA = clamp((sampleA + (stateA >> 12)) | 0);
        sampleB = clamp((sampleB + (stateB >> 12)) | 0);
        toA = (toA + channels) | 0;
        toB = (toB + channels) | 0;
        out[toA] = sampleA;
        out[toB] = sampleB;
        stateA = TRANSITIONS[(stateA & 0x7f0) | ((nibblesA >> (shift + 8)) & 15)];
        stateB = TRANSITIONS[(stateB & 0x7f0) | ((nibblesB >> (shift + 8)) & 15)];
        sampleA = clamp((sampleA + (stateA >> 12)) | 0);
        sampleB = clamp((sampleB + (stateB >> 12)) | 0);
        toA = (toA + channels) | 0;
        toB = (toB + channels) | 0;
        out[toA] = sampleA;
        out[toB] = sampleB;
        stateA = TRANSITIONS[(stateA & 0x7f0) | ((nibblesA >> (shift + 12)) & 15)];
        stateB = TRANSITIONS[(stateB & 0x7f0) | ((nibblesB >> (shift + 12)) & 15)];
        sampleA = clamp((sampleA + (stateA >> 12)) | 0);
        sampleB = clamp((sampleB + (stateB >> 12)) | 0);
        toA = (toA + channels) | 0;
        toB = (toB + channels) | 0;
      }
    }
  }
}

/** Mono only. The last block is filled with silence. */
export function encodeIma(samples: Int16Array): Bytes {
  const count = Math.ceil(samples.length / IMA_BLOCK_FRAMES);
  const blocks = new Uint8Array(count * IMA_BLOCK_SIZE);
  let row = 0;
  for (let block = 0; block < count; block++) {
    const [start, at] = [block * IMA_BLOCK_FRAMES, block * IMA_BLOCK_SIZE];
    let sample = samples[start];
    blocks.set([sample & 255, (sample >> 8) & 255, row >> 4], at);
    for (let index = 0; index < IMA_BLOCK_FRAMES - 1; index++) {
      const difference = (samples[start + index + 1] ?? 0) - sample;
      const nibble = (difference < 0 ? 8 : 0) | Math.min(7, (Math.abs(difference) * 4) / STEPS[row >> 4]);
      sample = Math.max(-32768, Math.min(32767, sample + (TRANSITIONS[row | nibble] >> 12)));
      row = TRANSITIONS[row | nibble] & 0xff0;
      blocks[at + 4 + (index >> 1)] |= nibble << ((index & 1) * 4);
    }
  }
  return blocks;
}
