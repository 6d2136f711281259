import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { writePiz } from '../src/games/mashed/formats/piz.ts';
import { carEntries } from '../src/games/mashed/sample/car.ts';
import { CAR, COMMON, expect, sampleFiles, test } from './support/fixtures.js';
import { button, drop, exportZip, press, saveWith, select } from './support/page.js';

const [dictionary, model] = carEntries().map(({ bytes }) => bytes);

test('bad files are explained, and the rest still opens and exports', async ({ page, open }) => {
  await open({
    'Mix/empty.txd': new Uint8Array(0),
    'Mix/cut.txd': dictionary.subarray(0, 70_000),
    'Mix/cut.dff': model.subarray(0, 100),
    'Mix/really-textures.dff': dictionary,
    'Mix/really-an-archive.xyz': writePiz([{ name: 'A.TXT', bytes: Buffer.from('inside') }]),
    'Mix/cut.piz': sampleFiles()[CAR].subarray(0, 300_000),
  });
  const alert = page.locator('main').getByRole('alert');
  await select(page, 'Mix/empty.txd');
  await expect(alert).toHaveText(/empty\.txd.*Damaged.*it is empty/);
  await select(page, 'Mix/cut.dff');
  await expect(alert).toHaveText(/cut\.dff.*Damaged at offset 0x\w+: frame count/);
  await select(page, 'Mix/cut.txd');
  await expect(page.getByRole('option', { name: /^Paint/ })).toHaveCount(2);
  await expect(page.locator('main').getByRole('status')).toContainText('Damaged');
  await select(page, 'Mix/really-textures.dff');
  await expect(page.getByRole('option', { name: /^Paint/ })).toHaveCount(6);
  await select(page, 'Mix/really-an-archive.xyz');
  await page.getByRole('row', { name: /A\.TXT/ }).click();
  await expect(page.locator('main')).toContainText('inside');
  await select(page, 'Mix/cut.piz/PEBBLE5.DFF');
  await expect(alert).toContainText('past the end of its archive');

  await select(page, 'Mix');
  const files = unzipSync((await exportZip(page, 'Converted')).bytes);
  expect(Buffer.from(files['export-report.txt']).toString()).toMatch(/Mix\/cut\.dff\r\n {2}Damaged/);
  expect(files['Mix/cut.dff']).toEqual(model.subarray(0, 100));
  expect(Object.keys(files)).toContain('Mix/cut/PEBBLE.TXD/Paint_Red.png');
});

test('a changed file says so, and dropping its folder again refreshes it', async ({ page, game, write }) => {
  write({ 'Sample/README.TXT': 'changed on disk' });
  await select(page, 'Sample/README.TXT');
  await expect(page.getByRole('alert')).toContainText('Drop its folder again');
  await drop(page, [game]);
  await expect(page.locator('main')).toContainText('changed on disk');
  await expect(page.locator('[role=treeitem][aria-level="1"]')).toHaveCount(1);
});

test('another folder of the same name is added, and can be closed', async ({ page, game: _game, write }) => {
  await drop(page, [join(write({ 'other/Sample/notes.xyz': 'nothing' }), 'other/Sample')]);
  await expect(page.getByText('Nothing in Sample (2) is named like a file of the game')).toBeVisible();
  await button(page, 'Close Sample (2)').click();
  await expect(page.locator('[role=treeitem][aria-level="1"]')).toHaveCount(1);
});

test('without WebGL the model panel says why, and other panels work', async ({ page, open }) => {
  await page.evaluate(() => {
    HTMLCanvasElement.prototype.getContext = new Proxy(Reflect.get(HTMLCanvasElement.prototype, 'getContext'), {
      apply: (original, canvas, values) => (values[0] === 'webgl2' ? null : Reflect.apply(original, canvas, values)),
    });
  });
  await open(sampleFiles());
  await select(page, `${CAR}/PEBBLE0.DFF`);
  await expect(page.getByRole('alert')).toContainText('WebGL 2');
  await select(page, `${COMMON}/Font36.piz/ENGLISH.DAT`);
  await expect(page.getByRole('gridcell', { name: 'Time trial' })).toBeVisible();
});

test('a cancelled export saves nothing and leaves nothing behind', async ({ page, game: _game }) => {
  await page.evaluate(() => {
    const cancel = () =>
      [...document.querySelectorAll('.notice button')].find((element) => element.textContent === 'Cancel')?.click();
    new MutationObserver(cancel).observe(document.body, { childList: true, subtree: true });
  });
  await press(page, 'Export…');
  await button(page, 'Save ZIP').click();
  await expect(page.getByText('Nothing was saved')).toBeVisible();
  expect(await page.evaluate(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys()))).toEqual([]);
});

test('an export is whole when its folder is closed just as it begins', async ({ page, game: _game }) => {
  await page.evaluate(() => {
    const close = () =>
      document.querySelector('.notice progress') &&
      setTimeout(() => document.querySelector('[aria-label="Close Sample"]')?.click());
    new MutationObserver(close).observe(document.body, { childList: true, subtree: true });
  });
  const saved = await exportZip(page, 'Originals');
  await expect(page.getByRole('treeitem', { name: 'Sample', exact: true })).toBeHidden();
  expect(Object.keys(unzipSync(saved.bytes))).toContain('Sample/TOASTART/TRACKS/Bay/COURSE.LUA');
});

test('a cut archive and a cut voice bank are saved with a report', async ({ page, open }) => {
  const [path, bank] = Object.entries(sampleFiles()).find(([name]) => name.endsWith('english/red.rws'));
  await open({
    [path]: bank.subarray(0, bank.length / 2),
    'Sample/cut.lzs': Buffer.from('\x40\0\0\0\xffonly the', 'latin1'),
  });
  const reportIn = (files) => Buffer.from(files['export-report.txt']).toString();
  await select(page, 'Sample');
  expect(reportIn(unzipSync((await exportZip(page, 'Originals')).bytes))).toMatch(/cut\.lzs\r\n.*is cut short/);
  await select(page, 'Sample?view=voices');
  const files = unzipSync((await saveWith(page, 'Save bank')).bytes);
  expect(reportIn(files)).toMatch(/\.wav\r\n.*is cut short: 0 of/);
  expect(Object.values(files).filter(({ length }) => length <= 44)).toEqual([]);
  await select(page, path);
  // The last clip is lost entirely, and the third is only cut short.
  await page.getByRole('row').last().click();
  await expect(page.getByText('Save WAV')).toHaveCount(0);
  await page.getByRole('row', { name: /1_2_1_RD_1/ }).click();
  await saveWith(page, 'Save WAV');
  await expect(page.getByText(/^Saved .*\.wav, but red\.rws has a problem/)).toBeVisible();
});
