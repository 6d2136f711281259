// Changes the rate of a sound with a windowed sinc filter.
import type { Floats } from '../assets/model';

/** How far the filter reaches to each side, in samples at the lower of the two rates. */
const REACH = 32;
/** With that reach, these keep 83% of the lower rate's band, and take 85 dB off all that lies beyond that band. */
const [CUTOFF, KAISER_BETA] = [0.915, 8.6];
const MOST_PHASES = 8192;

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

/** The modified Bessel function I₀, of which a Kaiser window is made. */
function bessel(x: number): number {
  let [sum, term] = [1, 1];
  for (let k = 1; term > 1e-12; k++) {
    term *= (x * x) / (4 * k * k);
    sum += term;
  }
  return sum;
}

/** A row of `taps` weights for each of the places that a new sample can have between two old ones. */
function filterRows(phases: number, taps: number, scale: number): Floats {
  const rows = new Float32Array(phases * taps);
  for (let phase = 0; phase < phases; phase++) {
    const row = Float64Array.from({ length: taps }, (_, tap) => {
      const distance = tap + 1 - taps / 2 - phase / phases;
      const angle = Math.PI * distance * scale * CUTOFF;
      return (
        (angle === 0 ? 1 : Math.sin(angle) / angle) * bessel(KAISER_BETA * Math.sqrt(1 - ((2 * distance) / taps) ** 2))
      );
    });
    const sum = row.reduce((total, weight) => total + weight);
    rows.set(
      row.map((weight) => weight / sum),
      phase * taps,
    );
  }
  return rows;
}

/** How many new samples share each reading of a row. Reading a weight takes longer than multiplying by it. */
const LANES = 4;
const sums = new Float64Array(LANES);

/** Fills `sums` with the filtered value at `from`, and at each `step` after it. */
function weigh(samples: Floats, from: number, step: number, rows: Floats, row: number, taps: number): void {
  let [a, b, c, d, oddA, oddB, oddC, oddD] = [0, 0, 0, 0, 0, 0, 0, 0];
  for (let tap = 0; tap < taps; tap += 2) {
    const even = rows[(row + tap) | 0];
    const odd = rows[(row + tap + 1) | 0];
    let at = (from + tap) | 0;
    a += samples[at] * even;
    oddA += samples[(at + 1) | 0] * odd;
    at = (at + step) | 0;
    b += samples[at] * even;
    oddB += samples[(at + 1) | 0] * odd;
    at = (at + step) | 0;
    c += samples[at] * even;
    oddC += samples[(at + 1) | 0] * odd;
    at = (at + step) | 0;
    d += samples[at] * even;
    oddD += samples[(at + 1) | 0] * odd;
  }
  sums[0] = a + oddA;
  sums[1] = b + oddB;
  sums[2] = c + oddC;
  sums[3] = d + oddD;
}

export function resampleSound(channels: Floats[], oldRate: number, rate: number): Floats[] {
  if (rate === oldRate) return channels;
  const scale = Math.min(1, rate / oldRate);
  const taps = 2 * Math.ceil(REACH / scale);
  // After `period` new samples, which are `step` old ones, the same rows come round again.
  const [period, step] = [rate, oldRate].map((value) => value / commonDivisor(rate, oldRate));
  const phases = Math.min(period, Math.ceil(MOST_PHASES * scale));
  const rows = filterRows(phases, taps, scale);
  return channels.map((samples) => {
    const padded = new Float32Array(samples.length + taps + 1 + LANES * step);
    padded.set(samples, taps / 2 - 1);
    const out = new Float32Array(Math.ceil((samples.length * rate) / oldRate));
    const stride = (oldRate * phases) / rate;
    for (let start = 0; start < out.length; start += LANES * period) {
      for (let frame = start; frame < Math.min(out.length, start + period); frame++) {
        const place = Math.round(frame * stride);
        const from = Math.floor(place / phases);
        weigh(padded, from, step, rows, (place - from * phases) * taps, taps);
        for (let lane = 0, to = frame; lane < LANES && to < out.length; lane++, to += period) out[to] = sums[lane];
      }
    }
    return out;
  });
}
