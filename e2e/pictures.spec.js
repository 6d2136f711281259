import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { writePcDictionary } from '../src/core/formats/renderware/textures/pc-dictionary.ts';
import { COMMON, expect, screenOf, surface, TRACK, test } from './support/fixtures.js';
import { button, drawn, press, saveWith, select } from './support/page.js';

test.beforeEach(({ game }) => game);

test('channels, levels, the read-out and the palette', async ({ page }) => {
  await select(page, `${TRACK}/BAY.TXD?item=Frond`);
  await expect(page.getByText('cut-out')).toBeVisible();
  const green = async () => (await surface(page)).share(([red, value]) => value > red + 40);
  const leafOnly = await green();
  await button(page, 'Show alpha').click();
  await expect.poll(green).toBeGreaterThan(leafOnly * 1.2);
  expect(decode((await saveWith(page, 'Save PNG')).bytes).palette.every(([, , , alpha = 255]) => alpha === 255)).toBe(
    true,
  );

  await page.getByRole('option', { name: 'Chequer' }).click();
  await drawn(page);
  await page.getByRole('application', { name: 'Chequer' }).hover();
  await expect(page.getByLabel('Pixel')).toHaveText(/^x (63, y 15|64, y 16) · index 0 RGBA 244, 242, 234, 255$/);
  await expect(page.getByRole('img', { name: /^Palette/ })).toHaveAttribute('data-marked', '0');
  await page.getByLabel('Mip level').selectOption('2');
  expect(decode((await saveWith(page, 'Save PNG')).bytes).width).toBe(32);
  expect(Object.keys(unzipSync((await saveWith(page, 'Save all levels')).bytes))).toHaveLength(8);

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press(page, 'Copy');
  await page.getByText('Copied the picture').waitFor();
  expect(await page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toEqual(['image/png']);
});

test('the gallery filters by alpha, and a thumbnail opens its texture', async ({ page }) => {
  await select(page, 'Sample?view=gallery');
  await page.getByLabel('Alpha').selectOption('blended');
  const tiles = page.locator('.tile');
  await expect(tiles).toHaveText([/^Sea/]);
  await tiles.locator('canvas').waitFor();
  expect((await screenOf(tiles)).share(([red, , blue]) => blue > red + 60)).toBeGreaterThan(0.3);
  await tiles.click();
  await expect(page.getByRole('option', { name: 'Sea', exact: true })).toHaveAttribute('aria-selected', 'true');
});

test('a font draws a typed line with its own advances, and flags what it lacks', async ({ page }) => {
  await select(page, `${COMMON}/Font36.piz/DOTS.RWF`);
  await page.getByLabel('Text to draw').fill('Hé Y');
  await expect(page.getByText('The font lacks “é”')).toBeVisible();
  const line = page.locator('.font-line canvas');
  await expect(line).toHaveAttribute('width', String(3 * 0.75 * 40 + 24));
  expect((await screenOf(line)).share(([red]) => red > 240)).toBeGreaterThan(0.04);
});

test('another mip level keeps the view, and the read-out follows it', async ({ page }) => {
  await select(page, `${TRACK}/BAY.TXD?item=Chequer`);
  const picture = page.getByRole('application', { name: 'Chequer' });
  await button(page, '1:1').click();
  await page.getByLabel('Mip level').focus();
  await picture.hover();
  await page.keyboard.press('ArrowDown');
  await expect(picture).toHaveAttribute('data-scale', '2');
  await expect(page.getByLabel('Pixel')).toHaveText(/^x 3[12], y [78] /);
  await select(page, `${TRACK}/BAY.TXD?item=Nothing`);
  await expect(page.getByRole('alert')).toContainText('Nothing here has this name');
});

test('the gallery keeps its keys and its place, and finds dictionaries by content', async ({ page, open }) => {
  const level = { encoding: 'rgba', width: 1, height: 1, data: Uint8Array.of(9, 9, 9, 255) };
  const many = writePcDictionary(Array.from({ length: 300 }, (_, at) => ({ name: `t${at}`, levels: [level] })));
  await open({ 'More/cut.txd': many.subarray(0, 30), 'More/many.bin': many, 'More/other.bin': new Uint8Array(99) });
  await select(page, 'More?view=gallery');
  await expect(page.getByTestId('gallery-count')).toHaveText('301 items');
  const focused = page.locator('.tile:focus');
  await page.getByRole('region', { name: 'Gallery' }).press('End');
  await page.keyboard.press('ArrowLeft');
  await expect(focused).toHaveText(/^t298many\.bin/);
  await page.keyboard.press('Enter');
  await page.getByRole('option', { name: 't298' }).waitFor();
  await page.goBack();
  await expect(focused).toHaveText(/^t298/);
  await expect(focused).toBeInViewport();

  await page.locator('.gallery').evaluate((gallery) => gallery.scrollTo({ top: 178 * 10 }));
  const tile = page.locator('.gallery-row[style*=" 1780px"] .tile').first();
  const name = await tile.getAttribute('href');
  await page.getByLabel('Thumbnail size').fill('256');
  await expect(page.locator(`.tile[href="${name}"]`)).toBeInViewport();
  await page.getByLabel('Filter by name').fill('many t1');
  await expect(page.getByRole('link', { name: /^t1 / })).toBeInViewport();
});
