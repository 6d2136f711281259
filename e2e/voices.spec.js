import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { writeSoundStream } from '../src/core/formats/renderware/sound/stream.ts';
import { COMMON, expect, SOUNDS, test } from './support/fixtures.js';
import { button, drawn, press, saveWith, select } from './support/page.js';

test.beforeEach(({ game }) => game);

const silence = (names, seconds, rate = 8000) =>
  writeSoundStream(
    'bank',
    { rate, channels: 1, codec: 'pcm16' },
    names.map((name) => ({ name, data: new Uint8Array(rate * seconds * 2) })),
  );

test('one key plays the same line in another language or voice', async ({ page }) => {
  await select(page, 'Sample?view=voices');
  await page.getByRole('row', { name: /1_2_1_GD_2/ }).click();
  await expect(button(page, 'Play')).toBeVisible();
  await page.keyboard.press('2');
  await page.keyboard.press('r');
  await expect(button(page, 'Pause')).toBeVisible();
  await expect(page).toHaveURL(/item=french%2Fred%2F2\.2$/);
  await drawn(page);
  expect((await saveWith(page, 'Save WAV')).name).toBe('french_red_1_2_1_RD_2.wav');
  await page.getByRole('row', { name: /1_3_1_RD_2/ }).click({ modifiers: ['Shift'] });
  expect(Object.keys(unzipSync((await saveWith(page, 'Save 3 lines')).bytes))).toEqual(
    ['2_1_RD_2', '3_1_RD_1', '3_1_RD_2'].map((end) => `french_red_1_${end}.wav`),
  );
});

test('play-through goes on to the next clip, and a loop goes round', async ({ page }) => {
  await select(page, `${SOUNDS}/english/red.rws`);
  await button(page, 'Play through the list').click();
  await button(page, 'Play').click();
  await expect(page).toHaveURL(/item=1_2_1_RD_1$/);
  await button(page, 'Loop').click();
  await page.getByRole('row', { name: /1_1_1_RD_1/ }).click();
  await page.waitForTimeout(2000);
  await expect(button(page, 'Pause')).toBeVisible();
  await expect(page).toHaveURL(/item=1_1_1_RD_1$/);
});

test('languages stand side by side, mark gaps, and copy as cells', async ({ page }) => {
  await select(page, `${COMMON}/Font36.piz?view=languages`);
  await page.getByRole('searchbox', { name: 'Search all languages' }).fill('phare');
  await expect(page.getByRole('gridcell')).toHaveText(['7', 'Mind the lighthouse', 'Attention au phare', 'missing']);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press(page, 'Copy');
  await page.getByText('Copied 1 row').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^Id\tENGLISH\tFRENCH\tGERMAN\r?\n7\tMind the lighthouse\t/,
  );
});

test('a list links its textures, and a BUM is saved at another rate or as a bump map', async ({ page, open }) => {
  await open({ 'More/icons.lst': '1 kerb\r\nnowhere\r\n', 'More/0.bum': new Uint8Array(43_008) });
  await select(page, 'More/0.bum');
  await page.getByLabel('Rate (unconfirmed)').selectOption('8000');
  expect((await saveWith(page, 'Save WAV')).bytes.readUInt32LE(24)).toBe(8000);
  await select(page, 'More/0.bum?view=bump');
  await page.getByLabel('Mip level').selectOption('1');
  await expect(page.locator('.thumbnail canvas').first()).toHaveAttribute('width', '64');
  expect(decode((await saveWith(page, 'Save PNG')).bytes).width).toBe(64);
  await select(page, 'More/icons.lst');
  await page.getByRole('link', { name: 'kerb' }).click();
  await expect(page.getByRole('option', { name: 'Kerb' })).toHaveAttribute('aria-selected', 'true');
});

test('Loop takes hold while a clip plays, at any rate, and Space pauses after a click', async ({ page, open }) => {
  await open({ 'slow.rws': silence(['a'], 2.5, 2000) });
  const position = async () => Number(await page.getByLabel('Position').getAttribute('aria-valuenow'));
  const often = { intervals: [30] };
  await button(page, 'Play').click();
  await button(page, 'Loop').click();
  await expect.poll(position, often).toBeGreaterThan(1);
  await expect.poll(position, often).toBeLessThan(1);
  await expect(button(page, 'Pause')).toBeVisible();
  await page.keyboard.press('Space');
  await expect(button(page, 'Play')).toBeVisible();
  await expect(button(page, 'Loop')).toHaveAttribute('aria-pressed', 'true');
  await page.keyboard.press('Space');
  await button(page, 'Loop').click();
  await expect(button(page, 'Play')).toBeVisible();
});

test('Voices says what a bank lacks, and saves the lines that are marked', async ({ page, open }) => {
  const lines = ['1_1_1_RD_1', '1_1_1_RD_1_alt', '1_1_1_RD_2', '1_2_1_RD_1'];
  await open({
    'V/english/gold.rws': silence(lines, 0.1).subarray(0, 200),
    'V/english/red.rws': silence(lines, 0.1),
    'V/french/red.rws': silence(lines.slice(0, 1), 0.1),
  });
  await select(page, 'V?view=voices');
  await expect(page.getByRole('alert')).toContainText('gold.rws');
  await page.keyboard.press('R');
  const row = (at) => page.getByRole('rowgroup').getByRole('row').nth(at);
  await row(0).click();
  await row(3).click({ modifiers: ['Shift'] });
  await row(2).click({ modifiers: ['Shift'] });
  await expect(page.getByText('Save 3 lines')).toBeAttached();
  for (const at of [0, 2]) await row(at).click({ modifiers: ['ControlOrMeta'] });
  expect(Object.keys(unzipSync((await saveWith(page, 'Save 1 line')).bytes))).toEqual([
    'english_red_1_1_1_RD_1_alt.wav',
  ]);
  await button(page, 'Clear').click();

  await select(page, 'V?view=voices&item=French/Red/2.1');
  await expect(page.getByRole('alert')).toContainText('This voice has no line 2.1');
  await page.keyboard.press('1');
  await expect(row(3)).toHaveAttribute('aria-selected', 'true');
});

test('a damaged language is named, and a filter ignores accents', async ({ page, open }) => {
  await open({ 'L/ENGLISH.DAT': new Uint8Array(3), 'L/FRENCH.DAT': new Uint8Array(3) });
  await select(page, 'L?view=languages');
  await expect(page.getByRole('status').filter({ hasText: 'FRENCH.DAT' })).toContainText('Damaged');
  await select(page, `${COMMON}/Font36.piz/FRENCH.DAT`);
  await page.getByLabel('Filter rows').fill('depart');
  await expect(page.getByRole('gridcell')).toHaveText(['1', 'Départ']);
});
