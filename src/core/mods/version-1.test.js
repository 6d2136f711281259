// What users have stored or shared must open in every later release. So the files in version-1/ are never made again,
// and a new format gets files of its own. They hold an invented game. The two ZIPs named Mashed are from 1.1.0's writer.
import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { openDB } from 'idb';
import { expect, test } from 'vitest';
import { browserStorage } from '../../page/state/browser-storage';
import { newDisk, visit } from '../../testing/disk';
import { CITY, dropMod, entriesOfPiz, modOf, rootOf, text } from '../../testing/modding';
import { isModFor, readBackupFor } from '../workspace/mod-list';

const fixture = (name) => new Uint8Array(readFileSync(new URL(`version-1/${name}`, import.meta.url)));
const diskOf = (...zips) => newDisk(Object.assign({}, ...zips.map((name) => unzipSync(fixture(name)))));
const listed = ({ game }) => game.work.mods.map(({ name, isOn }) => [name, isOn]);

async function expectNightCity(tab) {
  expect([tab.game.error, entriesOfPiz(await tab.bytesAt(CITY))]).toEqual([
    undefined,
    { 'A.TXT': 'night', 'D.TXT': 'c' },
  ]);
  expect((await tab.textAt('TOASTART/Common/Font36.piz/ENGLISH.DAT')).replaceAll('\0', '')).toContain('Good night');
}

test('mod.json', async () => {
  const tab = await visit(diskOf('game.zip'));
  await dropMod(tab, { 'M/mod.json': fixture('mod.json'), 'M/TOASTART/TRACKS/City/A.TXT': 'night' });
  await expectNightCity(tab);
  expect(tab.game.work.mods).toMatchObject([
    { name: 'Night City', description: 'Every field of version 1.', author: 'A. Modder', version: '1.0', notes: [] },
  ]);
});

test('the install record', async () => {
  const disk = diskOf('installed-game.zip');
  const tab = await visit(disk);
  await expectNightCity(tab);
  expect([listed(tab), new Set(tab.game.statuses.values())]).toEqual([[['Night City', true]], new Set(['installed'])]);
  expect((await tab.editing.install(tab.game, disk.folder, 'all')).written).toEqual([]);
  await tab.editing.install(tab.game, disk.folder, 'none');
  expect(disk.snapshot()).toEqual(diskOf('game.zip').snapshot());
});

test('the browser’s store', async () => {
  const { work, contents } = JSON.parse(Buffer.from(fixture('browser-store.json')));
  const database = await openDB('mashed-viewer', 1, {
    upgrade: (fresh) => ['work', 'contents', 'recent'].forEach((name) => fresh.createObjectStore(name)),
  });
  for (const [id, value] of Object.entries(work)) await database.put('work', value, id);
  for (const [hash, words] of Object.entries(contents)) await database.put('contents', text(words).buffer, hash);
  database.close();

  const storage = browserStorage();
  await storage.sweep();
  const tab = await visit(diskOf('game.zip'), storage);
  await expectNightCity(tab);
  expect(await tab.textAt('TOASTART/loose.txt')).toBe('unsaved');
  expect(listed(tab)).toEqual([
    ['Night City', true],
    ['Off', false],
  ]);
});

test('“Mashed changes.zip” of 1.1.0 is a mod that holds only what differs', async () => {
  const tab = await visit(diskOf('game.zip'));
  const files = { 'Mashed changes.zip': fixture('Mashed changes.zip') };
  expect(await modOf(tab, files)).toMatchObject({
    mod: { name: 'Mashed changes', changes: [{ file: 'TOASTART/loose.txt' }, { file: CITY, entry: 'A.TXT' }] },
    notes: [],
  });
  expect(isModFor(tab.game, await rootOf(tab, files))).toBe(true);
});

test('“Mashed backup.zip” of 1.1.0 gives the originals of a game over which the changes were unpacked', async () => {
  const disk = diskOf('game.zip', 'Mashed changes.zip');
  const tab = await visit(disk);
  const backup = await readBackupFor(
    tab.game,
    await rootOf(tab, { 'Mashed backup.zip': fixture('Mashed backup.zip') }),
  );
  await tab.editing.install(tab.game, disk.folder, 'all', { backup });
  expect([listed(tab), await tab.textAt(`${CITY}/A.TXT`)]).toEqual([[['Found in the game folder', true]], 'changed']);
  await tab.editing.install(tab.game, disk.folder, 'none');
  expect(disk.snapshot().files).toMatchObject(diskOf('game.zip').snapshot().files);
});
