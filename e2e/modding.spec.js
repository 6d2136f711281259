import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { encodePng } from '../src/core/exporters/png.ts';
import { writeStrings } from '../src/games/mashed/formats/dat.ts';
import { writePiz } from '../src/games/mashed/formats/piz.ts';
import { hash } from '../src/games/mashed/sample/noise.ts';
import { CAR, COARSE, COMMON, expect, sampleFiles, surface, TRACK, test } from './support/fixtures.js';
import { button, drop, exportZip, saveWith, select } from './support/page.js';

test.use(COARSE);

async function pick(page, name, file) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, name).click()]);
  await chooser.setFiles({ mimeType: 'application/octet-stream', ...file, buffer: Buffer.from(file.buffer) });
}

async function rename(page, name) {
  await button(page, 'More').click();
  await button(page, 'Rename…').click();
  await page.getByLabel('New name').fill(name);
  await page.keyboard.press('Enter');
}

const paintOf = (channel) => ({
  name: 'paint.png',
  buffer: encodePng({
    encoding: 'rgba',
    width: 64,
    height: 64,
    data: new Uint8Array(64 * 64 * 4).map((_, at) =>
      at % 4 === 3 ? 255 : hash(at) * 30 + (at % 4 === channel ? 220 : 0),
    ),
  }),
});
const changes = (page, count) => button(page, count ? `Changes (${count})` : 'Changes');
const change = (page, name) => page.getByRole('group', { name, exact: true });
const undo = (page, label) => button(page, `Undo ${label}`);

test('a car is repainted and saved as a mod, which stacks with another', async ({ page, game: _game }) => {
  async function paintedShare(channel) {
    await select(page, `${CAR}/PEBBLE0.DFF`);
    return (await surface(page)).share((pixel) => pixel[channel] > 120 && pixel[0] < 40 && pixel[3 - channel] < 40);
  }
  async function paint(channel) {
    await pick(page, 'Replace Paint_Red', paintOf(channel));
    await button(page, 'Apply').click();
  }
  expect(await paintedShare(1)).toBe(0);
  await paint(1);
  await changes(page, 1).click();
  await expect(change(page, 'texture Paint_Red of PEBBLE.TXD').locator('canvas')).toHaveCount(2);

  // A save that is cancelled leaves the list alone, and keeps what was typed.
  await page.evaluate(() => (window.showSaveFilePicker = () => Promise.reject(new DOMException('', 'AbortError'))));
  await button(page, 'Save as a mod…').click();
  await page.getByLabel('Name').fill('Green');
  await button(page, 'Save ZIP').click();
  await page.evaluate(() => (window.showSaveFilePicker = undefined));
  await button(page, 'Save as a mod…').click();
  await expect(page.getByLabel('Use Green')).toHaveCount(0);
  await page.getByLabel('Description').fill('A green Pebble');
  const saved = await saveWith(page, 'Save ZIP');
  const files = unzipSync(saved.bytes);
  expect(saved.name).toBe('Green.zip');
  expect(Object.keys(files)).toEqual(['mod.json', 'TOASTART/VEHICLES/Pebble/PEBBLE.TXD/Paint_Red.png']);
  const manifest = JSON.parse(Buffer.from(files['mod.json']));
  expect(manifest).toMatchObject({ name: 'Green', description: 'A green Pebble' });
  await changes(page, '1 mod').waitFor();

  const blue = zipSync({
    'mod.json': Buffer.from(JSON.stringify({ name: 'Blue', game: 'Another game' })),
    [Object.keys(files)[1]]: paintOf(2).buffer,
  });
  await button(page, 'Add a mod…').click();
  await pick(page, 'From a ZIP…', { name: 'blue.zip', buffer: blue });
  await expect(page.getByRole('listitem', { name: 'Green' })).toContainText(/Blue wins over 1 change.*Paint_Red/);
  await page.getByLabel('Entry limit of').selectOption('Fully Loaded');
  await expect(page.getByRole('listitem', { name: 'Blue' })).toContainText('Made for Another game');
  await button(page, 'Move Green down').press('Enter');
  await expect(page.getByRole('listitem', { name: 'Blue' })).toContainText('Green wins over 1 change');
  await expect(button(page, 'Move Green down')).toBeFocused();
  expect(Object.keys(unzipSync((await saveWith(page, 'Save Green as a ZIP')).bytes))).toEqual(Object.keys(files));
  expect(await paintedShare(1)).toBeGreaterThan(0.03);

  await changes(page, '2 mods').click();
  await page.getByLabel('Use Green').click();
  await changes(page, '1 mod').waitFor();
  expect(await paintedShare(2)).toBeGreaterThan(0.03);
  await changes(page, '1 mod').click();
  await button(page, 'Remove Blue').click();
  await changes(page, 0).waitFor();
});

test('entries are renamed, replaced by a drop and deleted; edits outlive a refresh, and undo', async ({
  page,
  game,
  write,
}) => {
  const fonts = `${COMMON}/Font36.piz`;
  await select(page, `${fonts}/GERMAN.DAT`);
  for (const name of ['french.dat', 'old/de.dat']) await rename(page, name);
  await expect(page.getByText('same name to the game')).toBeVisible();
  await expect(page).toHaveURL(/OLD\/DE\.DAT$/);
  const box = await page.getByRole('treeitem', { name: 'DE.DAT' }).boundingBox();
  await drop(page, [join(write({ 'new.txt': writeStrings(['replaced']) }), 'new.txt')], {
    x: box.x + 150,
    y: box.y + 10,
  });
  await button(page, 'Replace').click();
  await expect(page.getByRole('gridcell', { name: 'replaced' })).toBeVisible();

  write({ [fonts]: sampleFiles()[fonts] });
  await drop(page, [game]);
  await page.getByText('Refreshed').waitFor();
  await button(page, 'More').click();
  await button(page, 'Delete').click();
  await changes(page, 1).click();
  await expect(change(page, 'GERMAN.DAT')).toContainText('deleted');
  await undo(page, 'delete DE.DAT').click();
  await expect(change(page, 'the name of GERMAN.DAT')).toContainText(/old\/de\.dat/i);
  await button(page, 'Revert all of Font36.piz').click();
  await changes(page, 0).waitFor();
});

test('strings, numbers, bot lines and scripts are edited in their panels', async ({ page, game: _game }) => {
  await select(page, `${COMMON}/Font36.piz/ENGLISH.DAT`);
  await page.getByRole('gridcell', { name: 'Options' }).dblclick();
  await page.getByLabel('New value').fill('Réglages');
  await expect(page.getByText('The font lacks “é”')).toBeVisible();
  await page.keyboard.press('Enter');
  await pick(page, 'Import CSV…', { name: 'a.csv', buffer: 'Title\r\nID;Text\r\n0;Shingle Cove\r\n' });
  await page.getByRole('dialog').getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByRole('rowgroup')).toContainText(/Shingle Cove.*Réglages/);

  await select(page, `${COMMON}/LED.piz/LE40.LED?item=0`);
  await page.getByRole('grid').press('Enter');
  await page.getByLabel('New value').fill('200');
  await page.keyboard.press('Enter');
  await page.getByLabel('New value').fill('44.5');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('row', { selected: true })).toContainText('44.5');

  await select(page, `${COMMON}/AI.piz/AI40.AI`);
  await page.getByLabel('Tool').selectOption('Insert points');
  await page.getByRole('application').click();
  await expect(page.getByText('541 rows')).toBeVisible();

  await select(page, `${TRACK}/LAPDATA.LUA`);
  await button(page, 'Edit text').click();
  await page.keyboard.type('-- mine\n');
  await button(page, 'Apply').click();
  expect((await saveWith(page, 'Download')).bytes.toString()).toMatch(/^-- mine\r\nLap_Variations\(1\)\r\n/);

  await select(page, '?view=changes');
  await expect(change(page, 'LAPDATA.LUA')).toContainText('-- mine');
  await expect(page.getByRole('group', { name: /^string/ }).last()).toContainText(/Options.*Réglages/);
  await expect(page.getByRole('group', { name: /^number/ })).toContainText(/\d.*44\.5/);
  const rows = page.locator('.change');
  const count = await rows.count();
  await page
    .getByRole('button', { name: /^Revert string/ })
    .first()
    .click({ clickCount: 2, delay: 100 });
  await expect(rows).toHaveCount(count - 1);
  await page.getByRole('button', { name: /^Undo revert/ }).click();
  await expect(rows).toHaveCount(count);
  await page
    .getByRole('group', { name: /^number/ })
    .getByRole('link')
    .click();
  await expect(page.getByRole('row', { selected: true })).toContainText('44.5');
});

test('an Originals export packs back to the same archive, odd names included', async ({ page, open }) => {
  const archive = writePiz(
    ['Z.TXT', 'SUB\\A?.TXT', 'PIZ.JSON', 'EMPTY'].map((name, index) => ({
      name,
      hash: index,
      bytes: new Uint8Array(3 - index).fill(65),
    })),
    { version: 3, tail: 'cccccccc' },
  );
  await open({ 'LongTrackName.piz': archive });
  await open(unzipSync((await exportZip(page, 'Originals')).bytes));
  await button(page, 'More').click();
  await button(page, 'Pack as a PIZ…').click();
  await expect(page.getByText('would look for LongTrac.piz')).toBeVisible();
  expect((await saveWith(page, 'Save PIZ')).bytes.equals(archive)).toBe(true);
});

test('an archive outside a game is downloaded, with a name that is used again', async ({ page, open }) => {
  const archive = writePiz(['A.TXT', 'B.TXT'].map((name) => ({ name, bytes: Buffer.from(`was ${name}`) })));
  await open({ 'G/a.piz': archive });
  await select(page, 'G/a.piz/A.TXT');
  await button(page, 'More').click();
  await button(page, 'Delete').click();
  await expect(page).toHaveURL(/view=contents$/);
  await select(page, 'G/a.piz/B.TXT');
  await rename(page, 'a.txt');
  await expect(page).toHaveURL(/A\.TXT$/);
  await changes(page, 2).click();
  await expect(button(page, 'Save as a mod…')).toHaveCount(0);
  await open({ 'b.piz': (await saveWith(page, 'Download a.piz')).bytes });
  await select(page, 'b.piz/A.TXT');
  await expect(page.locator('.cm-content')).toHaveText('was B.TXT');
});

test('typing lands where it shows, even after an undo, and a cell is applied on leaving it', async ({
  page,
  game: _game,
}) => {
  await select(page, `${TRACK}/LAPDATA.LUA`);
  await button(page, 'Edit text').click();
  await page.keyboard.type('-- one\n');
  await button(page, 'Apply').click();
  await expect(page.locator('.cm-content')).toContainText('-- one');
  await changes(page, 1).waitFor();
  await button(page, 'Edit text').click();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('End');
  await page.keyboard.type(' two');
  await page.getByText('Line ends and the encoding').click();
  await page.keyboard.press('ControlOrMeta+z');
  await changes(page, 0).waitFor();
  await button(page, 'Apply').click();
  await changes(page, 1).waitFor();
  expect((await saveWith(page, 'Download')).bytes.toString()).toMatch(/^-- one two\r\nLap_Variations\(1\)\r\n/);

  await select(page, `${COMMON}/Font36.piz/ENGLISH.DAT`);
  await page.getByRole('gridcell', { name: 'Options' }).dblclick();
  await page.getByLabel('New value').fill('Settings');
  await page.getByRole('gridcell', { name: 'Mind the lighthouse' }).dblclick();
  await expect(page.getByRole('gridcell', { name: 'Settings' })).toBeVisible();
});

test('an edited file that has gone from the disk holds up nothing else', async ({ page, open }) => {
  const folder = join(await open({ 'G/a.txt': 'a', 'G/b.txt': 'b' }), 'G');
  for (const name of ['a.txt', 'b.txt']) {
    await select(page, `G/${name}`);
    await button(page, 'Edit text').click();
    await page.keyboard.type('x');
    await button(page, 'Apply').click();
    await button(page, 'Edit text').waitFor();
  }
  rmSync(join(folder, 'a.txt'));
  await drop(page, [folder]);
  await page.getByText('Refreshed').waitFor();
  await changes(page, 2).click();
  expect((await saveWith(page, 'Download b.txt')).bytes.toString()).toBe('xb');
  await button(page, 'Revert a.txt').click();
  await changes(page, 1).waitFor();
});

test('typed text is in a download, and survives a rename', async ({ page, game: _game }) => {
  await select(page, `${TRACK}/LAPDATA.LUA`);
  await button(page, 'Edit text').click();
  await page.keyboard.type('-- one\n');
  expect((await saveWith(page, 'Download')).bytes.toString()).toMatch(/^-- one\r\nLap_/);
  await expect(page.locator('.cm-content')).toContainText('-- one');
  await button(page, 'Edit text').click();
  await page.keyboard.type('-- two\n');
  await rename(page, 'old.lua');
  await expect(page).toHaveURL(/OLD\.LUA$/);
  await expect(page.locator('.cm-content')).toContainText('-- two');

  await select(page, `${COMMON}/Font36.piz/ENGLISH.DAT`);
  await page.getByRole('gridcell', { name: 'Options' }).dblclick();
  await page.getByLabel('New value').fill('Settings');
  await expect(page.getByText('Save CSV')).toBeDisabled();
  await rename(page, 'usa.dat');
  await expect(page).toHaveURL(/USA\.DAT$/);
  await expect(page.getByRole('gridcell', { name: 'Settings' })).toBeVisible();
});
