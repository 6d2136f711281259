import { expect, test, vi } from 'vitest';
import { Pool } from './job-queue';

test('closing a pool ends its workers, and settles its running, queued and later jobs', async () => {
  const alive = new Set();
  vi.stubGlobal(
    'Worker',
    class extends EventTarget {
      postMessage = () => alive.add(this);
      terminate = () => alive.delete(this);
    },
  );
  const pool = new Pool(1, {});
  const endless = () => pool.run(() => new Promise(() => undefined)).catch(({ name }) => name);
  const jobs = [endless(), endless()];
  expect(alive.size).toBe(1);
  pool.close();
  expect(await Promise.all([...jobs, endless()])).toEqual(['AbortError', 'AbortError', 'AbortError']);
  expect(alive.size).toBe(0);
});
