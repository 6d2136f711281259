import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { newDisk, visit } from '../../testing/disk';
import { newWorkspace, picked, sampleContents } from '../../testing/library';
import { CITY, COPTER, dropMod, GAME, modOf, pizOf, text, type } from '../../testing/modding';
import { entryAt } from '../library/entry';
import { memoryStorage } from '../mods/memory-storage';
import { conflictsOf } from '../mods/stack';
import { activeMods } from '../mods/stored-work';
import { addEntries, deleteEntry, renameEntry, replaceFile, revertChanges } from './edits';
import { changeMods, isModFor, keepAsMod, modFiles, unsavedAsMod } from './mod-list';

test('a change shows at once, survives a reload under another name, and undoes', async () => {
  const disk = newDisk(GAME);
  const tab = await visit(disk);
  const untouched = entryAt(tab.workspace.tree, `Game/${CITY}/B.TXT`).revision;
  await type(tab, `${CITY}/A.TXT`, 'mine');
  expect(await tab.textAt(`${CITY}/A.TXT`)).toBe('mine');
  expect(entryAt(tab.workspace.tree, `Game/${CITY}/B.TXT`).revision).toBe(untouched);

  const later = newWorkspace({ files: disk.files, storage: tab.storage });
  await later.open(disk.picked('Moved'));
  expect(entryAt(later.tree, `Moved/${CITY}/A.TXT`).size).toBe(4);

  expect(await tab.editing.stepBack('undo')).toBe('type');
  expect(await tab.bytesAt(CITY)).toEqual(Buffer.from(GAME[CITY]));
  expect(await type(tab, `${CITY}/A.TXT`, 'a')).toBe(false);
  expect(tab.editing.labels).toEqual({ undo: undefined, redo: 'type' });
});

test('two tabs keep each other’s changes, through an undo too', async () => {
  const disk = newDisk(GAME);
  const one = await visit(disk);
  const two = await visit(disk, one.storage);
  await type(one, `${CITY}/A.TXT`, 'one');
  await type(two, `${CITY}/B.TXT`, 'two');
  await type(one, 'TOASTART/loose.txt', 'again');
  await two.editing.stepBack('undo');
  const later = await visit(disk, one.storage);
  expect(await Promise.all([`${CITY}/A.TXT`, `${CITY}/B.TXT`, 'TOASTART/loose.txt'].map(later.textAt))).toEqual([
    'one',
    'b',
    'again',
  ]);
});

test('a full store is reported, and gets what it missed with the next change', async () => {
  const [disk, storage] = [newDisk(GAME), memoryStorage()];
  let isFull = true;
  const tab = await visit(disk, {
    ...storage,
    putContent: (...values) => (isFull ? Promise.reject(new Error('Full.')) : storage.putContent(...values)),
  });
  await type(tab, `${CITY}/A.TXT`, 'one');
  expect([tab.editing.store.error, await tab.textAt(`${CITY}/A.TXT`)]).toEqual(['Full.', 'one']);
  isFull = false;
  await type(tab, `${CITY}/B.TXT`, 'two');
  expect([tab.editing.store.error, await (await visit(disk, storage)).textAt(`${CITY}/A.TXT`)]).toEqual([
    undefined,
    'one',
  ]);
});

test('no rename, addition or revert ever overwrites an entry', async () => {
  const tab = await visit(newDisk(GAME));
  const { editing, game } = tab;
  const rename = (name, to) => renameEntry(editing, `Game/${CITY}/${name}`, 'rename', to);
  await addEntries(editing, `Game/${CITY}`, 'add', [{ name: 'notes.txt', bytes: text('notes') }]);
  await expect(rename('NOTES.TXT', 'a.txt')).rejects.toThrow('same name to the game');
  await expect(rename('NOTES.TXT', 'sub')).rejects.toThrow('both an entry and a folder');
  await rename('A.TXT', 'old.txt');
  await addEntries(editing, `Game/${CITY}`, 'add', [{ name: 'a.txt', bytes: text('new') }]);
  const renamed = game.work.unsaved.filter(({ to }) => to === 'old.txt');
  await expect(revertChanges(editing, game, 'revert', renamed)).rejects.toThrow('same name to the game');
  expect([await tab.textAt(`${CITY}/OLD.TXT`), await tab.textAt(`${CITY}/A.TXT`)]).toEqual(['a', 'new']);

  const { items } = await modFiles(editing, game, unsavedAsMod(game, { name: 'Names' }));
  const other = await visit(newDisk(GAME));
  await dropMod(other, Object.fromEntries(items.map(({ path, bytes }) => [`Names/${path}`, bytes])));
  expect(await other.bytesAt(CITY)).toEqual(await tab.bytesAt(CITY));
});

test('a replacement must be something that the game can read under that name', async () => {
  const contents = Object.fromEntries(
    Object.entries(sampleContents()).map(([path, bytes]) => [path.slice('Sample/'.length), bytes]),
  );
  const tab = await visit(newDisk(contents));
  const [bank, model] = ['toastaudio/pc/audio/pcdics/english/red.rws', 'TOASTART/VEHICLES/Pebble.piz/PEBBLE0.DFF'];
  const replace = (path, bytes) => replaceFile(tab.editing, `Game/${path}`, 'replace', Uint8Array.from(bytes));
  await expect(replace(bank, await tab.bytesAt(model))).rejects.toThrow(/could not read it as red.rws: its name says/);
  await expect(replace(bank, contents[bank].subarray(0, contents[bank].length / 2))).rejects.toThrow(/cut short/);
  await expect(replace(model, text('glTF\x02\0\0\0'))).rejects.toThrow(/could not read it as PEBBLE0.DFF/);
  expect(await replace(model, await tab.bytesAt(model.replace('0', '1')))).toBe(true);
});

test('Perm.piz is no game folder, and only what can be put back in its place is edited', async () => {
  const inner = pizOf({ 'X.TXT': 'x' });
  const tab = await visit(
    newDisk({ ...GAME, 'TOASTART/a.piz': pizOf({ 'B.PIZ': inner }), 'm.zip': zipSync({ 'x.txt': text('x') }) }),
  );
  await type(tab, `TOASTART/Common/Perm.piz/${COPTER}`, 'mine');
  expect(tab.game.work.unsaved).toMatchObject([{ file: 'TOASTART/Common/Perm.piz', entry: COPTER }]);
  expect([[...tab.editing.games.keys()], tab.game.edition]).toEqual([['Game'], 'Fully Loaded']);
  await expect(type(tab, 'TOASTART/a.piz/B.PIZ/X.TXT', 'y')).rejects.toThrow('inside a.piz cannot be edited');
  await expect(type(tab, 'm.zip/x.txt', 'y')).rejects.toThrow('inside m.zip cannot be edited');

  await tab.workspace.open(picked({ [`Perm/${COPTER}`]: 'x', 'lone.txt': 'x' }));
  expect(tab.editing.games.get('Perm').isGame).toBe(false);
  await replaceFile(tab.editing, 'lone.txt', 'type', text('longer'));
  expect(entryAt(tab.workspace.tree, 'lone.txt').size).toBe(6);
});

test('mods stack, conflict only on the same thing, and switch off', async () => {
  const tab = await visit(newDisk(GAME));
  await dropMod(tab, {
    'One/wrapper/toastart/tracks/city/a.txt': 'one',
    'One/wrapper/TOASTART/TRACKS/City/B.TXT': 'one',
  });
  await dropMod(tab, {
    'Two.zip': zipSync({
      [CITY]: pizOf({ 'A.TXT': 'two', 'B.TXT': 'b', 'SUB/C.TXT': 'c' }),
      'TOASTART/new/n.txt': text('n'),
    }),
  });
  const paths = [`${CITY}/A.TXT`, `${CITY}/B.TXT`, 'TOASTART/new/n.txt'];
  expect(await Promise.all(paths.map(tab.textAt))).toEqual(['two', 'one', 'n']);
  expect(conflictsOf(activeMods(tab.game.work))).toMatchObject([
    { change: { entry: 'A.TXT' }, loser: 'One', winner: 'Two' },
  ]);
  await changeMods(tab.editing, tab.game, 'switch off', ([one, two]) => [one, { ...two, isOn: false }]);
  expect(await Promise.all(paths.map(tab.textAt))).toEqual(['one', 'one', undefined]);
  expect(entryAt(tab.workspace.tree, 'Game/TOASTART/new')).toBeUndefined();
});

test('a mod cannot leave the data folders or hold a program, and a newer one is refused by name', async () => {
  const tab = await visit(newDisk(GAME));
  const files = {
    'mod.json': text('{ "delete": ["MFL.exe"] }'),
    'MFL.exe': text('x'),
    'TOASTART/../x.txt': text('x'),
    'TOASTART/d3d9.DLL': text('x'),
    'TOASTART/x.bin': text('MZ'),
  };
  const { mod, notes } = await modOf(tab, { 'Bad.zip': zipSync(files) });
  expect([mod.changes, notes.length]).toEqual([[], 5]);
  await expect(modOf(tab, { 'M/mod.json': '{ "format": 2, "name": "Future" }' })).rejects.toThrow(
    'the mod “Future” has format 2',
  );
});

test('a lone archive and a part of the game are mods, and another whole copy is not', async () => {
  const tab = await visit(newDisk(GAME));
  const isMod = async (files) => isModFor(tab.game, (await tab.workspace.roots.read(picked(files)))[0]);
  const copy = Object.fromEntries(Object.entries(GAME).map(([path, bytes]) => [`Copy/${path}`, bytes]));
  const drops = [{ 'city.piz': GAME[CITY] }, { [`M/${CITY}`]: GAME[CITY] }, copy, { 'Other.piz': GAME[CITY] }];
  expect(await Promise.all(drops.map(isMod))).toEqual([true, true, false, false]);
});

test('an install is seen by another browser, and removing it gives the first bytes back', async () => {
  const disk = newDisk(GAME);
  const first = disk.snapshot();
  const tab = await visit(disk);
  await type(tab, `${CITY}/A.TXT`, 'saved');
  await keepAsMod(tab.editing, tab.game, unsavedAsMod(tab.game, { name: 'Saved' }));
  await deleteEntry(tab.editing, `Game/${CITY}/B.TXT`, 'delete');
  await dropMod(tab, { 'New/TOASTART/new/n.txt': 'n' });
  await tab.editing.install(tab.game, disk.folder, 'all');
  expect(Buffer.from(await disk.folder.read(CITY))).toEqual(await tab.bytesAt(CITY));

  const other = await visit(disk);
  expect(activeMods(other.game.work).map(({ name }) => name)).toEqual(['Saved', 'New', 'My changes']);
  expect(entryAt(other.workspace.tree, 'Game/mashed-viewer')).toBeUndefined();
  await revertChanges(other.editing, other.game, 'revert', other.game.work.unsaved);
  await changeMods(other.editing, other.game, 'remove', () => []);
  expect([await other.bytesAt(CITY), await other.bytesAt('TOASTART/new/n.txt')]).toEqual([
    Buffer.from(GAME[CITY]),
    undefined,
  ]);
  await other.editing.install(other.game, disk.folder, 'all');
  expect(disk.snapshot()).toEqual(first);
});

test('work stays with its game when the save that told the edition goes', async () => {
  const { 'MFL.exe': _program, ...data } = GAME;
  const tab = await visit(newDisk({ ...data, 'gamesave.bin': new Uint8Array(0x42334) }));
  await type(tab, `${CITY}/A.TXT`, 'mine');
  expect(await (await visit(newDisk(data), tab.storage)).textAt(`${CITY}/A.TXT`)).toBe('mine');
});

test('two mods that only share a file name are both kept, and the same one is not added twice', async () => {
  const tab = await visit(newDisk(GAME));
  for (const words of ['one', 'two', 'one'])
    await dropMod(tab, { 'Mashed changes.zip': zipSync({ 'TOASTART/loose.txt': text(words) }) });
  expect(tab.game.work.mods.map(({ name }) => name)).toEqual(['Mashed changes', 'Mashed changes (2)']);
});

test('many files that are skipped for one reason get one note, after the others', async () => {
  const many = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`M/docs/${index}.txt`, 'x']));
  const { notes } = await modOf(await visit(newDisk(GAME)), { ...many, 'M/TOASTART/a.dll': 'x' });
  expect(notes).toEqual([expect.stringContaining('a.dll'), expect.stringContaining('and 19 other files')]);
});
