import { expect, test } from 'vitest';
import { withConcurrency } from './snapshot';

test('a limited snapshot starts its parts in order, two at a time, and goes on after a failure', async () => {
  const limited = withConcurrency({ concurrency: 8, run: (job) => job() }, 2);
  const started = [];
  let [running, most] = [0, 0];
  const part = (index) => async () => {
    started.push(index);
    most = Math.max(most, ++running);
    await new Promise((resolve) => setTimeout(resolve));
    running--;
    if (index < 2) throw new Error('failed');
  };
  const results = await Promise.allSettled([0, 1, 2, 3, 4].map((index) => limited.run(part(index))));
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected', 'fulfilled', 'fulfilled', 'fulfilled']);
  expect([started, most]).toEqual([[0, 1, 2, 3, 4], 2]);
});
