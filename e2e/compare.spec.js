import { unzipSync } from 'fflate';
import { writePcDictionary } from '../src/core/formats/renderware/textures/pc-dictionary.ts';
import { writeStrings } from '../src/games/mashed/formats/dat.ts';
import { writePiz } from '../src/games/mashed/formats/piz.ts';
import { expect, isRed, screenOf, test } from './support/fixtures.js';
import { button, saveWith, select } from './support/page.js';

function archive(colour, text) {
  const data = Uint8Array.from({ length: 64 }, (_, at) => colour[at % 4]);
  const levels = [{ encoding: 'rgba', width: 4, height: 4, data }];
  return writePiz([
    { name: 'CITY.TXD', bytes: writePcDictionary([{ name: 'road', levels }]) },
    { name: 'ENGLISH.DAT', bytes: writeStrings(['Go', text]) },
  ]);
}

test('two games are compared down to a texture and a string, and the difference is saved as a mod', async ({
  page,
  open,
}) => {
  await open({
    'A/TOASTART/City.piz': archive([0, 0, 255, 255], 'Stop'),
    'B/TOASTART/City.piz': archive([255, 0, 0, 255], 'Halt'),
    'B/notes.txt': 'mine',
  });
  await select(page, '?view=compare');
  await expect(page).toHaveURL(/item=A%2F%2FB$/);
  const redIn = async (name) => (await screenOf(page.getByRole('region', { name }))).share(isRed);
  await expect.poll(() => redIn('New')).toBeGreaterThan(0.2);
  expect(await redIn('Old')).toBeLessThan(0.02);

  await page.getByRole('row', { name: 'string 1' }).getByRole('link', { name: 'Halt' }).click();
  await expect(page).toHaveURL(/B\/TOASTART\/City.piz\/ENGLISH.DAT\?view=table&item=1$/);
  await page.goBack();
  await button(page, 'Save as a mod…').click();
  await expect(page.getByRole('list', { name: 'Left out' })).toContainText('notes.txt');
  await page.getByRole('textbox', { name: 'Name' }).fill('Red road');
  const { name, bytes } = await saveWith(page, 'Save ZIP');
  expect(name).toBe('Red road.zip');
  expect(Object.keys(unzipSync(bytes))).toContain('TOASTART/City/CITY.TXD/road.png');

  await button(page, 'Swap the sides').click();
  await expect(page.getByRole('row', { name: 'notes.txt' })).toContainText('removed');
});
