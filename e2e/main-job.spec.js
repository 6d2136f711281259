import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { carEntries } from '../src/games/mashed/sample/car.ts';
import {
  CAR,
  COMMON,
  expect,
  isMagenta,
  isRed,
  SOUNDS,
  sampleFiles,
  surface,
  TRACK,
  test,
} from './support/fixtures.js';
import { button, drawn, exportZip, ready, saveWith, select } from './support/page.js';

test('the sample opens from the first page', async ({ page }) => {
  await expect(page.getByText('never leave this machine')).toBeVisible();
  await button(page, 'Try the sample').click();
  await ready(page);
  await select(page, `${TRACK}?view=contents`);
  await expect(page.getByRole('treeitem', { name: 'Bay.piz' })).toHaveAttribute('aria-selected', 'true');
});

test.describe('with a dropped game folder', () => {
  test.beforeEach(({ game }) => game);

  test('the keyboard, the filter and Back move through the tree', async ({ page }) => {
    await page.getByRole('searchbox', { name: 'Filter files' }).fill('best');
    await expect(page.getByRole('treeitem')).toHaveCount(6);
    await page.keyboard.press('Enter');
    await expect(page).toHaveURL(/Perm\.piz\/GHOSTS\/BEST\.REP$/);
    await page.keyboard.press('ArrowLeft');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('GHOSTS');
    await page.goBack();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('BEST.REP');
    await select(page, `${COMMON}/led.PIZ`);
    await expect(page.getByText('Fits Drive to Survive')).toBeVisible();
    await expect(page.getByRole('row', { name: /LE40\.LED/ })).toContainText('0x00001000');
  });

  test('a texture is drawn, zooms, and saves with its exact pixels', async ({ page }) => {
    await select(page, `${TRACK}/BAY.TXD?item=banner`);
    expect((await surface(page)).share((pixel) => String(pixel) === '242,118,46')).toBeGreaterThan(0.02);
    const canvas = page.getByRole('application', { name: 'Banner' });
    const scale = Number(await canvas.getAttribute('data-scale'));
    await canvas.hover();
    await page.mouse.wheel(0, -300);
    await expect(canvas).toHaveAttribute('data-scale', String(scale * 2));
    const saved = await saveWith(page, 'Save PNG');
    const { width, data, palette } = decode(saved.bytes);
    expect([saved.name, width, palette[data[30]]]).toEqual(['Bay_BAY.TXD_Banner.png', 256, [242, 118, 46, 255]]);
  });

  test('a car is drawn in its paint, without its collision hull', async ({ page }) => {
    await select(page, `${CAR}/PEBBLE0.DFF`);
    const screen = await surface(page);
    expect(screen.share(isRed)).toBeGreaterThan(0.04);
    expect(screen.share(isMagenta)).toBe(0);
    expect((await saveWith(page, 'Download')).bytes.equals(carEntries()[1].bytes)).toBe(true);
  });

  test('a clip plays on the audio clock, seeks, and saves as WAV', async ({ page }) => {
    await select(page, `${SOUNDS}/cdaudio.rws`);
    await page.getByRole('row', { name: /theme/ }).click();
    const slider = page.getByRole('slider', { name: 'Position' });
    const position = async () => Number(await slider.getAttribute('aria-valuenow'));
    await expect.poll(position).toBeGreaterThan(0.3);
    await page.keyboard.press('Space');
    await expect(button(page, 'Play')).toBeVisible();
    await slider.click();
    expect(await position()).toBeCloseTo(6.4, 0);
    const { bytes } = await saveWith(page, 'Save WAV');
    expect([bytes.readUInt32LE(24), bytes.readUInt32LE(40)]).toEqual([22_050, 12.8 * 22_050 * 2]);
  });

  test('a table sorts and filters, and saves what is shown', async ({ page }) => {
    await select(page, `${COMMON}/Font36.piz/FRENCH.DAT`);
    await page.getByRole('searchbox', { name: 'Filter rows' }).fill('é');
    await button(page, 'Text').click();
    await expect(page.getByRole('row')).toHaveCount(3);
    expect((await saveWith(page, 'Save CSV')).bytes.toString()).toBe('\uFEFFId,Text\r\n8,%s a gagné\r\n1,Départ\r\n');
  });

  test('everything exports, as originals and converted', async ({ page }) => {
    await select(page, '');
    const originals = unzipSync((await exportZip(page, 'Originals')).bytes);
    expect(originals['Sample/TOASTART/VEHICLES/Pebble/PEBBLE.TXD']).toEqual(carEntries()[0].bytes);
    expect(originals[`${SOUNDS}/permdict.rws`]).toEqual(sampleFiles()[`${SOUNDS}/permdict.rws`]);
    const manifest = JSON.parse(Buffer.from(originals[`${COMMON}/Perm/piz.json`]));
    expect(manifest).toMatchObject({ source: 'Perm.piz', version: 3, files: [{ name: 'GHOSTS/BEST.REP' }] });

    const converted = Object.keys(unzipSync((await exportZip(page, 'Converted')).bytes));
    expect(converted).toEqual(
      expect.arrayContaining([
        'Sample/README.TXT',
        'Sample/TOASTART/TRACKS/Bay/BAY.TXD/Kerb.png',
        `${SOUNDS}/english/red.rws/000_1_1_1_RD_1.wav`,
        `${COMMON}/Font36/ENGLISH.DAT.json`,
      ]),
    );
    expect(converted).not.toContain('export-report.txt');
  });

  test('of quick selections only the last is shown', async ({ page }) => {
    await page.evaluate(
      async (paths) => {
        for (const path of paths) {
          location.hash = `#/${path}`;
          await new Promise((done) => setTimeout(done));
        }
      },
      [`${TRACK}/ISLAND.BSP`, `${TRACK}/BAY.TXD`, 'Sample/README.TXT'],
    );
    await expect(page.locator('main')).toContainText('invented game');
    await drawn(page);
    await expect(page.locator('main canvas')).toHaveCount(0);
  });
});
