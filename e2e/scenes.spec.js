import { CAR, COARSE, expect, TRACK, test } from './support/fixtures.js';
import { select } from './support/page.js';

test.use(COARSE);
test.beforeEach(({ game }) => game);

test('Paint keeps the focus and the ticks, and a link to a model selects its part', async ({ page }) => {
  await select(page, `${CAR}/PEBBLE0.DFF`);
  const tick = page.locator('.outline-row').filter({ hasText: /body/ }).first().getByRole('checkbox');
  const wasOn = await tick.isChecked();
  await tick.click();
  const paint = page.getByLabel('Paint', { exact: true });
  await paint.press('ArrowDown');
  await expect(page.getByRole('link', { name: /Paint_Bluejay/ })).toBeVisible();
  await expect(paint).toBeFocused();
  await expect(tick).toBeChecked({ checked: !wasOn });

  await select(page, `${TRACK}/GATES.BSP?item=0:34`);
  await expect(page.getByRole('heading', { name: 'Material 34' })).toBeVisible();
});
