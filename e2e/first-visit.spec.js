import { expect, test } from './support/fixtures.js';
import { button, drawn, ready } from './support/page.js';

test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, colorScheme: 'light' });

test('on a phone, a first visit leads from the guide to a voice, in the theme that was chosen', async ({ page }) => {
  await button(page, 'Switch to the dark theme').tap();
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(27, 29, 34)');
  await button(page, 'Guide').tap();
  await page.getByRole('link', { name: 'Save a mod', exact: true }).tap();
  await expect(page.getByRole('heading', { name: 'Save a mod', exact: true })).toBeInViewport();
  expect(new URL(page.url()).hash).toBe('');
  await button(page, 'Close').tap();

  await button(page, 'Try the sample').tap();
  await ready(page);
  await page.getByRole('link', { name: /^Voices \d/ }).tap();
  await drawn(page);
  await expect(page.locator('.primary-action > button')).toHaveText([/^ Save /]);
  await button(page, 'More').tap();
  await expect(button(page, 'Export…')).toBeInViewport({ ratio: 1 });
  await expect(page.getByText('Pack as a PIZ…')).toHaveCount(0);

  await button(page, 'Show the files').tap();
  await page.getByRole('searchbox', { name: 'Filter files' }).fill('music');
  await page.getByRole('treeitem', { name: 'cdaudio.rws' }).tap();
  await expect(page.getByRole('tree')).toBeHidden();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Music');
});
