/** Enough to keep the workers and the disk busy, and few enough that the copies in flight take little memory. */
const AT_ONCE = 8;

/**
 * Does `work` for several items at a time, and gives the results in the items' order. After a failure it starts no more,
 * waits for what has begun, and throws the error of the earliest item. So nothing is still being written when an install is undone.
 */
export async function allInOrder<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const started: Promise<Result>[] = [];
  let hasFailed = false;
  async function takeTurns(): Promise<void> {
    while (!hasFailed && started.length < items.length) {
      const result = work(items[started.length]);
      started.push(result);
      await result.catch(() => (hasFailed = true));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, takeTurns));
  return Promise.all(started);
}
