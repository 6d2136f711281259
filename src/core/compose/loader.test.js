import { expect, test } from 'vitest';
import { sampleLibrary } from '../../testing/library';
import { Loader } from './loader';

test('a bulk job’s assets do not keep what was read ahead alive', async () => {
  const { loader, file } = await sampleLibrary();
  const dictionary = file('BAY.TXD');
  const { assets } = await new Loader(loader.context, loader.lookup, true).readOnce(dictionary);
  expect(assets[0].pictures[0].levels[0].data.buffer.byteLength).toBeLessThanOrEqual(dictionary.size);
});

test('a bulk job keeps what it read ahead for the last few files only', async () => {
  const loader = new Loader((await sampleLibrary()).loader.context, undefined, true);
  const files = Array.from({ length: 10 }, () => ({ address: { origin: new Blob(['bytes']), steps: [] } }));
  const buffers = [];
  for (const file of files) buffers.push((await loader.bytes(file)).buffer);
  expect((await loader.bytes(files[9])).buffer).toBe(buffers[9]);
  expect((await loader.bytes(files[0])).buffer).not.toBe(buffers[0]);
});
