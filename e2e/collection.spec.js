import { unzipSync } from 'fflate';
import { expect, SOUNDS, TRACK, test } from './support/fixtures.js';
import { button, drawn, drop, saveWith, select } from './support/page.js';

const namesIn = ({ bytes }) => Object.keys(unzipSync(bytes)).sort();

test('things are starred, labelled, kept and saved, and several rows export together', async ({ page, game }) => {
  const menuItem = (name) => page.getByRole('menuitem', { name, exact: true });
  await select(page, `${SOUNDS}?view=voices&item=english/red/1.1`);
  await page
    .getByRole('row', { name: /1_2_1_RD_2/ })
    .getByRole('button', { name: 'Star' })
    .click();
  await select(page, `${TRACK}?view=gallery`);
  await page.getByRole('link', { name: /^Sea / }).press('Shift+F10');
  await page.keyboard.press('Enter');

  await page.reload();
  await drop(page, [game]);
  await button(page, 'Collection (2)').click();
  await page.getByRole('gridcell', { name: '1_2_1_RD_2' }).click({ button: 'right' });
  await menuItem('Label…').click();
  await page.getByRole('textbox', { name: 'Label' }).fill('Best taunt');
  await page.keyboard.press('Enter');
  await page.getByRole('gridcell', { name: '1_2_1_RD_2' }).click();
  await expect(button(page, 'Pause')).toBeVisible();
  expect(namesIn(await saveWith(page, 'Save all as a ZIP'))).toEqual(['Bay_BAY.TXD_Sea.png', 'Best taunt.wav']);
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Search everything' }).fill('taunt best');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/red\.rws\?item=1_2_1_RD_2$/);
  await drawn(page);

  await page.getByLabel('Filter files').fill('bay.piz txd');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/BAY\.TXD$/);
  await page.getByLabel('Filter files').fill('');
  await page.getByRole('treeitem', { name: 'COURSE.LUA' }).click({ modifiers: ['Control'] });
  await page.getByRole('group', { name: 'Selected' }).getByRole('button', { name: 'Export…' }).click();
  await page.getByRole('checkbox', { name: 'pictures' }).check();
  const names = namesIn(await saveWith(page, 'Save ZIP'));
  expect(names).toContain('BAY.TXD/Sea.png');
  expect(names.filter((name) => !name.endsWith('.png'))).toEqual([]);
});
