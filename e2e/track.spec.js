import { writeMatrices } from '../src/games/mashed/formats/mts.ts';
import { trackEntries } from '../src/games/mashed/sample/track.ts';
import { COARSE, COMMON, expect, sampleFiles, surface, TRACK, test } from './support/fixtures.js';
import { button, saveWith, select, unfold } from './support/page.js';

test.use(COARSE);

const isSea = ([red, green, blue]) => blue > red + 70 && green > red + 50 && blue < 215;

test('a dropped game opens at Home, which leads to a whole track, whose layers lead to their rows', async ({
  page,
  open,
}) => {
  await open(sampleFiles());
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
  await unfold(page, 'Race');
  await page.getByLabel('Camera directions').check();
  await expect(async () => {
    await page.locator('.stage').hover();
    await expect(page.getByLabel('Under the pointer')).toHaveText(/x -?\d.*gate \d+ · Camera at gate \d+/, {
      timeout: 500,
    });
  }).toPass({ timeout: 20_000 });
  await page.locator('.stage').click();
  await page.locator('.facts').getByRole('link', { name: 'LE40.LED' }).click();
  await expect(page).toHaveURL(/LE40\.LED\?item=\d+$/);
  await expect(page.getByRole('row', { selected: true })).toBeVisible();
});

test('the ghost drives a real car, and the tour moves the camera', async ({ page, game: _game }) => {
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
  // With the sea's animation paused, only the camera can change the picture.
  await button(page, 'Tour').click();
  await button(page, 'Pause').click();
  const seaAt = async (seconds) => {
    await page.getByLabel('Time', { exact: true }).fill(seconds);
    return (await surface(page)).share(isSea);
  };
  await expect.poll(async () => Math.abs((await seaAt('0')) - (await seaAt('10')))).toBeGreaterThan(0.002);
});

test('leaves face the camera, a later step can be chosen, and what is not drawn leads to its line', async ({
  page,
  open,
}) => {
  const files = {
    ...Object.fromEntries(trackEntries().map(({ name, bytes }) => [name, bytes])),
    'ONE.MTS': writeMatrices([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]]),
    'SMALL.MTS': writeMatrices([[0.05, 0, 0, 0, 0, 0.05, 0, 0, 0, 0, 0.05, 0, 0, 0, 0, 1]]),
    'CROWN.MTS': writeMatrices([[2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 2, 1, 2, 1]]),
    'COURSE.LUA': `Texture_Dictionary_Filename("Bay.txd") Setup_Fog(900, 1000, 0, 0, 0)
      Clump_Filename(3, "Cone") Mts_Filename(0, "One.mts") Mts_Filename(1, "Crown.mts")
      RWP_Object(0, "Flood", "Sea", "Small.mts") RWP_Object_Sphere(0, 1)
      local DRY = Physics_Scenario_Create("Tide") local WET = Physics_Scenario_Create("High tide")
      Physics_Scenario_Add_Objects(WET, 0) Physics_Scenario_Set_Sequence(DRY, WET)
      RainEnable()`,
  };
  await open(Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`Neustein/${name}`, bytes])));
  await select(page, 'Neustein/COURSE.LUA');
  await button(page, 'Top').click();
  // Seen from above, an upright square would be a line. Without its texture, the sprite is grey.
  const isLeaf = ([red, green, blue]) => Math.abs(red - 138) < 4 && red === green && green === blue;
  await expect.poll(async () => (await surface(page)).share(isLeaf)).toBeGreaterThan(0.05);
  expect((await surface(page)).share(isSea)).toBe(0);
  await page.getByLabel('Tide', { exact: true }).selectOption('High tide');
  await expect.poll(async () => (await surface(page)).share(isSea)).toBeGreaterThan(0.1);

  await unfold(page, 'Files and script');
  await page.getByRole('list', { name: 'Not drawn' }).getByRole('link', { name: 'RainEnable' }).click();
  await expect(page).toHaveURL(/COURSE\.LUA\?.*item=6/);
  await expect(page.getByRole('link', { name: 'Sea', exact: true })).toHaveAttribute('href', /SEA\.DFF$/);
  await page.getByRole('link', { name: 'Cone', exact: true }).click();
  await expect(page).toHaveURL(/CONE\.DFF$/);
});

test('a script explains its functions and links its files', async ({ page, game: _game }) => {
  await select(page, `${TRACK}/COURSE.LUA?view=text`);
  await page.getByText('Setup_Fog').hover();
  await expect(page.getByText('no fog if near equals far')).toBeVisible();
  await page.getByRole('link', { name: 'Bay.txd', exact: true }).click();
  await expect(page).toHaveURL(/BAY\.TXD$/);
});

test('a row marks its plot, and the reverse', async ({ page, game: _game }) => {
  await select(page, `${COMMON}/LED.piz/LE40.LED`);
  const chart = page.getByRole('img', { name: 'Azimuth, by gate' });
  await page.getByRole('rowgroup').getByRole('row').nth(3).hover();
  await expect(chart).toHaveAttribute('data-marked', '3');
  await chart.hover();
  await expect(page.locator('[role=row][data-marked=true] > :first-child')).toHaveText(
    await chart.getAttribute('data-marked'),
  );
});
