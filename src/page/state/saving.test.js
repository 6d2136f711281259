import { expect, test, vi } from 'vitest';
import { JobQueue } from '../../core/workspace/job-queue';
import { useWorkCount } from './resting';
import { save } from './saving';

const host = vi.hoisted(() => ({ workspace: {}, failures: [] }));
vi.mock('./workspace', () => ({ workspace: host.workspace }));
vi.mock('./typing', () => ({}));
vi.mock('./notices', () => ({ attempt: (_what, work) => work().catch(({ message }) => host.failures.push(message)) }));

test('an animation that rests during a save goes on even if the worker dies', async () => {
  let die;
  const queue = new JobQueue({
    concurrency: 1,
    spawn(_lookup, onDeath) {
      die = onDeath;
      return { api: { glb: () => new Promise(() => undefined) }, terminate() {} };
    },
  });
  host.workspace.run = (priority, job) => queue.run(priority, job, {});
  save('a.glb', (api) => api.glb());
  expect(useWorkCount.getState()).toBe(1);
  die(new Error('out of memory'));
  await vi.waitFor(() => expect([host.failures, useWorkCount.getState()]).toEqual([['out of memory'], 0]));
});
