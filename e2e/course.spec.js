import { COMMON, expect, surface, TRACK, test } from './support/fixtures.js';
import { button, saveWith, select } from './support/page.js';

test.beforeEach(({ game }) => game);

const isSea = ([red, green, blue]) => blue > red + 70 && green > red + 50 && blue < 215;

test('Home leads to a whole track, whose layers lead to their rows', async ({ page }) => {
  await page.getByRole('link', { name: /Bay\.piz/ }).click();
  await button(page, 'Animate').click();
  await button(page, 'Top').click();
  await expect.poll(async () => (await surface(page)).share(isSea)).toBeGreaterThan(0.1);
  const glb = (await saveWith(page, 'Save GLB')).bytes;
  const { nodes } = JSON.parse(glb.toString('utf8', 20, 20 + glb.readUInt32LE(12)));
  const palms = nodes.filter(({ name }) => name === 'PALM.DFF');
  expect([palms.length, new Set(palms.map(({ mesh }) => mesh)).size]).toEqual([48, 1]);
  expect(palms[0].mesh).toBeDefined();

  await button(page, 'Start line').click();
  await expect(page.getByRole('application')).toBeFocused();
  await page.getByLabel('Camera directions').check();
  await expect(async () => {
    await page.locator('.stage').hover();
    await expect(page.getByLabel('Under the pointer')).toHaveText(/x -?\d.*gate \d+ · Camera at gate \d+/, {
      timeout: 500,
    });
  }).toPass({ timeout: 20_000 });
  await page.locator('.stage').click();
  await expect(page).toHaveURL(/LE40\.LED\?item=\d+$/);
  await expect(page.getByRole('row', { selected: true })).toBeVisible();
});

test('the ghost drives a real car, and the tour moves the camera', async ({ page }) => {
  await select(page, TRACK);
  await button(page, 'Ghost').click();
  await expect
    .poll(async () => Number(await page.getByLabel('Time', { exact: true }).inputValue()))
    .toBeGreaterThan(0.3);
  await button(page, 'Pause').click();
  await page.getByLabel('Time', { exact: true }).fill('10');
  await expect
    .poll(async () => (await surface(page)).share(([red, green]) => red > 150 && green < 52))
    .toBeGreaterThan(0.002);
  const before = (await surface(page)).share(isSea);
  await button(page, 'Tour').click();
  await expect.poll(async () => (await surface(page)).share(isSea)).not.toBe(before);
});

test('a script explains its functions and links its files', async ({ page }) => {
  await select(page, `${TRACK}/COURSE.LUA?view=text`);
  await page.getByText('Setup_Fog').hover();
  await expect(page.getByText('None if near equals far')).toBeVisible();
  await page.getByRole('link', { name: 'Bay.txd', exact: true }).click();
  await expect(page).toHaveURL(/BAY\.TXD$/);
});

test('a row marks its plot, and the reverse', async ({ page }) => {
  await select(page, `${COMMON}/LED.piz/LE40.LED`);
  const chart = page.getByRole('img', { name: 'Azimuth, by gate' });
  await page.getByRole('row').nth(4).hover();
  await expect(chart).toHaveAttribute('data-marked', '3');
  await chart.hover();
  await expect(page.locator('[role=row][data-marked=true] > :first-child')).toHaveText(
    await chart.getAttribute('data-marked'),
  );
});
