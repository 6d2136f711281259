import { expect, test } from 'vitest';
import { convertInMemory } from '../../testing/convert';
import { libraryOf } from '../../testing/library';

test('a sound that stores no rate is exported at the chosen one', async () => {
  const { files, loader } = await libraryOf({ 'A/3.bum': new Uint8Array(0x8000) });
  const rateOf = async (guessedRate) =>
    Buffer.from(
      (await convertInMemory(files[0], loader, { models: 'GLB', guessedRate })).outputs[0].bytes,
    ).readUInt32LE(24);
  expect([await rateOf(0), await rateOf(8000)]).toEqual([22050, 8000]);
});
