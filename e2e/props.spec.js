import { COARSE, expect, TRACK, test } from './support/fixtures.js';
import { button, select, unfold } from './support/page.js';

test.use({ ...COARSE, viewport: { width: 1000, height: 520 } });
test.beforeEach(({ game }) => game);

test('a prop is clicked, dragged in one step and duplicated, without the track being uploaded again', async ({
  page,
}) => {
  await select(page, TRACK);
  await button(page, 'Animate').click();
  await unfold(page, 'Props');
  await page.getByLabel('List', { exact: true }).selectOption({ label: 'CONES.MTS' });
  const [placeX, row] = [page.getByLabel('Place X'), page.getByRole('link', { name: /CONES.MTS, matrix/ })];
  const before = await placeX.inputValue();
  await page.getByRole('application').press('Escape');
  await expect(row).toBeHidden();
  const { x, y, width, height } = await page.getByRole('application').boundingBox();
  // The cone shows through the clear part of a palm's leaf.
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect(row).toHaveText('CONES.MTS, matrix 0');
  await expect(page.getByLabel('Scale X')).toBeDisabled();

  await page.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const createTexture = Reflect.get(prototype, 'createTexture');
    window.newTextures = 0;
    prototype.createTexture = function () {
      window.newTextures++;
      return createTexture.call(this);
    };
  });
  // The middle handle is at the cone's foot, a little below the middle of the view.
  await page.mouse.move(x + width / 2, y + height / 2 + 7);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 80, y + height / 2 + 7, { steps: 2 });
  await page.mouse.up();
  await expect(placeX).not.toHaveValue(before);
  await page.keyboard.press('n');
  await expect(row).toHaveText('CONES.MTS, matrix 16');
  await page.keyboard.press(']');
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  await expect(page.getByText('Undone: move matrix 0 of CONES.MTS.')).toBeVisible();
  await expect(placeX).toHaveValue(before);
  expect(await page.evaluate(() => window.newTextures)).toBe(0);
});
