import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { OverlayFolder, openedFolder } from '../core/mods/game-folder';
import { hashOf } from '../core/mods/hash';
import { DiskGameFolder } from './game-folder';

function onDisk() {
  const top = fs.mkdtempSync(join(tmpdir(), 'mashed-viewer-'));
  onTestFinished(() => fs.rmSync(top, { recursive: true }));
  fs.mkdirSync(join(top, 'Data'));
  fs.writeFileSync(join(top, 'Data/Old.txt'), 'old');
  return [new DiskGameFolder(top), top];
}
const inMemory = () => [
  new OverlayFolder(openedFolder([{ path: 'Data/Old.txt', read: async () => Buffer.from('old') }])),
];
const textAt = async (folder, path) => String(Buffer.from((await folder.read(path)) ?? 'none'));

test.each([
  ['on disk', onDisk],
  ['in memory', inMemory],
])('a game’s folder %s finds what it has written and removed, in any letter case', async (_, make) => {
  const [folder] = make();
  for (const path of ['DATA/New.txt', 'data/new.TXT', 'data/OLD.txt', 'data/Sub/a'])
    await folder.write(path, Buffer.from(path));
  expect((await folder.list('data')).sort()).toEqual(['New.txt', 'Old.txt', 'Sub']);
  expect(await textAt(folder, 'Data/NEW.txt')).toBe('data/new.TXT');
  for (const path of ['data/new.txt', 'data/sub/A', 'data/sub', 'data', 'data/never']) await folder.remove(path);
  expect([await folder.list('data'), await textAt(folder, 'Data/New.txt')]).toEqual([['Old.txt'], 'none']);
});

test('a folder on disk sees what another program adds after it was listed', async () => {
  const [folder, top] = onDisk();
  expect(await textAt(folder, 'data/theirs')).toBe('none');
  fs.writeFileSync(join(top, 'Data/Theirs'), 'theirs');
  // A folder's time may move only every few milliseconds.
  fs.utimesSync(join(top, 'Data'), 1, 1);
  await folder.write('data/mine', Buffer.from('mine'));
  expect(await textAt(folder, 'data/theirs')).toBe('theirs');
});

test.each([0, 3, 600_001])('a file of %i bytes on disk is read and hashed whole', async (size) => {
  const [[folder], bytes] = [onDisk(), Uint8Array.from({ length: size }, (_, at) => at % 251)];
  await folder.write('Data/file', bytes);
  const read = await folder.read('data/FILE');
  expect([read.buffer.byteLength, await hashOf(read), await folder.hash('data/FILE')]).toEqual([
    size,
    ...Array(2).fill(await hashOf(bytes)),
  ]);
  expect([await folder.hash('Data'), await folder.hash('Data/none')]).toEqual([null, null]);
});
