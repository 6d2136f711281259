import { expect, test } from './support/fixtures.js';
import { button, drop, select } from './support/page.js';

test('a check’s result goes when the files change, even while it runs', async ({ page, open, write }) => {
  await open({ 'A/a.txt': 'a' });
  const status = page.getByTestId('check-status');
  await select(page, '?view=check');
  await button(page, 'Start the check').click();
  await expect(page.getByText('found nothing wrong')).toBeVisible();
  // A drop must arrive even if what lay under the pointer has gone, as a dialog does when its save ends.
  await page.keyboard.press('?');
  const dialog = page.getByRole('dialog');
  const { x, y } = await dialog.boundingBox();
  await drop(page, [`${write({ 'B/b.piz': 'b' })}/B`], { x: x + 50, y: y + 50 }, () =>
    dialog.evaluate((element) => element.addEventListener('dragover', () => element.dispatchEvent(new Event('close')))),
  );
  await expect(page.locator('dialog')).toHaveCount(0);
  await page.getByRole('treeitem', { name: 'B', exact: true }).waitFor();
  await select(page, '?view=check');
  await expect(status).toHaveAttribute('data-status', 'outdated');
  await expect(page.getByText('found nothing wrong')).toBeHidden();

  await button(page, 'Start the check').evaluate((start) => {
    start.click();
    setTimeout(() => document.querySelector('[aria-label="Close B"]').click(), 10);
  });
  await expect(status).toHaveAttribute('data-status', 'outdated');
  await expect(page.getByRole('grid')).toBeHidden();
});
