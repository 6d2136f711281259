import { expect, test } from 'vitest';
import { resampleSound } from './sound-resample';

/** The filter reaches this far past each end, where there is silence. */
const EDGE = 80;
const toneAt = (frame, rate) => Math.sin((2 * Math.PI * 440 * frame) / rate);

test.each([
  [48_000, 44_100, 4999],
  [44_100, 22_050, 1001],
  [22_050, 44_100, 1001],
  [8001, 8000, 20_000],
  [44_101, 22_050, 1000],
])('from %i to %i Hz, each sample of a tone of %i lies on the tone', (oldRate, rate, length) => {
  const tone = Float32Array.from({ length }, (_, frame) => toneAt(frame, oldRate));
  const [samples] = resampleSound([tone], oldRate, rate);
  const errors = samples.map((sample, frame) => Math.abs(sample - toneAt(frame, rate))).subarray(EDGE, -EDGE);
  expect(samples.length).toBe(Math.ceil((length * rate) / oldRate));
  expect(samples.every(Number.isFinite)).toBe(true);
  expect(Math.max(...errors)).toBeLessThan(1e-3);
});
