import type { Bytes } from '../../assets/address';

export const IMA_BLOCK_SIZE = 36;
export const IMA_BLOCK_FRAMES = 64;

// biome-ignore format: the standard table
export const STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118,
  130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060,
  1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484,
  7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
const INDEX_CHANGES = [-1, -1, -1, -1, 2, 4, 6, 8];
export const LAST_INDEX = STEPS.length - 1;

/** By step index × 16 + nibble: the signed difference × 4096, plus the next step index × 16. */
export const TRANSITIONS = Int32Array.from({ length: STEPS.length * 16 }, (_, at) => {
  const step = STEPS[at >> 4];
  const size = (step >> 3) + (at & 1 ? step >> 2 : 0) + (at & 2 ? step >> 1 : 0) + (at & 4 ? step : 0);
  const next = Math.max(0, Math.min(LAST_INDEX, (at >> 4) + INDEX_CHANGES[at & 7]));
  return ((at & 8 ? -size : size) << 12) | (next << 4);
});

const transition = (previous: number, nibble: number): number => TRANSITIONS[(previous & 0x7f0) | (nibble & 15)];
export const clamp = (sample: number): number => Math.max(-32768, Math.min(32767, sample));

/** A step index that leads only to itself. A run ends on it if one of its differences did not fit in 16 bits. */
const TOO_STEEP = STEPS.length;

/** By key, which is a step index × 256 + a byte: the differences of its two nibbles, and the step index after them. */
const DIFFERENCES = new Int32Array((TOO_STEEP + 1) << 8);
const NEXT_INDEX = new Uint8Array(DIFFERENCES.length);

/** The tables are filled on first use, so that a worker that decodes no sound starts faster. */
function fillByteTables(): void {
  NEXT_INDEX.fill(TOO_STEEP);
  for (let key = 0; key < TOO_STEEP << 8; key++) {
    const low = transition(key >> 4, key);
    const high = transition(low, key >> 4);
    DIFFERENCES[key] = ((low >> 12) & 0xffff) | ((high >> 12) << 16);
    if (clamp(low >> 12) === low >> 12 && clamp(high >> 12) === high >> 12) NEXT_INDEX[key] = (high >> 4) & 127;
  }
}

/** V8 optimises a function that is called often better than one long loop. */
export const RUNS_A_CALL = 256;

/** A run is one channel of one block. */
export const startOf = (run: number, channels: number): number => run * IMA_BLOCK_SIZE - (run % channels) * 32;
const indexAt = (view: DataView, start: number): number => Math.min(view.getUint8(start + 2), LAST_INDEX);

/** Decodes a nibble at a time, clamping each sample. The header's sample comes first, and the last nibble gives none. */
function decodeClamped(view: DataView, channels: number, out: Int16Array, run: number): void {
  const start = startOf(run, channels);
  const to = run * IMA_BLOCK_FRAMES - (run % channels) * (IMA_BLOCK_FRAMES - 1);
  let sample = view.getInt16(start, true);
  let state = indexAt(view, start) << 4;
  for (let frame = 0; frame < IMA_BLOCK_FRAMES; frame++) {
    out[to + frame * channels] = sample;
    state = transition(state, view.getInt32(start + ((frame >> 3) + 1) * 4 * channels, true) >> ((frame & 7) * 4));
    sample = clamp(sample + (state >> 12));
  }
}

/** Writes two samples and returns the third. A level is a sample + 32768. One that overflows 16 bits stays overflowed. */
function writePair(pairs: Int32Array, to: number, level: number, differences: number): number {
  const second = (level + ((differences << 16) >> 16)) | 0;
  pairs[to] = (level | (second << 16)) ^ 0x80008000;
  return (second + (differences >> 16)) | ((level | second) & 0x10000);
}

/**
 * Decodes a byte at a time without clamping, and returns the runs that needed clamping. Each byte waits on the
 * table for the one before, so two runs go in step.
 */
function decodeUnclamped(view: DataView, channels: number, pairs: Int32Array, first: number, end: number): number[] {
  const tooLoud: number[] = [];
  // These are read before the loop, so that V8 compiles their addresses into it.
  const differences = DIFFERENCES;
  const nextIndex = NEXT_INDEX;
  for (let run = first; run < end; run += 2) {
    const other = Math.min(run + 1, end - 1);
    let from = startOf(run, channels);
    const fromGap = startOf(other, channels) - from;
    let to = run << 5;
    const toGap = channels === 2 ? 1 : (other - run) << 5;
    let levelA = view.getUint16(from, true) ^ 0x8000;
    let levelB = view.getUint16(from + fromGap, true) ^ 0x8000;
    let indexA = indexAt(view, from);
    let indexB = indexAt(view, from + fromGap);
    for (let words = 0; words < 8; words++) {
      from = (from + (channels << 2)) | 0;
      const wordA = view.getInt32(from, true);
      const wordB = view.getInt32((from + fromGap) | 0, true);
      let keyA = (indexA << 8) | (wordA & 255);
      let keyB = (indexB << 8) | (wordB & 255);
      levelA = writePair(pairs, to, levelA, differences[keyA]);
      levelB = writePair(pairs, (to + toGap) | 0, levelB, differences[keyB]);
      to = (to + channels) | 0;
      keyA = (nextIndex[keyA] << 8) | ((wordA >> 8) & 255);
      keyB = (nextIndex[keyB] << 8) | ((wordB >> 8) & 255);
      levelA = writePair(pairs, to, levelA, differences[keyA]);
      levelB = writePair(pairs, (to + toGap) | 0, levelB, differences[keyB]);
      to = (to + channels) | 0;
      keyA = (nextIndex[keyA] << 8) | ((wordA >> 16) & 255);
      keyB = (nextIndex[keyB] << 8) | ((wordB >> 16) & 255);
      levelA = writePair(pairs, to, levelA, differences[keyA]);
      levelB = writePair(pairs, (to + toGap) | 0, levelB, differences[keyB]);
      to = (to + channels) | 0;
      keyA = (nextIndex[keyA] << 8) | ((wordA >> 24) & 255);
      keyB = (nextIndex[keyB] << 8) | ((wordB >> 24) & 255);
      levelA = writePair(pairs, to, levelA, differences[keyA]);
      levelB = writePair(pairs, (to + toGap) | 0, levelB, differences[keyB]);
      to = (to + channels) | 0;
      indexA = nextIndex[keyA];
      indexB = nextIndex[keyB];
    }
    if (levelA >> 16 || indexA === TOO_STEEP) tooLoud.push(run);
    if (levelB >> 16 || indexB === TOO_STEEP) tooLoud.push(other);
  }
  return tooLoud;
}

function swapHalves(view: DataView, at: number): void {
  const word = view.getInt32(at, true);
  view.setInt32(at, (word << 16) | (word >>> 16), true);
}

/** Reorders the samples from left, left, right, right to left, right, left, right. */
function interleave(samples: Int16Array): void {
  const view = new DataView(samples.buffer, samples.byteOffset, samples.byteLength);
  for (let at = 2, end = samples.byteLength; at < end; at += 32) {
    swapHalves(view, at);
    swapHalves(view, at | 8);
    swapHalves(view, at | 16);
    swapHalves(view, at | 24);
  }
}

/** Xbox IMA ADPCM. `out` must start on a multiple of four bytes, and have room for every whole block. */
export function decodeIma(blocks: Bytes, channels: number, out: Int16Array): void {
  if (NEXT_INDEX[TOO_STEEP << 8] !== TOO_STEEP) fillByteTables();
  const view = new DataView(blocks.buffer, blocks.byteOffset, blocks.length);
  const pairs = new Int32Array(out.buffer, out.byteOffset, out.length >> 1);
  const runs = Math.floor(blocks.length / (IMA_BLOCK_SIZE * channels)) * channels;
  for (let first = 0; first < runs; first += RUNS_A_CALL) {
    const end = Math.min(runs, first + RUNS_A_CALL);
    const undone =
      channels > 2
        ? Array.from({ length: end - first }, (_, at) => first + at)
        : decodeUnclamped(view, channels, pairs, first, end);
    if (channels === 2) interleave(out.subarray(first * IMA_BLOCK_FRAMES, end * IMA_BLOCK_FRAMES));
    for (const run of undone) decodeClamped(view, channels, out, run);
  }
}
