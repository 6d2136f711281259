import { afterEach, expect, test, vi } from 'vitest';
import { JobQueue } from './job-queue';

afterEach(() => vi.useRealTimers());

/** A queue whose jobs run until the test finishes them by name. */
function newQueue() {
  const [alive, running] = [new Set(), new Map()];
  const queue = new JobQueue({
    concurrency: 1,
    spawn(_lookup, die) {
      const worker = { api: {}, die, terminate: () => alive.delete(worker) };
      alive.add(worker);
      return worker;
    },
  });
  const run = (priority, name, signal) =>
    queue
      .run(priority, () => new Promise((resolve) => running.set(name, resolve)), {}, signal)
      .catch((error) => error.name);
  async function finish(name) {
    running.get(name)('done');
    running.delete(name);
    await new Promise((resolve) => setImmediate(resolve));
  }
  return { queue, alive, run, finish, names: () => [...running.keys()] };
}

test('the selection starts at once behind a long save, and the rest go by priority', async () => {
  const { run, finish, names } = newQueue();
  void [run('action', 'save'), run('bulk', 'export'), run('background', 'thumbnail'), run('action', 'quantise')];
  void run('selection', 'open');
  expect(names()).toEqual(['save', 'open']);
  for (const [finished, next] of [
    ['save', 'quantise'],
    ['quantise', 'thumbnail'],
    ['thumbnail', 'export'],
  ]) {
    await finish(finished);
    expect(names()).toEqual(['open', next]);
  }
});

test('closing ends the workers, and settles running, queued and later jobs', async () => {
  const { queue, alive, run } = newQueue();
  const jobs = [run('bulk', 'a'), run('bulk', 'b')];
  expect(alive.size).toBe(1);
  queue.close();
  expect(await Promise.all([...jobs, run('bulk', 'c')])).toEqual(['AbortError', 'AbortError', 'AbortError']);
  expect(alive.size).toBe(0);
});

test('a job that runs alone takes no place from the others, and its worker ends with it', async () => {
  const { alive, run, finish, names } = newQueue();
  void [run('alone', 'zip'), run('bulk', 'convert')];
  expect(names()).toEqual(['zip', 'convert']);
  await finish('zip');
  expect(alive.size).toBe(1);
});

test('a worker that dies, or is stuck on a job that nobody wants, is replaced', async () => {
  vi.useFakeTimers();
  const { alive, run, names } = newQueue();
  const control = new AbortController();
  const [first, second] = [run('bulk', 'a'), run('bulk', 'b', control.signal), run('bulk', 'c')];
  [...alive][0].die(new RangeError('out of memory'));
  expect(await first).toBe('RangeError');
  control.abort();
  expect(await second).toBe('AbortError');
  expect(names()).toEqual(['a', 'b']);
  vi.advanceTimersByTime(1000);
  expect([names(), alive.size]).toEqual([['a', 'b', 'c'], 1]);
});

test('follow-ups wait for the selection’s worker, and dropping one does not cost that worker its caches', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const { alive, run, finish, names } = newQueue();
  for (const name of ['zoom', 'point']) {
    const control = new AbortController();
    void run('follow-up', name, control.signal);
    control.abort();
  }
  const [worker] = alive;
  void run('follow-up', 'point again');
  vi.advanceTimersByTime(3000);
  expect(names()).toEqual(['zoom']);
  await finish('zoom');
  expect([names(), alive.size, alive.has(worker)]).toEqual([['point again'], 1, true]);
  void run('selection', 'another file');
  expect(names()).toEqual(['point again', 'another file']);
});
