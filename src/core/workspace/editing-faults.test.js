// What must not go wrong when the store, the game's folder or a mod is not as it should be.
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { newDisk, visit } from '../../testing/disk';
import { newWorkspace, picked } from '../../testing/library';
import { CITY, dropMod, entriesOfPiz, GAME, modOf, pizOf, text, type } from '../../testing/modding';
import { entryAt } from '../library/entry';
import { hashesIn } from '../mods/change';
import { RECORD_PATH } from '../mods/install-record';
import { memoryStorage } from '../mods/memory-storage';
import { deleteEntry, replaceFile, revertChanges } from './edits';
import { changeMods, keepAsMod, unsavedAsMod } from './mod-list';

const A = `${CITY}/A.TXT`;
const OTHER_GAME = { 'MFL.exe': 'MZ', 'TOASTART/x.txt': 'x', 'TOASTART/loose.txt': 'other' };
const install = (tab, disk, what = 'all', options = {}) => tab.editing.install(tab.game, disk.folder, what, options);
const cityOn = async (disk) => Object.values(entriesOfPiz(await disk.folder.read(CITY))).join(' ');
const faultsIn = ({ game }) => [...game.shown.files.values()].flatMap(({ faults }) => faults);

async function installed() {
  const disk = newDisk(GAME);
  const tab = await visit(disk);
  await type(tab, A, 'mine');
  await install(tab, disk);
  return { disk, tab };
}

describe('after an install', () => {
  test('opening the folder again and installing more keeps the true original', async () => {
    const { disk } = await installed();
    const later = await visit(disk);
    await type(later, `${CITY}/B.TXT`, 'more');
    await install(later, disk);
    const copies = Object.entries(disk.snapshot().files).filter(([path]) => path.includes('/originals/'));
    expect(copies.map(([, bytes]) => Buffer.from(bytes, 'base64'))).toEqual([Buffer.from(GAME[CITY])]);
  });

  test('a revert differs from the disk, and a second click on it does nothing', async () => {
    const { disk, tab } = await installed();
    const changes = tab.game.work.unsaved;
    await type(tab, `${CITY}/B.TXT`, 'more');
    const clicks = [1, 2].map(() => revertChanges(tab.editing, tab.game, 'revert', changes));
    expect(await Promise.all(clicks)).toEqual([true, false]);
    await install(tab, disk);
    expect(await cityOn(disk)).toBe('a more c');
  });

  test('undoing, redoing and restoring the files by hand leaves the change shown but not installed', async () => {
    const { disk, tab } = await installed();
    await tab.workspace.open(disk.picked());
    await tab.editing.stepBack('undo');
    expect(await tab.textAt(A)).toBe('a');
    await tab.editing.stepBack('redo');
    disk.put(CITY, GAME[CITY]);
    await tab.workspace.open(disk.picked());
    expect([...tab.game.statuses.values(), await cityOn(disk)]).toEqual(['original', 'a b c']);
    await tab.editing.stepBack('undo');
    await tab.workspace.open(disk.picked());
    expect([await tab.textAt(A), tab.game.work.unsaved]).toEqual(['a', []]);
  });

  test('undoing a delete gives the entry its place and hash back, and builds no other file', async () => {
    const disk = newDisk(GAME);
    const tab = await visit(disk);
    await type(tab, 'TOASTART/loose.txt', 'mine');
    await deleteEntry(tab.editing, `Game/${A}`, 'delete');
    await install(tab, disk);
    const other = entryAt(tab.workspace.tree, 'Game/TOASTART/loose.txt');
    await tab.editing.stepBack('undo');
    expect(entryAt(tab.workspace.tree, 'Game/TOASTART/loose.txt')).toBe(other);
    expect((await install(tab, disk)).written).toEqual([CITY]);
    expect(await disk.folder.read(CITY)).toEqual(GAME[CITY]);
  });

  test('what another browser installs meanwhile is kept, and does not overwrite newer work', async () => {
    const { disk, tab } = await installed();
    await keepAsMod(tab.editing, tab.game, unsavedAsMod(tab.game, { name: 'Skin' }));
    await install(tab, disk);
    const other = await visit(disk);
    await dropMod(other, { [`Theirs/${CITY}/B.TXT`]: 'theirs' });
    await install(other, disk);
    await type(tab, A, 'newer');
    await keepAsMod(tab.editing, tab.game, unsavedAsMod(tab.game, { name: 'Skin' }));
    await install(tab, disk);
    expect(await cityOn(disk)).toBe('newer theirs c');
  });

  test('a file that is kept as a mod does not keep the mods that were installed in it', async () => {
    const { disk, tab } = await installed();
    disk.put(CITY, pizOf({ 'A.TXT': 'mine', 'B.TXT': 'tool', 'SUB/C.TXT': 'c' }));
    await install(tab, disk, 'none', { decide: () => 'mod' });
    expect(await cityOn(disk)).toBe('a tool c');
  });

  test('a rollback does not overwrite what another program has just written', async () => {
    const { disk, tab } = await installed();
    await type(tab, A, 'again');
    await type(tab, 'TOASTART/loose.txt', 'again');
    disk.beforeWrite = (path) => {
      if (path !== 'TOASTART/loose.txt') return;
      disk.put(CITY, pizOf({ 'A.TXT': 'tool' }));
      throw new Error('Locked.');
    };
    await expect(install(tab, disk)).rejects.toThrow('Locked. The install is not finished');
    expect(await cityOn(disk)).toBe('tool');
  });

  test('a restored file that does not read back keeps its original', async () => {
    const { disk, tab } = await installed();
    const write = (path, bytes) => disk.folder.write(path, path === CITY ? bytes.slice(1) : bytes);
    await expect(tab.editing.install(tab.game, { ...disk.folder, write }, 'none')).rejects.toThrow(
      'does not read back',
    );
    await install(tab, disk, 'none', { decide: () => 'overwrite' });
    expect(await disk.folder.read(CITY)).toEqual(GAME[CITY]);
  });

  test('a damaged record stops installing, but neither the stored work nor editing', async () => {
    const { disk, tab } = await installed();
    await type(tab, 'TOASTART/loose.txt', 'stored');
    disk.put(RECORD_PATH, '{');
    const later = await visit(disk, tab.storage);
    expect([later.game.error, await later.textAt('TOASTART/loose.txt')]).toEqual([
      expect.stringContaining('damaged'),
      'stored',
    ]);
    expect(await type(later, `${CITY}/B.TXT`, 'more')).toBe(true);
    await expect(install(later, disk)).rejects.toThrow('is damaged');
  });
});

describe('opening again', () => {
  test('files restored with the same size and time refresh the root, and another folder like it does not', async () => {
    const [disk, twin] = [newDisk(GAME), newDisk({ ...GAME, 'TOASTART/loose.txt': 'twins' })];
    const open = (origin) => (origin.isTwin ? twin : disk).files.open(origin);
    const { workspace, textAt } = await visit({ ...disk, files: { open } });
    disk.putKeepingTime('TOASTART/loose.txt', 'fresh');
    expect([(await workspace.open(disk.picked())).isRefresh, await textAt('TOASTART/loose.txt')]).toEqual([
      true,
      'fresh',
    ]);
    await workspace.open(twin.picked().map(({ path, file }) => ({ path, file: { ...file, isTwin: true } })));
    expect(workspace.tree.children.map(({ name }) => name)).toEqual(['Game', 'Game (2)']);
  });

  test('work follows neither to the other edition, nor to another game that takes its folder’s place', async () => {
    const disk = newDisk(GAME);
    const tab = await visit(disk);
    await type(tab, 'TOASTART/loose.txt', 'mine');
    const { 'MFL.exe': program, ...data } = GAME;
    expect(
      await (await visit(newDisk({ ...data, 'MASHED.exe': program, 'TOASTART/own.txt': 'x' }), tab.storage)).textAt(
        'TOASTART/loose.txt',
      ),
    ).toBe('loose');
    for (const path of Object.keys(GAME)) await disk.folder.remove(path);
    for (const [path, bytes] of Object.entries(OTHER_GAME)) disk.put(path, bytes);
    await tab.workspace.open(disk.picked());
    expect([await tab.textAt('TOASTART/loose.txt'), tab.editing.labels.undo]).toEqual(['other', undefined]);
  });

  test('the work on a loose file follows only that file', async () => {
    const [storage, long] = [memoryStorage(), 'x'.repeat(40_000)];
    async function opened(files) {
      const workspace = newWorkspace({ storage });
      await workspace.open(picked(files));
      return workspace;
    }
    const folder = { 'F/a.txt': 'aa', 'F/b.txt': 'bb', 'F/c.txt': 'cc' };
    const { editing } = await opened({ 'save.txt': `${long}1`, ...folder });
    for (const path of ['save.txt', 'F/a.txt']) await replaceFile(editing, path, 'type', text('.'));
    const isEdited = async (path, files) => entryAt((await opened(files)).tree, path).size === 1;
    expect([
      await isEdited('save.txt', { 'save.txt': `${long}2` }),
      await isEdited('copy.txt', { 'copy.txt': `${long}1` }),
      await isEdited('F/a.txt', { ...folder, 'F/a.txt': 'AA' }),
      await isEdited('save.txt', { 'save.txt': `${long}1` }),
      await isEdited('F/a.txt', { ...folder, 'F/b.txt': 'BB' }),
    ]).toEqual([false, false, false, true, true]);
  });
});

describe('the store', () => {
  test('work in a later format stops only its own game, and is neither overwritten nor swept', async () => {
    const tab = await visit(newDisk(GAME));
    const { storage, game } = tab;
    await type(tab, A, 'mine');
    const later = await storage.update(game.id, (work) => ({ ...work, format: 2 }));
    await storage.update('junk', () => 'junk');
    await storage.sweep();
    const [same, other] = [await visit(newDisk(GAME), storage), await visit(newDisk(OTHER_GAME), storage)];
    expect([same.game.error, other.game.error]).toEqual([expect.stringContaining('has format 2'), undefined]);
    await expect(type(same, A, 'new')).rejects.toThrow('has format 2');
    expect([await type(other, 'TOASTART/x.txt', 'new'), other.editing.store.error]).toEqual([true, undefined]);
    expect((await storage.all()).get(game.id)).toEqual(later);
    expect(await (await storage.getContent(hashesIn(later.unsaved)[0])).text()).toBe('mine');
  });

  test('a sweep deletes content that no work names, and an undo stores it again', async () => {
    const disk = newDisk(GAME);
    const first = await visit(disk);
    await type(first, A, 'old');
    const [hash] = hashesIn(first.game.work.unsaved);
    const tab = await visit(disk, first.storage);
    await type(tab, A, 'new');
    await tab.storage.sweep();
    expect(await tab.storage.getContent(hash)).toBeUndefined();
    await tab.editing.stepBack('undo');
    expect(await (await visit(disk, tab.storage)).textAt(A)).toBe('old');
  });

  test('a mod whose content is lost is reported, and adding it again mends it', async () => {
    const [disk, mod] = [newDisk(GAME), { [`M/${A}`]: 'mod' }];
    const storage = memoryStorage();
    await dropMod(await visit(disk, { ...storage, putContent: async () => undefined }), mod);
    const tab = await visit(disk, storage);
    expect([faultsIn(tab), await tab.textAt(A)]).toEqual([[expect.stringContaining('no longer stored')], 'a']);
    await dropMod(tab, mod);
    expect([await tab.textAt(A), await (await visit(disk, storage)).textAt(A)]).toEqual(['mod', 'mod']);
  });
});

describe('a stranger’s mod', () => {
  test('one that cannot be built stops the install, but not the other files or its own removal', async () => {
    const disk = newDisk({ ...GAME, [CITY]: GAME[CITY].subarray(0, GAME[CITY].length - 0x800) });
    const [first, tab] = [disk.snapshot(), await visit(disk)];
    await dropMod(tab, { [`M/${A}`]: 'mod', 'M/TOASTART/loose.txt': 'mod' });
    expect([faultsIn(tab), await tab.textAt('TOASTART/loose.txt')]).toEqual([
      [expect.stringContaining('cannot be rebuilt')],
      'mod',
    ]);
    await expect(install(tab, disk)).rejects.toThrow(`${CITY} cannot be installed`);
    await changeMods(tab.editing, tab.game, 'remove', () => []);
    expect([faultsIn(tab), disk.snapshot()]).toEqual([[], first]);
  });

  test.each([[{ 'M/TOASTART/TRACKS': 'x' }], [{ 'M/TOASTART/x': 'x' }, { 'N/TOASTART/x/y': 'y' }]])(
    'no file takes the name of a folder: %j',
    async (...mods) => {
      const disk = newDisk(GAME);
      const tab = await visit(disk);
      for (const files of mods) await dropMod(tab, files);
      expect([faultsIn(tab), await tab.textAt(A)]).toEqual([
        [expect.stringContaining('both a file and a folder')],
        'a',
      ]);
      await expect(install(tab, disk)).rejects.toThrow('both a file and a folder');
    },
  );

  test.each([
    ['calls the system', { 'TOASTART/TRACKS/City/COURSE.LUA': 'A(1)\nexecute("x")' }, 'Line 2 uses “execute”'],
    ['hides a call', { 'TOASTART/New.piz': pizOf({ 'COURSE.LUA': 'getglobal("exe".."cute")' }) }, 'uses “getglobal”'],
    ['is compiled', { 'TOASTART/a.lua': '\x1bLua@' }, 'compiled script'],
    ['renames into a script', { 'mod.json': `{ "rename": [{ "path": "${A}", "to": "A.LUA" }] }` }, 'into a script'],
    ['paints what is not there', { 'TOASTART/TRACKS/NT1/NT1.TXD/road.png': 'x' }, 'a part of NT1.TXD'],
    ['misspells a field', { 'mod.json': '{ "deletes": [] }' }, '“deletes” is not one of its fields'],
  ])('one that %s changes nothing, and says why', async (_, files, note) => {
    const zip = zipSync(
      Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, Uint8Array.from(Buffer.from(bytes))])),
    );
    const { mod, notes } = await modOf(await visit(newDisk(GAME)), { 'M.zip': zip });
    expect([mod.changes, notes]).toEqual([[], [expect.stringContaining(note)]]);
  });

  test('a script may mention such words, and a new archive is held to the game’s limits', async () => {
    const disk = newDisk(GAME);
    const tab = await visit(disk);
    const entries = Object.fromEntries(Array.from({ length: 257 }, (_, index) => [`${index}.TXT`, '']));
    await dropMod(tab, { 'M/TOASTART/a.lua': 'A("remove") -- execute', 'M/TOASTART/LongerName.piz': pizOf(entries) });
    expect(tab.game.work.mods[0]).toMatchObject({
      changes: [{}, {}],
      notes: expect.arrayContaining([expect.stringContaining('8 letters')]),
    });
    await expect(install(tab, disk)).rejects.toThrow('257 entries');
  });

  test('a ZIP that cannot be listed says why', async () => {
    const cut = zipSync({ 'TOASTART/a.txt': Buffer.from('a') }).subarray(0, 50);
    await expect(modOf(await visit(newDisk(GAME)), { 'M.zip': cut })).rejects.toThrow('cut short');
  });

  test('one that adds too many files is refused', async () => {
    const files = Object.fromEntries(Array.from({ length: 2001 }, (_, index) => [`M/TOASTART/${index}.txt`, '']));
    await expect(modOf(await visit(newDisk(GAME)), files)).rejects.toThrow('2,001 is more than the 2,000 allowed');
  });
});
