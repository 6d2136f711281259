import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { browserStorage } from './browser-storage';

test('a sweep deletes only the content that no work names, even work of a later format', async () => {
  const storage = browserStorage();
  const hashes = ['a', 'b', 'c'].map((digit) => digit.repeat(64));
  for (const hash of hashes) await storage.putContent(hash, new Blob([hash]));
  await storage.update('one', () => ({ format: 1, mods: [{ isOn: false, changes: [{ content: hashes[0] }] }] }));
  await storage.update('two', () => ({ format: 2, layers: [hashes[1]] }));
  await storage.sweep();
  expect(await (await storage.database()).getAllKeys('contents')).toEqual(hashes.slice(0, 2));
});
