import { decode } from 'fast-png';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { CAR, COARSE, expect, TRACK, test } from './support/fixtures.js';
import { button, saveWith, select } from './support/page.js';

test.use({ ...COARSE, viewport: { width: 900, height: 540 } });
test.beforeEach(({ game }) => game);

test('flight survives a click and Back, and photo mode saves a picture and a video', async ({ page }) => {
  const camera = () => /camera=([^&]*)/.exec(page.url())?.[1];
  await select(page, TRACK);
  await button(page, 'Start line').click();
  await button(page, 'Animate').click();
  await expect(page).toHaveURL(/camera=.*_fly/);
  const start = camera();
  await expect(async () => {
    await page.keyboard.press('w', { delay: 100 });
    expect(camera()).not.toBe(start);
  }).toPass();
  await select(page, CAR);
  await page.goBack();
  await expect(button(page, 'Fly')).toHaveAttribute('aria-pressed', 'true');

  await select(page, `${CAR}/PEBBLE0.DFF`);
  await button(page, 'Photo and video').click();
  await expect(page.getByRole('tree')).toBeHidden();
  await page.getByLabel('Clear background').check();
  await page.getByLabel('Width').fill('2100');
  await page.getByLabel('Height').fill('300');
  const { width, height, data } = decode((await saveWith(page, 'Save picture')).bytes);
  const alphaAt = (x, y) => data[(y * width + x) * 4 + 3];
  expect([width, height, alphaAt(2099, 299), alphaAt(1050, 150)]).toEqual([2100, 300, 0, 255]);

  await page.getByLabel('Width').fill('300');
  await page.getByLabel('Quality').selectOption('720p, 30 fps');
  await page.getByLabel('Seconds').fill('1');
  const source = new BufferSource((await saveWith(page, 'Record video')).bytes);
  const video = await new Input({ source, formats: ALL_FORMATS }).getPrimaryVideoTrack();
  expect([await video.getDisplayWidth(), (await video.computePacketStats()).packetCount]).toEqual([720, 30]);

  await page.getByLabel('Seconds').fill('120');
  await button(page, 'Record video').click();
  await page.goBack();
  await expect(page.getByText('The video was not saved')).toBeVisible();

  await select(page, `${CAR}/PEBBLE0.DFF`);
  await button(page, 'Photo and video').click();
  await page.evaluate(() => delete window.VideoEncoder);
  await page.getByLabel('Quality').selectOption('4K, 60 fps');
  await button(page, 'Record video').click();
  await expect(page.getByRole('alert').filter({ hasText: 'This browser cannot encode video' })).toBeVisible();
});

test('a track’s video ends with an error if the graphics card is taken away meanwhile', async ({ page }) => {
  await select(page, TRACK);
  await button(page, 'Animate').click();
  await button(page, 'Photo and video').click();
  await page.getByLabel('Quality').selectOption('720p, 30 fps');
  const canvas = page.getByRole('application');
  const width = await canvas.getAttribute('width');
  await button(page, 'Record video').click();
  // The canvas takes the video's size with its first frame.
  await expect(canvas).not.toHaveAttribute('width', width);
  // The event alone makes sure that the view learns of the loss before the recording does.
  await canvas.dispatchEvent('webglcontextlost');
  await expect(page.getByRole('alert').filter({ hasText: 'Could not save the video' })).toBeVisible();
});
