import { expect, test } from 'vitest';
import { rewrite } from '../../../testing/formats';
import { sampleLibrary } from '../../../testing/library';

test('writing back what was read changes no byte', async () => {
  const { files, loader } = await sampleLibrary();
  let count = 0;
  for (const file of files) {
    const bytes = await loader.bytes(file);
    const written = await rewrite(bytes, await loader.read(file));
    if (written && ++count) expect(Buffer.from(written).equals(bytes), file.path).toBe(true);
  }
  expect(count).toBeGreaterThan(25);
});
