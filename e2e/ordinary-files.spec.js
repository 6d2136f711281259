import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from './support/fixtures.js';
import { saveWith, select } from './support/page.js';

test('a JPEG opens, a 7z is named, and Download tells of a wrong checksum', async ({ page, open }) => {
  const zip = Buffer.from(zipSync({ 'a.txt': Buffer.from('abc') }));
  zip[zip.lastIndexOf('PK\x01\x02') + 16] ^= 1;
  await open({
    'mod/a.zip': zip,
    'mod/a.jpg': readFileSync('e2e/fixtures/outside/cmyk.jpg'),
    'mod/a.7z': Buffer.from('377abcaf271c0004', 'hex'),
  });
  await select(page, 'mod/a.jpg');
  await expect(page.getByText('32-bit CMYK')).toBeVisible();
  await select(page, 'mod/a.7z');
  await expect(page.locator('main').getByRole('alert')).toContainText('7-Zip');
  await expect(page.getByRole('link', { name: 'Bytes' })).toHaveAttribute('aria-current', 'false');
  await select(page, 'mod/a.zip/a.txt');
  expect((await saveWith(page, 'Download')).bytes.toString()).toBe('abc');
  await expect(page.getByText('Saved a.txt, but its bytes do not match the checksum')).toBeVisible();
});
