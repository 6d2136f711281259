import { expect, test, vi } from 'vitest';
import { ImportCache } from './watch-reader';

const target = { file: 'DATA/a.piz', entry: 'A.TXD' };
let revision = 0;
const savedAt = (lastModified) => ({
  target,
  parts: [],
  converted: [
    { suffix: '/a.png', file: { path: 'a.png', size: 9, revision: ++revision, address: { origin: { lastModified } } } },
  ],
});
const found = (contents, notes = []) => ({
  changes: contents.map((content) => ({ ...target, action: 'part', kind: 'texture', name: 'a', content })),
  contents: new Map(contents.map((hash) => [hash, new Blob([hash])])),
  notes: notes.map((note) => ['/a.png', note]),
});

test('files are imported again only when they have been saved', async () => {
  const [cache, importChanges] = [new ImportCache(), vi.fn(async () => found(['one']))];
  for (const time of [1, 1, 2, 2]) await cache.import(savedAt(time), importChanges);
  expect(importChanges).toHaveBeenCalledTimes(2);
});

test('a half-written file keeps its last picture, and one that is the original again does not', async () => {
  const cache = new ImportCache();
  const shownAfter = async (time, result) =>
    (await cache.import(savedAt(time), async () => result)).changes.map(({ content }) => content);
  expect(await shownAfter(1, found(['one'], ['usual']))).toEqual(['one']);
  expect(await shownAfter(2, found([], ['usual', 'cut short']))).toEqual(['one']);
  expect(await shownAfter(3, found([], ['usual', 'cut short']))).toEqual(['one']);
  expect(await shownAfter(4, found([], ['usual']))).toEqual([]);
});
