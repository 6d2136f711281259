import { unzipSync, zlibSync } from 'fflate';
import { bonusArchive } from '../src/games/mashed/sample/bonus.ts';
import { expect, TRACK, test } from './support/fixtures.js';
import { button, exportZip, saveWith, select } from './support/page.js';

test('search opens the exact texture, clip, row and line, and forgives a slip', async ({ page, game: _game }) => {
  // No two neighbours lead to the same URL, or the second could pass without moving.
  for (const [query, url] of [
    ['chequer', /BAY\.TXD\?.*item=Chequer/],
    ['engine rev', /permdict\.rws\?.*item=engine\+revs/],
    ['bay chequer', /BAY\.TXD\?.*item=Chequer/],
    ['zuruck', /GERMAN\.DAT\?item=4/],
    ['setup_fgo', /COURSE\.LUA\?view=text&item=9/],
    ['medals', /MEDALS\.NPK$/],
  ]) {
    await page.keyboard.press('Control+k');
    await page.locator('[data-testid=search-status][data-complete=true]').waitFor();
    await page.keyboard.type(query);
    await page.keyboard.press('Enter');
    await expect(page).toHaveURL(url);
  }
});

test('a field marks its bytes and the reverse, and a chunk is saved', async ({ page, game: _game }) => {
  await select(page, `${TRACK}/CONE.DFF?view=bytes`);
  const structure = page.getByRole('tree', { name: 'Structure' });
  await structure.getByRole('treeitem', { name: /^FRAMELIST version 3\.7\.0\.2/ }).click();
  const { bytes } = await saveWith(page, 'Save range');
  expect([bytes.readUInt32LE(0), bytes.readUInt32LE(4) + 12]).toEqual([0x0e, bytes.length]);
  await page.getByLabel('Go to offset').fill('0x3C');
  await page.keyboard.press('Enter');
  await expect(structure.getByRole('treeitem', { selected: true })).toContainText('frame count 2');
  await expect(page.locator('.cursor-values')).toContainText(/u322(?![\d,])/);
});

test('an unknown file gives up its strings and hidden pictures, and a range unpacks', async ({ page, open }) => {
  await open({
    'mystery.xyz': Buffer.concat([
      Buffer.from('\x01\x02a marker\0\0'),
      zlibSync(Buffer.from('unpacked words, and more of them')),
      bonusArchive().subarray(32),
    ]),
  });
  await expect(page.getByRole('gridcell', { name: 'a marker' })).toBeVisible();
  await page.getByRole('link', { name: 'Gallery' }).click();
  await expect(page.locator('.tile canvas')).toHaveCount(3);
  expect(
    Object.keys(unzipSync((await exportZip(page, 'Converted')).bytes)).filter((name) => name.endsWith('.tim.png')),
  ).toHaveLength(3);
  await select(page, 'mystery.xyz?view=bytes&item=12');
  await button(page, 'View as pixels').click();
  await page.getByRole('dialog').locator('canvas').waitFor();
  await button(page, 'Cancel').click();
  await button(page, 'Unpack as zlib').click();
  await expect(page.locator('.cm-content')).toHaveText('unpacked words, and more of them');
});

test('our own export opens again, and the check finds only a planted fault', async ({ page, open, game: _game }) => {
  await open({ 'again.zip': (await exportZip(page, 'Converted')).bytes, 'Bad/empty.txd': '', 'Bad/Thumbs.db': 'x' });
  await select(page, 'again.zip/Sample/toastaudio/pc/audio/pcdics/permdict.rws/000_countdown.wav');
  await expect(page.getByRole('gridcell', { name: '0:02.20' })).toBeVisible();
  await button(page, 'Close again.zip').click();
  await button(page, 'Check library').click();
  await button(page, 'Start the check').click();
  await page.locator('[data-status=finished]').waitFor();
  const report = (await saveWith(page, 'Save report')).bytes.toString();
  expect(report).toContain('Texture dictionary: 3 read, 0 with errors');
  expect(report.match(/^(ERROR|NOTE).*/gm)).toEqual([
    expect.stringMatching(/^ERROR \[misnamed\] Bad\/empty\.txd @ 0x0/),
  ]);
});
