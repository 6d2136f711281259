import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { CAR, COARSE, expect, isMagenta, isRed, screenOf, surface, TRACK, test } from './support/fixtures.js';
import { button, drawn, saveWith, select } from './support/page.js';

test.use(COARSE);
test.beforeEach(({ game }) => game);

const nodeNames = (glb) =>
  JSON.parse(glb.toString('utf8', 20, 20 + glb.readUInt32LE(12))).nodes.map(({ name }) => name);

test('a car is picked, damaged, repainted and saved as shown', async ({ page }) => {
  await select(page, `${CAR}/PEBBLE0.DFF`);
  await button(page, 'Top').click();
  await expect(async () => {
    await page.locator('.stage canvas').click();
    await expect(page.locator('.facts').first()).toContainText('Part id41', { timeout: 500 });
  }).toPass();
  await expect(page.locator('.facts').getByRole('link', { name: 'Paint_Red' })).toBeVisible();
  expect(nodeNames((await saveWith(page, 'Save GLB')).bytes)).not.toContain('front damaged 38');
  await page.getByLabel('Damage', { exact: true }).selectOption('front');
  expect(nodeNames((await saveWith(page, 'Save GLB')).bytes)).toEqual(
    expect.arrayContaining(['front damaged 38', 'glass broken 77']),
  );
  expect(Object.keys(unzipSync((await saveWith(page, 'Save OBJ')).bytes))).toEqual([
    'PEBBLE0.obj',
    'PEBBLE0.mtl',
    'Paint_Red.png',
  ]);
  expect(
    decode((await saveWith(page, 'Save the UV layout of Paint_Red')).bytes).data.filter((value) => value === 224)
      .length,
  ).toBeGreaterThan(500);

  await page.getByLabel('Paint', { exact: true }).selectOption('Bluejay');
  await drawn(page);
  // Still from above, the middle of the roof lies between its two stripes.
  await expect.poll(async () => (await surface(page)).at(0.5, 0.5)).toEqual([44, 124, 226]);
  await page.locator('.outline').evaluate((list) => list.scrollTo(0, 300));
  await page.getByLabel('Show collision 59').check();
  await expect.poll(async () => (await surface(page)).share(isMagenta)).toBeGreaterThan(0.05);
  const screenshot = await saveWith(page, 'Save a screenshot');
  expect((await screenOf({ screenshot: () => screenshot.bytes })).share(isMagenta)).toBeGreaterThan(0.05);
});

test('20 switches leave one context and no more GPU objects, and a lost context recovers', async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 480 });
  for (const path of [`${TRACK}/PALM.DFF`, `${CAR}/PEBBLE0.DFF`]) await select(page, path);
  const canvas = await page.locator('.stage canvas').elementHandle();
  const counts = () =>
    canvas.evaluate(({ dataset, isConnected }) => [
      dataset.geometries,
      dataset.textures,
      dataset.programs,
      isConnected,
    ]);
  const before = await counts();
  expect(Math.min(...before.map(Number))).toBeGreaterThan(0);
  for (let turn = 1; turn <= 20; turn++) await select(page, turn % 2 ? `${TRACK}/PALM.DFF` : `${CAR}/PEBBLE0.DFF`);
  expect(await counts()).toEqual(before);

  const loss = await canvas.evaluateHandle((element) =>
    element.getContext('webgl2').getExtension('WEBGL_lose_context'),
  );
  await loss.evaluate((extension) => extension.loseContext());
  await expect(page.getByRole('alert')).toContainText('The 3D view has stopped');
  await loss.evaluate((extension) => extension.restoreContext());
  await expect(page.getByRole('alert')).toBeHidden();
  await expect.poll(async () => (await surface(page)).share(isRed)).toBeGreaterThan(0.01);
});

test('models have thumbnails in the gallery', async ({ page }) => {
  await select(page, `${CAR}?view=gallery`);
  const thumbnail = page.getByRole('link', { name: /PEBBLE0/ }).locator('canvas');
  expect((await screenOf(thumbnail)).share(isRed)).toBeGreaterThan(0.04);
});

test('a double click on the outline shows only that part', async ({ page }) => {
  await select(page, `${CAR}/PEBBLE0.DFF`);
  const row = page.locator('.outline-row').filter({ hasText: /body/ }).first().getByRole('button');
  await row.scrollIntoViewIfNeeded();
  const before = await row.boundingBox();
  await row.click();
  expect(await row.boundingBox()).toEqual(before);
  const triangles = await row.locator('+ span').textContent();
  const onlyThatPart = new RegExp(`(?<![\\d,])${triangles} triangles`);
  await expect(page.locator('.status-bar')).not.toContainText(onlyThatPart);
  await row.dblclick();
  await expect(page.locator('.status-bar')).toContainText(onlyThatPart);
});
