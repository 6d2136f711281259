import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { COMMON, expect, screenOf, surface, TRACK, test } from './support/fixtures.js';
import { button, drawn, saveWith, select } from './support/page.js';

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
  await expect(page.getByLabel('Pixel')).toHaveText(/^x (63, y 15|64, y 16) · index 0 · RGBA 244, 242, 234, 255$/);
  await expect(page.getByRole('img', { name: /^Palette/ })).toHaveAttribute('data-marked', '0');
  await page.getByLabel('Mip level').selectOption('2');
  expect(decode((await saveWith(page, 'Save PNG')).bytes).width).toBe(32);
  expect(Object.keys(unzipSync((await saveWith(page, 'Save all levels')).bytes))).toHaveLength(8);

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Copy').click();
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
