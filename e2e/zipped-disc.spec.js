import { rawDisc } from '../src/core/formats/playstation/testing.js';
import { largeEntry, zipOfPacked } from '../src/testing/large-zip.js';
import { expect, test } from './support/fixtures.js';
import { select } from './support/page.js';

const privateNames = (page) =>
  page.evaluate(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys()));

test('a zipped disc is unpacked into private storage, which another tab leaves alone', async ({ page, open }) => {
  await open({ 'Disc.zip': zipOfPacked({ 'a.bin': largeEntry(rawDisc(Buffer.from('inside'), 1)) }) });
  const names = await privateNames(page);
  expect(names).toEqual([expect.stringMatching(/^unpacked-/)]);

  await page.evaluate(async () => {
    await (await navigator.storage.getDirectory()).getFileHandle('unpacked-by-a-crashed-tab', { create: true });
  });
  await (await page.context().newPage()).goto('./');
  await expect.poll(() => privateNames(page)).toEqual(names);
  await page.bringToFront();
  await select(page, 'Disc.zip/a.bin/DATA/FILE.BIN');
  await expect(page.locator('main')).toContainText('inside');

  await page.getByRole('treeitem', { name: 'Disc.zip', exact: true }).hover();
  await page.locator('[title^=Close]').click();
  await expect.poll(() => privateNames(page)).toEqual([]);
});
