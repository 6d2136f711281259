import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Writer } from '../../../core/formats/binary/writer';
import { readAsset } from '../../../testing/formats';
import { putStrings, writeStrings } from './dat';

const SEEDED = { seed: 7, numRuns: 60 };
const stringsIn = async (bytes) => (await readAsset('a.dat', bytes)).tables[0].rows.map(([, text]) => text);

test('a string of any length changes only itself, and spare bytes stay', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.string(), { minLength: 1 }),
      fc.nat(),
      fc.string({ unit: 'grapheme' }),
      async (strings, pick, text) => {
        const [id, withEnd] = [pick % strings.length, (list) => Uint8Array.of(...writeStrings(list), 13, 10)];
        expect(putStrings(withEnd(strings), new Map([[id, text]]))).toEqual(withEnd(strings.with(id, text)));
      },
    ),
    SEEDED,
  );
  const shared = new Writer().u32(12, 12, 12).u16(1, 0x41).finish();
  expect(await stringsIn(putStrings(shared, new Map([[0, 'new']])))).toEqual(['new', 'A', 'A']);
});
