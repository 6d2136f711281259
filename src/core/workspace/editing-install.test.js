// An install reads each file when it needs it, writes several at once, and builds none that the tree already shows.
import { expect, test, vi } from 'vitest';
import { newDisk, visit } from '../../testing/disk';
import { CITY, dropMod, entriesOfPiz, GAME, pizOf, text, type } from '../../testing/modding';
import { RECORD_PATH } from '../mods/install-record';

const [A, LOOSE, NOTES] = [`${CITY}/A.TXT`, 'TOASTART/loose.txt', 'toastaudio/notes.txt'];
const cityIn = async (folder) => Object.values(entriesOfPiz(await folder.read(CITY))).join(' ');

async function edited({ showsChanges = true } = {}) {
  const disk = newDisk(GAME);
  const tab = await visit(disk);
  tab.editing.showsChanges = showsChanges;
  for (const path of [A, LOOSE]) await type(tab, path, 'mine');
  return { disk, tab, install: (what = 'all') => tab.editing.install(tab.game, disk.folder, what) };
}

test('what the tree shows is installed without being built again', async () => {
  const { disk, tab, install } = await edited();
  const [jobs, run] = [new Set(), tab.workspace.run.bind(tab.workspace)];
  const noting = (api) => new Proxy(api, { get: (_, name) => jobs.add(name) && api[name] });
  tab.workspace.run = (priority, job) => run(priority, (api) => job(noting(api)));
  await install();
  expect([[...jobs], await cityIn(disk.folder), [...tab.game.statuses.values()]]).toEqual([
    ['hashOfBlob'],
    'mine b c',
    ['installed', 'installed'],
  ]);
});

test('installing and removing read each of the game’s files three times: to plan, before writing, and after', async () => {
  const { disk, install } = await edited();
  const read = vi.spyOn(disk.folder, 'read');
  for (const what of ['all', 'none']) {
    read.mockClear();
    await install(what);
    expect(read.mock.calls.filter(([path]) => path === CITY)).toHaveLength(3);
  }
  expect(disk.snapshot()).toEqual(newDisk(GAME).snapshot());
});

test('a second install checks the copy of an original once, and a backup mends a damaged one', async () => {
  const { disk, tab, install } = await edited();
  await install();
  const copy = Object.keys(disk.snapshot().files).find((path) => path.endsWith(' City.piz'));
  const read = vi.spyOn(disk.folder, 'read');
  await type(tab, A, 'again');
  await install();
  expect(read.mock.calls.filter(([path]) => path === copy)).toHaveLength(1);
  disk.put(copy, 'damaged');
  await tab.editing.install(tab.game, disk.folder, 'all', { backup: new Map([[CITY, GAME[CITY]]]) });
  expect(await disk.folder.read(copy)).toEqual(GAME[CITY]);
});

test('a file that has changed since it was shown is built from what it holds now, and shown so', async () => {
  const { disk, tab, install } = await edited();
  disk.put(CITY, pizOf({ 'A.TXT': 'a', 'B.TXT': 'patched' }));
  await install();
  expect([await cityIn(disk.folder), await tab.textAt(`${CITY}/B.TXT`)]).toEqual(['mine patched', 'patched']);
});

test('a file that changes before its original is copied stops the install, and keeps its new bytes', async () => {
  const { disk, install } = await edited({ showsChanges: false });
  disk.beforeWrite = (path, bytes) => path === RECORD_PATH && bytes && disk.put(LOOSE, 'tool');
  await expect(install()).rejects.toThrow(`Something else changed ${LOOSE} during the install.`);
  expect(disk.snapshot()).toEqual(newDisk({ ...GAME, [LOOSE]: 'tool' }).snapshot());
});

test('a copy of an original that is damaged during a removal is not written into the game', async () => {
  const { disk, tab, install } = await edited();
  await install();
  // Without the originals in memory, the removal must read their copies.
  vi.spyOn(tab.game.shown, 'blobWith').mockReturnValue(undefined);
  const copy = Object.keys(disk.snapshot().files).find((path) => path.endsWith(' City.piz'));
  disk.beforeWrite = (path) => path === RECORD_PATH && disk.put(copy, 'damaged');
  await expect(install('none')).rejects.toThrow(/Something else changed .* are as they were before/);
  expect(await cityIn(disk.folder)).toBe('mine b c');
});

test.each([
  ['its original from memory', false, true],
  ['its original from the copy', false, false],
  ['what an earlier install wrote', true, true],
])('a failed install gives a file that it has replaced %s', async (_, isSecond, showsChanges) => {
  const { disk, tab, install } = await edited({ showsChanges });
  if (isSecond) await install();
  for (const path of [A, LOOSE]) await type(tab, path, 'again');
  const [before, written] = [disk.snapshot(), []];
  disk.beforeWrite = (path) => {
    if (path === LOOSE) throw new Error('Locked.');
    written.push(path);
  };
  await expect(install()).rejects.toThrow('as they were before');
  expect([written.filter((path) => path === CITY).length, disk.snapshot()]).toEqual([2, before]);
});

test('a failed install that finds the copy of an original damaged says so, and puts back the other files', async () => {
  const { disk, tab, install } = await edited({ showsChanges: false });
  await type(tab, NOTES, 'mine');
  const written = [];
  disk.beforeWrite = (path) => {
    written.push(path);
    if (path !== NOTES) return;
    disk.put(
      written.find((copy) => copy.endsWith(' City.piz')),
      'damaged',
    );
    throw new Error('Locked.');
  };
  await expect(install()).rejects.toThrow(
    `Locked. The install is not finished, and something else has damaged the copy of ${CITY}.`,
  );
  expect([await cityIn(disk.folder), await disk.folder.read(LOOSE)]).toEqual(['mine b c', text('loose')]);

  disk.beforeWrite = () => undefined;
  disk.put(CITY, GAME[CITY]);
  await install('none');
  expect(disk.snapshot()).toEqual(newDisk(GAME).snapshot());
});

test('new files that spell their new folder in two ways get one folder', async () => {
  const tab = await visit(newDisk(GAME));
  for (const [mod, path] of Object.entries({ M: 'New/a.txt', N: 'NEW/b.txt', O: 'new/deep/c.txt' }))
    await dropMod(tab, { [`${mod}/TOASTART/${path}`]: mod });
  await tab.editing.install(tab.game, tab.game.folder, 'all');
  const paths = Array.from(tab.game.folder.changed.values(), ({ path }) => path);
  expect(paths.filter((path) => path.startsWith('TOASTART')).sort()).toEqual(
    ['a.txt', 'b.txt', 'deep/c.txt'].map((name) => `TOASTART/New/${name}`),
  );
});

test('a run that shows no changes builds them only when asked, and still installs them', async () => {
  const disk = newDisk(GAME);
  const tab = await visit(disk);
  tab.editing.showsChanges = false;
  await dropMod(tab, { [`M/${A}`]: 'one' });
  expect(await tab.textAt(A)).toBe('a');
  await tab.editing.showOnce(tab.game);
  expect(await tab.textAt(A)).toBe('one');
  await dropMod(tab, { [`N/${CITY}/B.TXT`]: 'two' });
  await tab.editing.install(tab.game, disk.folder, 'all');
  expect(await cityIn(disk.folder)).toBe('one two c');
});

test('a lost original is asked about, and only taking the file as it is gets past it', async () => {
  const { disk, tab, install } = await edited();
  await install();
  disk.put(
    Object.keys(disk.snapshot().files).find((path) => path.endsWith(' City.piz')),
    'damaged',
  );
  const before = disk.snapshot();
  const remove = (decision) => tab.editing.install(tab.game, disk.folder, 'none', { decide: () => decision });
  for (const decision of [undefined, 'mod', 'overwrite'])
    await expect(remove(decision)).rejects.toMatchObject({ paths: [CITY], areLost: true });
  expect(disk.snapshot()).toEqual(before);
  expect(await remove('original')).toMatchObject({
    newOriginals: [CITY],
    notes: [`${CITY}: It counts as the original now, with any mods that were in it.`],
  });
  expect([await cityIn(disk.folder), await disk.folder.list('mashed-viewer')]).toEqual(['mine b c', undefined]);
});

test('the swap files that a killed browser left go with the install, and no others do', async () => {
  const { disk, install } = await edited();
  await install();
  const foreign = `${NOTES}.crswap`;
  for (const path of [`${CITY}.1.crswap`, 'mashed-viewer/originals/0 a.piz.crswap', `${RECORD_PATH}.crswap`, foreign])
    disk.put(path, 'cut');
  await install('none');
  expect(disk.snapshot()).toEqual(newDisk({ ...GAME, [foreign]: 'cut' }).snapshot());
});

test('a mod is refused whole while one of the files that it changes cannot be read', async () => {
  const disk = newDisk(GAME);
  const tab = await visit(disk);
  disk.put(CITY, GAME[CITY]);
  const files = { [LOOSE]: 'mine', 'TOASTART/TRACKS/City/A.TXT': 'mine' };
  await expect(dropMod(tab, files)).rejects.toThrow(/City\.piz\/A\.TXT: .*Drop its folder again.*add the mod again/);
  expect(tab.game.work.mods).toEqual([]);
});
