import { expect, test } from 'vitest';
import { read, readAsset, withWord } from '../../../testing/formats';
import { pizHash, writePiz } from './piz';

const archive = writePiz([
  { name: 'A.TXT', bytes: Uint8Array.of(1, 2, 3) },
  { name: 'PS2/A.TXT', bytes: Uint8Array.of(4) },
]);

test('hashes agree with the shipped archives', () => {
  expect(['0.bum', 'course.lua', 'textures.txd', 'USA.dat'].map(pizHash)).toEqual([0x405, 0x118d, 0x1ac2, 0x78c]);
});

test('entries start on sector boundaries, and the last is padded', async () => {
  const { members } = await readAsset('a.piz', archive);
  expect(members.map(({ name, offset, size }) => [name, offset, size])).toEqual([
    ['A.TXT', 0x1000, 3],
    ['PS2/A.TXT', 0x1800, 1],
  ]);
  expect(archive.length).toBe(0x2000);
});

test('a missing signature is accepted, as the game accepts it', async () => {
  expect((await readAsset('a.piz', withWord(archive, 0, 0))).members).toHaveLength(2);
});

test('a count that the file cannot hold is refused at its field', async () => {
  expect((await read('a.piz', withWord(archive, 8, 0xffffffff))).failure).toMatchObject({ kind: 'damaged', offset: 8 });
});
