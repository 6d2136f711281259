import { expect, test } from 'vitest';
import { Arena } from './arena';

test('an arena gives aligned, zeroed bytes again after a reset, and new memory when it is full', () => {
  const arena = new Arena(new ArrayBuffer(16));
  const [first, second, third] = [3, 8, 1].map((size) => arena.allocate(size).fill(7));
  expect([first.byteOffset, second.byteOffset]).toEqual([0, 8]);
  expect([second.buffer === arena.buffer, third.buffer === arena.buffer]).toEqual([true, false]);
  arena.reset();
  const again = arena.allocate(16);
  expect([again.buffer === arena.buffer, ...again]).toEqual([true, ...new Uint8Array(16)]);
});
