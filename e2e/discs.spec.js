import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { concat } from '../src/core/formats/binary/writer.ts';
import { rawDisc, twoChannelStr } from '../src/core/formats/playstation/testing.js';
import { bonusArchive } from '../src/games/mashed/sample/bonus.ts';
import { expect, surface, test } from './support/fixtures.js';
import { button, drawn, saveWith, select } from './support/page.js';

const SHEET =
  'FILE "C:\\rips\\GAME.BIN" BINARY\r\n TRACK 01 MODE2/2352\r\n  INDEX 01 00:00:00\r\n TRACK 02 AUDIO\r\n  INDEX 01 00:04:00\r\n';

test('a CUE opens its data track, down to a TIM in an archive, or says what is missing', async ({ page, open }) => {
  await open({ 'Disc/game.cue': SHEET, 'Disc/game.bin': rawDisc(bonusArchive(), 2), 'Disc/lone/game.cue': SHEET });
  await select(page, 'Disc/lone/game.cue');
  await expect(page.getByRole('alert')).toContainText('GAME.BIN, which is not open');
  await select(page, 'Disc/game.cue/DATA/FILE.BIN/000.tim');
  await page.getByRole('combobox', { name: 'Palette' }).waitFor();
  await drawn(page);
  const gold = async () => (await surface(page)).share(([red, , blue]) => red > 120 && blue < 60);
  expect(await gold()).toBeGreaterThan(0.1);
  await page.getByRole('combobox', { name: 'Palette' }).selectOption('1');
  await expect.poll(gold).toBeLessThan(0.01);
  await expect(page.getByRole('img', { name: 'Palette of 256 colours' })).toBeVisible();
});

test('a movie steps, plays to its end, and saves a frame, its frames, its sound and a WebM', async ({ page, open }) => {
  await open({ 'tiny.mpg': readFileSync('e2e/fixtures/tiny.mpg') });
  expect((await surface(page)).share(([red, green]) => red > 200 && green < 60)).toBeGreaterThan(0.02);
  await button(page, 'Next frame').click();
  await page.getByRole('img', { name: 'Frame 1', exact: true }).waitFor();
  await button(page, 'Play').click();
  await page.getByRole('img', { name: 'Frame 19' }).waitFor();
  expect(decode((await saveWith(page, 'Save PNG')).bytes).width).toBe(56);
  expect(Object.keys(unzipSync((await saveWith(page, 'Save frames')).bytes))).toHaveLength(20);
  expect((await saveWith(page, 'Save WAV')).bytes.readUInt32LE(24)).toBe(32_000);
  expect((await saveWith(page, 'Save WebM')).bytes.toString('latin1')).toMatch(/webm[^]*V_VP9[^]*A_OPUS/);
});

test('each movie of a two-channel STR has a URL, and is saved with its own sound', async ({ page, open }) => {
  await open({ 'two.str': concat(twoChannelStr(4)) });
  await expect(page.locator('a', { hasText: /^Movie$/ })).toHaveCount(1);
  const grey = async () => (await surface(page)).at(0.5, 0.5)[0];
  await expect.poll(grey).toBe(178);
  await page.getByRole('combobox', { name: 'Movie' }).selectOption('file 1 channel 1');
  await expect.poll(grey).toBe(78);
  expect(page.url()).toContain('item=file+1+channel+1');
  const { name, bytes } = await saveWith(page, 'Save WAV');
  expect([name, bytes.readInt16LE(44)]).toEqual(['two.str_file 1 channel 1.wav', 5 * 256]);
  expect(decode((await saveWith(page, 'Save PNG')).bytes).data[0]).toBe(78);
});
