import { unzipSync } from 'fflate';
import { expect, SOUNDS, test } from './support/fixtures.js';
import { button, drawn, saveWith, select } from './support/page.js';

test('picks, filters and the place in a file outlast what the user does next', async ({ page, game: _game, open }) => {
  const row = (name) => page.getByRole('row', { name: new RegExp(name) });
  const tab = (name) => page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name }).click();
  const filter = page.getByLabel('Filter clips');

  await select(page, `${SOUNDS}/english/red.rws?item=1_2_1_RD_2`);
  await button(page, 'Loop').click();
  await filter.fill('1_2_1');
  await tab('Bytes');
  await tab('Sound');
  await expect(row('1_2_1_RD_2')).toHaveAttribute('aria-selected', 'true');
  await expect(filter).toHaveValue('1_2_1');

  await select(page, 'Sample?view=voices');
  await expect(button(page, 'Loop')).toHaveAttribute('aria-pressed', 'false');
  await button(page, 'Group 2').click();
  expect((await saveWith(page, 'Save WAV')).name).toBe('english_gold_1_2_1_GD_1.wav');
  await button(page, 'Group 1').click();
  await page.keyboard.press('ControlOrMeta+a');
  await button(page, 'Group 3').click();
  await page.keyboard.press('r');
  await row('1_3_1_RD_2').click({ modifiers: ['ControlOrMeta'] });
  await button(page, 'Next').click();
  expect(Object.keys(unzipSync((await saveWith(page, 'Save 3 lines')).bytes))).toEqual(
    ['gold_1_1_1_GD_1', 'gold_1_1_1_GD_2', 'red_1_3_1_RD_2'].map((name) => `english_${name}.wav`),
  );

  await page.goBack();
  await expect(filter).toHaveValue('1_2_1');
  await page.keyboard.press('ControlOrMeta+k');
  const search = page.getByRole('combobox');
  await search.fill('1_1_1');
  await button(page, 'More of each').click();
  await expect(search).toBeFocused();
  await search.fill('1_3_1_RD_1');
  await page.getByRole('option', { name: /english\/red/ }).click();
  await expect(row('1_3_1_RD_1')).toHaveAttribute('aria-selected', 'true');
  await expect(filter).toHaveValue('');

  await open({ 'long.txt': Array.from({ length: 400 }, (_, index) => `é ${index + 1}\n`).join('') });
  await select(page, 'long.txt?item=300');
  await expect(page.getByText('é 300')).toBeInViewport();
  await page.getByLabel('Encoding').selectOption('windows-1252');
  await drawn(page);
  await expect(page.locator('.cm-activeLine')).toHaveText('Ã© 300');
  await expect(page.locator('.cm-activeLine')).toBeInViewport();
});
