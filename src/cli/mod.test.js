// The `mod` verb of the built command, on real folders.
import { chmodSync, existsSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { newDisk, visit } from '../testing/disk';
import { CITY, entriesOfPiz, GAME, pizOf, text, type } from '../testing/modding';
import { withPackage } from '../testing/package';

const folderWith = withPackage();
const inGame = (files) => Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`Game/${path}`, bytes]));
const MODS = {
  'One/toastart/tracks/city/a.txt': 'one',
  'One/toastart/LOOSE.TXT': 'one',
  'One/TOASTART/new/n.txt': 'one',
  'Two.zip': zipSync({
    'TOASTART/TRACKS/City/A.TXT': text('two'),
    'TOASTART/TRACKS/City/B.TXT': text('two'),
    'run.bat': text(''),
  }),
};
const setUp = (files = {}) => folderWith({ ...inGame(GAME), ...MODS, ...files });
const cityIn = (folder) => Object.values(entriesOfPiz(folder.read(`Game/${CITY}`))).join(' ');
const looseIn = (folder) => folder.read('Game/TOASTART/loose.txt').toString();
const stateOf = (folder) => [folder.files('Game'), new Set(readdirSync(folder.path('Game'), { recursive: true }))];
const saying = (status, message) => ({ status, stderr: expect.stringContaining(message) });

/** Runs the command with `action`, which is JavaScript, before each rename. It sees the new path as `to`. */
function runWith(folder, action, ...words) {
  const hook = `const fs = require('fs'), rename = fs.renameSync;
    const fail = (code) => { throw Object.assign(new Error(code), { code }); };
    fs.renameSync = (from, to) => { ${action}; rename(from, to); };
    require('module').syncBuiltinESMExports();`;
  folder.write({ 'hook.cjs': hook });
  return folder.node('--require', './hook.cjs', folder.command, ...words);
}

test('mods stack, are listed, and go without a trace', async () => {
  const folder = setUp();
  chmodSync(folder.path(`Game/${CITY}`), 0o640);
  const [first, { mode }] = [stateOf(folder), statSync(folder.path(`Game/${CITY}`))];
  const { stderr } = await folder.run('mod', 'install', 'Game', 'One', 'Two.zip');
  expect(stderr).toContain(`Conflict: “Two” wins over “One” for ${CITY}/A.TXT.`);
  expect(stderr).toContain('Note: Two.zip: run.bat: A mod changes only what lies in TOASTART and toastaudio.');
  expect([cityIn(folder), looseIn(folder)]).toEqual(['two two c', 'one']);
  expect((await folder.run('mod', 'list', 'Game')).stdout).toBe('Name  Changes\nOne         3\nTwo         2\n');

  expect(await folder.run('mod', 'remove', 'Game', 'Tow')).toMatchObject(
    saying(1, 'The installed mods are “One”, “Two”.'),
  );
  expect(await folder.json('mod', 'remove', 'Game', 'two')).toMatchObject({ mods: [{ name: 'One' }], written: [CITY] });
  expect(cityIn(folder)).toBe('one b c');
  await folder.run('mod', 'remove', 'Game', 'One');
  expect([stateOf(folder), statSync(folder.path(`Game/${CITY}`)).mode]).toEqual([first, mode]);
});

test('the page and the command understand each other’s installs', async () => {
  const disk = newDisk(GAME);
  const tab = await visit(disk);
  await type(tab, `${CITY}/SUB/C.TXT`, 'page');
  await tab.editing.install(tab.game, disk.folder, 'all');
  const files = Object.entries(disk.snapshot().files).map(([path, bytes]) => [path, Buffer.from(bytes, 'base64')]);
  const folder = setUp(inGame(Object.fromEntries(files)));
  await folder.run('mod', 'install', 'Game', 'Two.zip');
  expect(cityIn(folder)).toBe('two two page');
  const { game } = await visit(newDisk(folder.files('Game')), tab.storage);
  expect([game.work.mods.map(({ name }) => name), game.work.unsaved.length]).toEqual([['Two'], 1]);
  await folder.run('mod', 'remove', 'Game', 'My changes');
  expect(cityIn(folder)).toBe('two two c');
});

test('after a SIGKILL, the next run finishes or restores, and says which', async () => {
  const folder = setUp();
  const first = stateOf(folder);
  const kill = (name) => `if (to.endsWith('${name}')) process.kill(process.pid, 'SIGKILL')`;
  expect((await runWith(folder, kill('loose.txt'), 'mod', 'install', 'Game', 'One')).status).toBe('SIGKILL');
  expect(await folder.run('mod', 'list', 'Game')).toMatchObject(saying(0, 'was interrupted'));
  expect(await folder.run('mod', 'install', 'Game')).toMatchObject(saying(0, 'interrupted. It is finished now.'));
  expect([cityIn(folder), looseIn(folder)]).toEqual(['one b c', 'one']);

  expect((await runWith(folder, kill('City.piz'), 'mod', 'remove', 'Game', 'One')).status).toBe('SIGKILL');
  expect(await folder.run('mod', 'remove', 'Game', 'One')).toMatchObject(saying(0, 'The originals are restored.'));
  expect(stateOf(folder)).toEqual(first);
});

test.each([
  ['EACCES', 'started as administrator'],
  ['EBUSY', 'Close the game'],
  ['ENOSPC', 'The disk is full'],
])('%s is explained, and leaves the game as it was', async (code, advice) => {
  const folder = setUp();
  const first = stateOf(folder);
  const result = await runWith(folder, `if (to.endsWith('n.txt')) fail('${code}')`, 'mod', 'install', 'Game', 'One');
  expect(result).toMatchObject(saying(1, advice));
  expect(result.stderr).toMatch(/^TOASTART\/new\/n.txt could not be written.*are as they were before.\n$/);
  expect(stateOf(folder)).toEqual(first);
});

test('two runs at once take turns', async () => {
  const folder = setUp();
  const results = await Promise.all(['One', 'Two.zip'].map((mod) => folder.run('mod', 'install', 'Game', mod)));
  expect(results.map(({ status }) => status)).toEqual([0, 0]);
  expect((await folder.json('mod', 'list', 'Game')).mods.map(({ name }) => name).sort()).toEqual(['One', 'Two']);
});

test('a mod for a disc is refused with the way to get a folder from it', async () => {
  const folder = setUp({ 'Mashed.iso': 'disc' });
  expect(await folder.run('mod', 'install', 'Mashed.iso', 'One')).toMatchObject(saying(1, 'extract --installed'));
});

test('nothing is written through a link, for a mod that changes nothing, or into what is no game', async () => {
  const folder = setUp({ 'elsewhere/keep.txt': 'keep', 'Same/TOASTART/loose.txt': 'loose' });
  symlinkSync(folder.path('elsewhere'), folder.path('Game/TOASTART/new'), 'junction');
  expect(await folder.run('mod', 'install', 'Game', 'One')).toMatchObject(saying(1, 'is a link'));
  expect(await folder.run('mod', 'install', 'Game', 'Two.zip', 'Same')).toMatchObject(
    saying(1, 'Same changes nothing'),
  );
  expect(await folder.run('mod', 'install', 'elsewhere', 'One')).toMatchObject(saying(1, 'is not a game’s folder'));
  expect(await folder.run('mod', 'remove', 'Game')).toMatchObject(saying(2, 'or --all'));
  expect([folder.names('elsewhere'), cityIn(folder), existsSync(folder.path('Game/mashed-viewer'))]).toEqual([
    ['keep.txt'],
    'a b c',
    false,
  ]);
});

test('a file that something else has changed needs a decision, and a backup gives the true originals', async () => {
  const byHand = pizOf({ 'A.TXT': 'a', 'B.TXT': 'b', 'SUB/C.TXT': 'by hand' });
  const folder = setUp({ [`Game/${CITY}`]: byHand, 'backup.zip': zipSync({ [CITY]: GAME[CITY] }) });
  await folder.run('mod', 'install', 'Game', 'One', '--backup', 'backup.zip');
  expect(cityIn(folder)).toBe('one b by hand');
  folder.write({ 'Game/TOASTART/loose.txt': 'patched' });
  expect(await folder.run('mod', 'remove', 'Game', '--all')).toMatchObject(saying(1, 'Add --changed original'));
  await folder.run('mod', 'remove', 'Game', '--all', '--changed', 'original');
  expect([cityIn(folder), looseIn(folder)]).toEqual(['a b c', 'patched']);
});
