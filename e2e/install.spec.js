import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { chromium } from 'playwright';
import { encodePng } from '../src/core/exporters/png.ts';
import { launchOptions } from './support/browser.js';
import { CAR, COARSE, expect, sampleFiles, surface, test } from './support/fixtures.js';
import { button, drop, fragmentOf, ready, saveWith, select, withoutSavePicker } from './support/page.js';

test.use(COARSE);

const PIZ = 'TOASTART/VEHICLES/Pebble.piz';
const DICTIONARY = 'TOASTART/VEHICLES/Pebble/PEBBLE.TXD';
const [GREEN, BLUE] = [1, 2];

const paint = (channel) =>
  encodePng({
    encoding: 'rgba',
    width: 64,
    height: 64,
    data: new Uint8Array(64 * 64 * 4).map((_, at) => ([channel, 3].includes(at % 4) ? 255 : 0)),
  });
const modZip = (name, files) => zipSync({ 'mod.json': Buffer.from(JSON.stringify({ name })), ...files });
const paintedShare = async (page, channel) =>
  (await surface(page)).share((pixel) => pixel[channel] > 120 && pixel[0] < 40 && pixel[3 - channel] < 40);
const expectPainted = (page, channel) => expect.poll(() => paintedShare(page, channel)).toBeGreaterThan(0.03);
const bar = (page) => page.getByRole('region', { name: 'Install', exact: true });
const confirm = (page, name) => button(page.getByRole('dialog'), name).click();
const inBase64 = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')]));

/** The browser's private storage stands in for the disk, because no test can answer a folder picker. */
const writePrivate = (page, files) =>
  page.evaluate(async (encoded) => {
    for (const [path, text] of Object.entries(encoded)) {
      const names = path.split('/');
      let folder = await navigator.storage.getDirectory();
      for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
      const stream = await (await folder.getFileHandle(names.at(-1), { create: true })).createWritable();
      await stream.write(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
      await stream.close();
    }
  }, inBase64(files));

/** The hash of each file of the private copy of the game, and null for each folder. */
const snapshot = (page) =>
  page.evaluate(async () => {
    const found = {};
    async function visit(folder, above) {
      for await (const [name, handle] of folder) {
        const bytes = handle.kind === 'file' && (await (await handle.getFile()).arrayBuffer());
        found[above + name] = bytes ? new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)).join() : null;
        if (!bytes) await visit(handle, `${above}${name}/`);
      }
    }
    await visit(await (await navigator.storage.getDirectory()).getDirectoryHandle('Sample'), '');
    return found;
  });

const answerPickerWith = (page, name) =>
  page.evaluate((picked) => {
    window.showDirectoryPicker = async () => (await navigator.storage.getDirectory()).getDirectoryHandle(picked);
  }, name);

test('a skin outlives the browser, is installed beside another mod, and removing both gives the first bytes back', async ({
  write,
  baseURL,
  viewport,
}) => {
  const folder = write({
    ...sampleFiles(),
    'Blue.zip': modZip('Blue', { [`${DICTIONARY}/Paint_Blue.png`]: paint(BLUE) }),
  });
  const errors = [];
  let context;
  async function startBrowser() {
    await context?.close();
    const options = { ...launchOptions(), ...COARSE, viewport, serviceWorkers: 'block' };
    context = await chromium.launchPersistentContext(join(folder, 'profile'), options);
    const [started] = context.pages();
    started.on('pageerror', (error) => errors.push(error.message));
    await withoutSavePicker(started);
    await started.goto(baseURL + fragmentOf(`${CAR}/PEBBLE0.DFF`));
    return started;
  }
  async function pick(page, name, files) {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, name).click()]);
    await chooser.setFiles(files);
  }

  try {
    let page = await startBrowser();
    await expect(page.getByText('This link needs Sample')).toBeVisible();
    await writePrivate(page, { ...sampleFiles(), [`Other/${PIZ}`]: Buffer.from('another game') });
    const first = await snapshot(page);
    await pick(page, 'Open folder', join(folder, 'Sample'));
    await pick(page, 'Replace Paint_Red', { name: 'a.png', mimeType: 'image/png', buffer: Buffer.from(paint(GREEN)) });
    await button(page, 'Apply').click();
    await expectPainted(page, GREEN);

    page = await startBrowser();
    await pick(page, 'Pick again Sample', join(folder, 'Sample'));
    await expectPainted(page, GREEN);
    await select(page, '?view=changes');
    await button(page, 'Save as a mod…').click();
    await page.getByLabel('Name').fill('Green');
    expect((await saveWith(page, 'Save ZIP')).name).toBe('Green.zip');
    await drop(page, [join(folder, 'Blue.zip')]);
    await expect(page.getByLabel('Use Blue')).toBeChecked();

    await answerPickerWith(page, 'Other');
    await button(page, 'Install').click();
    await confirm(page, 'Install');
    await expect(bar(page)).toContainText('Other does not hold the game that is open');
    await answerPickerWith(page, 'Sample');
    await button(page, 'Install').click();
    await confirm(page, 'Install');
    await expect(bar(page)).toContainText('Installed.');
    const both = (await snapshot(page))[PIZ];

    // The picked folder is remembered, so one click opens it and no more picking is needed.
    await page.reload();
    await button(page, 'Reopen Sample').click();
    await expect(bar(page)).toContainText('Installed.');
    await page.getByLabel('Use Blue').click();
    await expect(bar(page)).toContainText('Changed since the last install');
    await button(page, 'Install').click();
    await expect(bar(page)).toContainText('Installed.');
    expect(new Set([first[PIZ], both, (await snapshot(page))[PIZ]]).size).toBe(3);

    await writePrivate(page, { [`Sample/${PIZ}`]: Buffer.from('by another tool') });
    await button(page, 'Uninstall').click();
    await expect(page.getByRole('dialog')).toContainText(`Something else has changed ${PIZ}`);
    await confirm(page, 'Cancel');
    const copy = Object.keys(await snapshot(page)).find((path) => /originals\/.* Pebble\.piz$/.test(path));
    await writePrivate(page, { [`Sample/${copy}`]: Buffer.from('damaged') });
    await button(page, 'Uninstall').click();
    await expect(page.getByRole('dialog')).toContainText('1 original cannot be found');
    await confirm(page, 'Cancel');
    await writePrivate(page, { [`Sample/${PIZ}`]: sampleFiles()[CAR], [`Sample/${PIZ}.crswap`]: Buffer.from('cut') });
    await button(page, 'Install').click();
    await expect.poll(async () => (await snapshot(page).catch(() => first))[PIZ]).not.toBe(first[PIZ]);
    await button(page, 'Uninstall').click();
    await expect(bar(page)).toContainText('original files are back');
    expect(await snapshot(page)).toEqual(first);

    await button(page, 'Install').click();
    await expect(bar(page)).toContainText('Installed.');
    await writePrivate(page, { [`Sample/${copy}`]: Buffer.from('damaged') });
    await button(page, 'Uninstall').click();
    await confirm(page, 'Take as the original');
    await expect(bar(page)).toContainText(`${PIZ}: It counts as the original now`);
    await expect(bar(page)).not.toContainText('original files are back');
    expect(errors).toEqual([]);
  } finally {
    await context?.close();
  }
});

test('a mod waits for its game, and a ZIP counts as installed only once it is unpacked', async ({
  page,
  open,
  write,
}) => {
  await page.evaluate(() => (window.showDirectoryPicker = undefined));
  await open({ 'Green.zip': modZip('Green', { [`${DICTIONARY}/Paint_Red.png`]: paint(GREEN) }) });
  await expect(page.getByText('Green.zip is a mod')).toBeVisible();
  const game = join(await open(sampleFiles()), 'Sample');
  await expect(page.getByRole('treeitem', { name: 'Green.zip' })).toHaveCount(0);
  async function openAgain() {
    await page.reload();
    await page.getByTestId('open-folder').setInputFiles(game);
    await ready(page);
  }
  const unpack = ({ bytes }) =>
    write(Object.fromEntries(Object.entries(unzipSync(bytes)).map(([path, file]) => [`Sample/${path}`, file])));

  await select(page, '?view=changes');
  await button(page, 'Save install ZIP').click();
  const zip = await saveWith(page, 'Save ZIP');
  await expect(bar(page)).toContainText('The game changes only when you unpack it');
  await openAgain();
  await expect(bar(page)).toContainText('Not installed');
  await expect(page.getByLabel('Use Green')).toBeChecked();

  unpack(zip);
  await openAgain();
  await expect(bar(page)).toContainText('Installed.');
  unpack(await saveWith(page, 'Save removal ZIP'));
  await expect(bar(page)).toContainText('Delete from that folder: the folder mashed-viewer');
  expect(readFileSync(join(game, PIZ)).equals(sampleFiles()[CAR])).toBe(true);
  expect(JSON.parse(readFileSync(join(game, 'mashed-viewer/install.json')))).toMatchObject({ mods: [], files: [] });
});

test('a dropped folder is followed through half-written saves, as one step of Undo', async ({
  page,
  game: _game,
  write,
}) => {
  const skin = `Skin/${DICTIONARY}/Paint_Red.png`;
  const folder = write({ [skin]: paint(GREEN), 'Skin/notes.txt': 'Mine' });
  await select(page, `${CAR}/PEBBLE0.DFF`);
  await drop(page, [join(folder, 'Skin')]);
  await expect(page.getByText(/Added the mod “Skin”.*notes\.txt/)).toBeVisible();
  await expectPainted(page, GREEN);

  await select(page, '?view=changes');
  writeFileSync(join(folder, skin), paint(BLUE).subarray(0, 50));
  await expect(page.getByRole('listitem', { name: 'Skin' })).toContainText(/1 change.*2 notes/);
  await select(page, `${CAR}/PEBBLE0.DFF`);
  await expectPainted(page, GREEN);
  writeFileSync(join(folder, skin), paint(BLUE));
  await expectPainted(page, BLUE);

  await page.keyboard.press('Control+z');
  await expect(page.getByText('Undone: add the mod Skin')).toBeVisible();
  await page.keyboard.press('Control+y');
  await expect(page.getByText('Redone: add the mod Skin')).toBeVisible();
  await expectPainted(page, BLUE);
  await button(page, 'Open as files instead').click();
  await page.getByRole('treeitem', { name: 'Skin', exact: true }).waitFor();
  await select(page, '?view=changes');
  await expect(page.getByLabel('Use Skin')).toHaveCount(0);
});
