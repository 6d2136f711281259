import { floatWav, tone } from '../src/testing/sound.js';
import { expect, test } from './support/fixtures.js';
import { button, press, select } from './support/page.js';

async function pick(page, name, bytes) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Replace…')]);
  await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) });
}

test('a voice line is replaced by a trimmed sound, and heard in Changes', async ({ page, game: _game }) => {
  const wav = floatWav(48_000, tone(440, 48_000, 144_000, 0.05));
  const dialog = page.getByRole('dialog');
  await select(page, 'Sample?view=voices');
  await pick(page, 'cut.wav', wav.subarray(0, 9000));
  await expect(dialog.getByRole('alert')).toContainText('cut short');
  await expect(button(page, 'Apply')).toBeDisabled();
  await button(page, 'Cancel').click();

  await pick(page, 'mine.wav', wav);
  await expect(dialog.getByRole('status')).toContainText('quieter than the old clip');
  await dialog.getByLabel('End').fill('2.5');
  await page.keyboard.press('Enter');
  await expect(dialog.getByLabel('End')).toBeFocused();
  await dialog.locator('.trimmer').hover();
  await page.mouse.down();
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await dialog.getByLabel('Match the loudness').check();
  await expect(dialog.getByRole('status')).toContainText('as loud as the old clip');
  await button(page, 'Apply').click();
  await expect(page.getByRole('row', { name: /1_1_1_\w+_1 0:02.50/ })).toBeVisible();

  await button(page, 'Changes (1)').click();
  await button(page, 'Play the new sound').click();
  await expect(button(page, 'Stop the new sound')).toBeVisible();
});
