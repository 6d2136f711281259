import { writeGhosts } from '../src/games/mashed/formats/rep.ts';
import { expect, test } from './support/fixtures.js';
import { button, select } from './support/page.js';

const lapOf = (frames) => ({
  track: 26,
  framesPerSecond: 10,
  positions: Float32Array.from({ length: frames * 3 }, (_, at) => 100 * Math.sin(at)),
  rotations: Float32Array.from({ length: frames * 4 }, (_, at) => Math.cos(at)),
});

test('a plot’s menu narrows its table and stays, the columns fit, and a word is edited by menu', async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await open({ 'G/a.rep': writeGhosts([lapOf(20), lapOf(30)]), 'G/gamesave.bin': new Uint8Array(151_456) });
  await select(page, 'G/a.rep?item=Frames:3');
  const lap = page.getByRole('combobox', { name: 'Lap' });
  await lap.selectOption('1');
  await expect(page.getByText('30 of 50 rows')).toBeVisible();
  await page.getByRole('application', { name: 'The lap from above' }).hover();
  await page.getByLabel('Filter by Frame').fill('>24');
  await expect(page.getByText('5 of 50 rows')).toBeVisible();
  await expect(lap).toHaveValue('1');
  await expect(page.getByRole('columnheader', { name: 'Ticks', exact: true })).toBeInViewport({ ratio: 1 });
  await button(page, 'Laps').click();
  await expect(page.getByText('1 of 2 rows')).toBeVisible();

  await select(page, 'G/gamesave.bin');
  await page.getByRole('gridcell', { name: 'locked' }).first().dblclick();
  await page.getByLabel('New value').selectOption({ label: 'won' });
  await button(page, 'Apply').click();
  await expect(page.getByRole('gridcell', { name: 'won', exact: true })).toHaveCount(1);
  await page.goBack();
  await expect(lap).toHaveValue('1');
});
