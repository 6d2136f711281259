import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { allInOrder } from './all-in-order';

const items = [...Array(20).keys()];

test('results keep their order, whichever is done first', async () => {
  expect(await allInOrder(items, (item) => setTimeout(item % 3, item))).toEqual(items);
});

test('after a failure nothing is left running or begun, and the earliest item’s error is thrown', async () => {
  const ended = [];
  async function work(item) {
    if (item !== 5) await setTimeout(5);
    ended.push(item);
    if (item === 2 || item === 5) throw new Error(`item ${item}`);
  }
  await expect(allInOrder(items, work)).rejects.toThrow('item 2');
  expect(ended).toHaveLength(8);
});
