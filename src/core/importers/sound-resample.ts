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

function weighted(samples: Floats, from: number, rows: Floats, row: number, taps: number): number {
  let [even, odd] = [0, 0];
  for (let tap = 0; tap < taps; tap += 2) {
    even += samples[(from + tap) | 0] * rows[(row + tap) | 0];
    odd += samples[(from + tap + 1) | 0] * rows[(row + tap + 1) | 0];
  }
  return even + odd;
}

export function resampleSound(channels: Floats[], oldRate: number, rate: number): Floats[] {
  if (rate === oldRate) return channels;
  const scale = Math.min(1, rate / oldRate);
  const taps = 2 * Math.ceil(REACH / scale);
  const phases = Math.min(rate / commonDivisor(rate, oldRate), Math.ceil(MOST_PHASES * scale));
  const rows = filterRows(phases, taps, scale);
  return channels.map((samples) => {
    const padded = new Float32Array(samples.length + taps + 1);
    padded.set(samples, taps / 2 - 1);
    const out = new Float32Array(Math.ceil((samples.length * rate) / oldRate));
    const stride = (oldRate * phases) / rate;
    for (let frame = 0; frame < out.length; frame++) {
      const place = Math.round(frame * stride);
      const from = Math.floor(place / phases);
      out[frame] = weighted(padded, from, rows, (place - from * phases) * taps, taps);
    }
    return out;
  });
}
