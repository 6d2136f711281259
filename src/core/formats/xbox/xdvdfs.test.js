import { expect, test } from 'vitest';
import { formats, withWord } from '../../../testing/formats';
import { latin1 } from '../binary/reader';
import { bytesSource, joinedSource, readWhole } from '../binary/source';
import { concat } from '../binary/writer';
import { openAddress } from '../open-address';
import { discSectors } from '../playstation/testing';
import { readFile } from '../read-file';
import { xboxPartition } from './testing';

const PARTITION = xboxPartition(Buffer.from('the content'));
const FILES = { 'default.xbe': 'XBEH', 'ToastArt/a.bin': 'the content' };

async function unpack(source, name = 'Mashed.iso') {
  const { assets, warnings } = await readFile(formats, name, source);
  const files = {};
  for (const { name: path, steps } of assets[0].members)
    files[path] = latin1(await readWhole(await openAddress({ steps }, { open: () => source })));
  return { files, warnings: warnings.map(({ message }) => message) };
}

test.each(['Mashed.iso', 'Mashed.xiso', 'nameless'])('a game partition called %s gives its files', async (name) => {
  expect(await unpack(bytesSource(PARTITION), name)).toEqual({ files: FILES, warnings: [] });
});

test('a whole disc gives the game, and not the ISO 9660 volume before it', async () => {
  const video = bytesSource(concat(discSectors(new Uint8Array(9))));
  const gap = { size: 0x18300000 - video.size, read: async (_, length) => new Uint8Array(length) };
  expect(await unpack(joinedSource([video, gap, bytesSource(PARTITION)]))).toEqual({ files: FILES, warnings: [] });
});

test('a short image gives the bytes that are there', async () => {
  expect(await unpack(bytesSource(PARTITION.subarray(0, -4)))).toEqual({
    files: { ...FILES, 'ToastArt/a.bin': 'the con' },
    warnings: [expect.stringMatching(/cut short.*ToastArt\/a\.bin/)],
  });
});

test('an image that ends before its folders says that it is cut short', async () => {
  expect(await unpack(bytesSource(PARTITION.subarray(0, 33 * 2048)))).toEqual({
    files: {},
    warnings: [expect.stringMatching(/^its top folder lies past the end.*cut short/)],
  });
});

test.each([
  ['a record that links to itself', 32, 8, []],
  ['a link past the table', 32, 999, [expect.stringContaining('past the end')]],
  ['a folder that holds its parent', 100, 33, [expect.stringContaining('inside another')]],
])('%s costs no other file', async (_, at, word, warnings) => {
  expect(await unpack(bytesSource(withWord(PARTITION, 33 * 2048 + at, word)))).toEqual({ files: FILES, warnings });
});
