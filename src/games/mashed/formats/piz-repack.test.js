import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAsset, withWord } from '../../../testing/formats';
import { writePiz } from './piz';
import { repackPiz } from './piz-repack';

const SEEDED = { seed: 7, numRuns: 60 };
const bytesOf = async (blob) => Buffer.from(await blob.arrayBuffer());
const repacked = async (archive, entries) =>
  repackPiz(archive, (await readAsset('a.piz', await bytesOf(archive))).members, entries);

test('an edited PIZ is what packing its entries afresh gives', async () => {
  const content = fc.nat(5000).map((size) => new Uint8Array(size % 7 ? size : 0).fill(size));
  const action = fc.constantFrom('keep', 'keep', 'replace', 'rename', 'delete');
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(content, action, content), { maxLength: 20, size: 'max' }),
      fc.array(content, { minLength: 1, maxLength: 3 }),
      async (rows, added) => {
        const header = { version: 3, tail: 'cccccccc' };
        const original = new Blob([
          writePiz(
            rows.map(([bytes], index) => ({ name: `F${index}`, bytes, hash: index })),
            header,
          ),
        ]);
        const after = rows.map(([bytes, what, other], index) => ({
          what,
          name: `${what === 'rename' ? 'R' : 'F'}${index}`,
          bytes: what === 'replace' ? other : bytes,
          hash: index,
        }));
        const news = added.map((bytes, index) => ({ name: `N${index}`, bytes }));
        const entries = after
          .map(({ what, name, bytes }, index) => ({
            name,
            index,
            content: what === 'replace' ? new Blob([bytes]) : undefined,
          }))
          .filter((_, index) => after[index].what !== 'delete');
        const blob = await repacked(original, [
          ...entries,
          ...news.map(({ name, bytes }) => ({ name, content: new Blob([bytes]) })),
        ]);
        expect(
          (await bytesOf(blob)).equals(writePiz([...after.filter(({ what }) => what !== 'delete'), ...news], header)),
        ).toBe(true);
      },
    ),
    SEEDED,
  );
});

test('junk in names and padding, and bytes that two entries share, survive an edit', async () => {
  const packed = writePiz(['A', 'B', 'C'].map((name) => ({ name, bytes: Uint8Array.of(1, 2) })));
  const original = withWord(withWord(withWord(packed, 0x810, 0xdead), 0x1010, 0xbeef), 0x974, 0x1000);
  const entries = ['A', 'B', 'C'].map((name, index) => ({
    name,
    index,
    content: index === 2 ? new Blob(['xyz']) : undefined,
  }));
  const edited = await bytesOf(await repacked(new Blob([original]), entries));
  expect(
    edited.subarray(0, original.length).equals(withWord(withWord(original, 0x974, original.length), 0x978, 3)),
  ).toBe(true);
  expect(edited.toString('latin1', original.length, original.length + 3)).toBe('xyz');
});
