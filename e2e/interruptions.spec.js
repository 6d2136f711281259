import { unzipSync } from 'fflate';
import { expect, test } from './support/fixtures.js';
import { button, drop, exportZip, select } from './support/page.js';

/** Presses a button when an export starts its first converter, which is the worker after the ZIP's own. */
const pressDuringExport = (page, label) =>
  page.evaluate((label) => {
    const Real = Worker;
    let left = 2;
    window.Worker = class extends Real {
      constructor(...options) {
        super(...options);
        if (--left === 0) queueMicrotask(() => document.querySelector(`[aria-label="${label}"]`).click());
      }
    };
  }, label);

test('an export is whole even if its root is closed meanwhile', async ({ page, game: _game }) => {
  await select(page, 'Sample/TOASTART/TRACKS');
  const whole = unzipSync((await exportZip(page, 'Converted')).bytes);
  await pressDuringExport(page, 'Close Sample');
  const interrupted = unzipSync((await exportZip(page, 'Converted')).bytes);
  await expect(button(page, 'Try the sample')).toBeVisible();
  const sizesOf = (files) => Object.entries(files).map(([path, { length }]) => [path, length]);
  expect(sizesOf(interrupted)).toEqual(sizesOf(whole));
});

test('a check’s result goes when the files change, even while it runs', async ({ page, open, write }) => {
  await open({ 'A/a.txt': 'a' });
  const status = page.getByTestId('check-status');
  await select(page, '?view=check');
  await button(page, 'Start the check').click();
  await expect(page.getByText('found nothing wrong')).toBeVisible();
  await drop(page, [`${write({ 'B/b.piz': 'b' })}/B`]);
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
