// Encodes Xbox IMA ADPCM. A run, which is one channel of one block, depends on no other.
import type { Bytes } from '../../assets/address';
import {
  clamp,
  IMA_BLOCK_FRAMES,
  IMA_BLOCK_SIZE,
  LAST_INDEX,
  RUNS_A_CALL,
  STEPS,
  startOf,
  TRANSITIONS,
} from './ima-adpcm';

/** By step index × 16: the largest difference that a nibble is worked out from, and after it 2²⁸ ÷ the step. */
const SCALES = new Int32Array(TRANSITIONS.length);
for (const [index, step] of STEPS.entries()) SCALES.set([2 * step - 1, 2 ** 28 / step], index << 4);

/** By step ÷ 4: the index of the first step that is at least so large. */
const INDEX_OF_STEP = new Uint8Array(8192);
for (let index = LAST_INDEX; index >= 0; index--) INDEX_OF_STEP.fill(index, 0, (STEPS[index] >> 2) + 1);

const firstSampleOf = (run: number, channels: number): number =>
  run * IMA_BLOCK_FRAMES - (run % channels) * (IMA_BLOCK_FRAMES - 1);

/** A run names its own first step, so it can take one that suits the samples ahead instead of those behind. */
function firstIndex(samples: Int16Array, from: number, channels: number): number {
  let step = 0;
  for (let ahead = 0, at = from; ahead < 6; ahead++, at += channels)
    step = Math.max(step, (Math.abs(samples[at + channels] - samples[at]) * (22 - 3 * ahead)) >> 5);
  return INDEX_OF_STEP[Math.min(step, 32_767) >> 2];
}

/** The nibble that comes nearest to a difference. It has no branch, because the processor could not predict one. */
function nibbleFor(difference: number, row: number): number {
  const sign = difference >> 31;
  const most = SCALES[row];
  const excess = (((difference ^ sign) - sign) | 0) - most;
  return (Math.imul((most + (excess & (excess >> 31))) | 0, SCALES[row | 1]) >> 26) | (sign & 8);
}

const clamped = (sample: number): number => ((sample << 16) >> 16 === sample ? sample : (sample >> 31) ^ 32_767);

/** Each sample waits on the table for the one before, so two runs go in step. */
function encodeRuns(samples: Int16Array, channels: number, words: Int32Array, first: number, end: number): void {
  const transitions = TRANSITIONS;
  for (let run = first; run < end; run += 2) {
    const other = Math.min(run + 1, end - 1);
    let from = firstSampleOf(run, channels);
    const fromGap = firstSampleOf(other, channels) - from;
    let to = startOf(run, channels) >> 2;
    const toGap = (startOf(other, channels) >> 2) - to;
    let sampleA = samples[from];
    let sampleB = samples[from + fromGap];
    let rowA = firstIndex(samples, from, channels) << 4;
    let rowB = firstIndex(samples, from + fromGap, channels) << 4;
    let wordA = (sampleA & 0xffff) | (rowA << 12);
    let wordB = (sampleB & 0xffff) | (rowB << 12);
    for (let frame = 0; frame < IMA_BLOCK_FRAMES - 1; frame++) {
      if ((frame & 7) === 0) {
        words[to] = wordA;
        words[to + toGap] = wordB;
        to = (to + channels) | 0;
      }
      from = (from + channels) | 0;
      const nibbleA = nibbleFor((samples[from] - sampleA) | 0, rowA);
      const nibbleB = nibbleFor((samples[(from + fromGap) | 0] - sampleB) | 0, rowB);
      const nextA = transitions[rowA | nibbleA];
      const nextB = transitions[rowB | nibbleB];
      sampleA = clamped((sampleA + (nextA >> 12)) | 0);
      sampleB = clamped((sampleB + (nextB >> 12)) | 0);
      rowA = nextA & 0x7f0;
      rowB = nextB & 0x7f0;
      wordA = (wordA >>> 4) | (nibbleA << 28);
      wordB = (wordB >>> 4) | (nibbleB << 28);
    }
    words[to] = wordA >>> 4;
    words[to + toGap] = wordB >>> 4;
  }
}

/**
 * Finds again the nibbles that the samples were decoded from, so that sound which is ADPCM already loses nothing. It stops at the
 * first run that no nibbles give exactly, and returns how many it has done.
 */
function recoverRuns(samples: Int16Array, channels: number, words: Int32Array, runs: number): number {
  const nibbles = new Uint8Array(IMA_BLOCK_FRAMES);
  // Several nibbles may give the same clamped sample. This holds the last run in which each frame and step led nowhere.
  const deadEnds = new Int32Array(IMA_BLOCK_FRAMES << 7).fill(-1);
  function follows(run: number, at: number, frame: number, index: number): boolean {
    if (frame === IMA_BLOCK_FRAMES - 1) return true;
    if (deadEnds[(frame << 7) | index] === run) return false;
    const sign = samples[at + channels] < samples[at] || samples[at + channels] === -32_768 ? 8 : 0;
    for (let nibble = sign; nibble < sign + 8; nibble++) {
      const next = TRANSITIONS[(index << 4) | nibble];
      if (clamp(samples[at] + (next >> 12)) !== samples[at + channels]) continue;
      nibbles[frame] = nibble;
      if (follows(run, at + channels, frame + 1, (next >> 4) & 127)) return true;
    }
    deadEnds[(frame << 7) | index] = run;
    return false;
  }

  for (let run = 0; run < runs; run++) {
    const [from, to] = [firstSampleOf(run, channels), startOf(run, channels) >> 2];
    const index = STEPS.findIndex((_, tried) => follows(run, from, 0, tried));
    if (index < 0) return run;
    words[to] = (samples[from] & 0xffff) | (index << 16);
    for (let frame = 0; frame < IMA_BLOCK_FRAMES; frame++)
      words[to + ((frame >> 3) + 1) * channels] |= nibbles[frame] << ((frame & 7) * 4);
  }
  return runs;
}

/** `samples` are interleaved. The last block is filled with silence. */
export function encodeIma(samples: Int16Array, channels = 1): Bytes {
  const runs = Math.ceil(samples.length / channels / IMA_BLOCK_FRAMES) * channels;
  const filled = samples.length === runs * IMA_BLOCK_FRAMES ? samples : new Int16Array(runs * IMA_BLOCK_FRAMES);
  if (filled !== samples) filled.set(samples);
  const words = new Int32Array((runs * IMA_BLOCK_SIZE) / 4);
  for (let first = recoverRuns(filled, channels, words, runs); first < runs; first += RUNS_A_CALL)
    encodeRuns(filled, channels, words, first, Math.min(runs, first + RUNS_A_CALL));
  return new Uint8Array(words.buffer);
}
