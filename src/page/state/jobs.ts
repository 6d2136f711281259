import { type Entry, newEntry } from '../../core/library/entry';
import { lookupIn } from '../../core/library/lookup';
import { Pool } from '../../core/workspace/job-queue';

/** The top of the tree. It is changed in place; `useLibrary` says when. */
export const library: Entry = newEntry('', undefined, { children: [] });

const lookup = lookupIn(library);
const cores = navigator.hardwareConcurrency;

/** For what the user has just selected. The second worker takes over while the first finishes a dropped job. */
export const foreground = new Pool(2, lookup);

/** For what fills in afterwards: listings, thumbnails, waveforms. */
export const background = new Pool(Math.max(1, Math.min(3, cores - 1)), lookup);

/** A long job gets workers of its own, so that nothing else waits behind it. They end with `signal`, or when closed. */
export function newBulkPool(size = Math.max(2, Math.min(4, cores)), signal?: AbortSignal, tree = library): Pool {
  const pool = new Pool(size, lookupIn(tree));
  if (signal?.aborted) pool.close();
  signal?.addEventListener('abort', () => pool.close());
  return pool;
}

export function inBatches<Item>(items: Item[], most: number, weigh: (item: Item) => number = () => 1): Item[][] {
  const batches: Item[][] = [];
  let weight = most;
  for (const item of items) {
    if (weight + weigh(item) > most) {
      batches.push([]);
      weight = 0;
    }
    batches[batches.length - 1].push(item);
    weight += weigh(item);
  }
  return batches;
}
