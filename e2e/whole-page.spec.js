import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { writePiz } from '../src/games/mashed/formats/piz.ts';
import { CAR, COARSE, COMMON, expect, SOUNDS, sampleFiles, TRACK, test } from './support/fixtures.js';
import { button, drawn, press, ready, select } from './support/page.js';

const PANELS = [
  'Sample',
  'Sample?view=gallery',
  'Sample?view=voices',
  'Sample?view=languages',
  '?view=changes',
  '?view=check',
  '?view=collection',
  `${TRACK}?view=contents`,
  `${TRACK}/BAY.TXD`,
  `${TRACK}/COURSE.LUA?view=text`,
  `${TRACK}/TIDE.UVA`,
  `${TRACK}/CONE.DFF?view=bytes`,
  `${CAR}/PEBBLE0.DFF`,
  `${COMMON}/Font36.piz/DOTS.RWF`,
  `${COMMON}/AI.piz/AI40.AI`,
  `${SOUNDS}/permdict.rws`,
  'Sample/a.mpg',
  'Sample/0.bum?view=bump',
  'Sample/a.xyz',
  TRACK,
];

const BACKGROUNDS = { light: 'rgb(255, 255, 255)', dark: 'rgb(27, 29, 34)' };

test.describe('at 1024 px', () => {
  test.use({ ...COARSE, viewport: { width: 1024, height: 640 } });

  test('every panel fits, passes axe in both themes, and asks only for the viewer’s own files', async ({
    page,
    open,
    baseURL,
  }) => {
    test.slow();
    const strays = [];
    page.context().on('request', (request) => {
      const isOwnFile =
        request.url().startsWith(baseURL) && /^(assets\/[\w.-]+|icon\.svg)$/.test(request.url().slice(baseURL.length));
      if (!isOwnFile || request.method() !== 'GET') strays.push(request.url());
    });
    const serious = async (where) => {
      for (const colorScheme of ['light', 'dark']) {
        await page.emulateMedia({ colorScheme });
        await expect(page.locator('body')).toHaveCSS('background-color', BACKGROUNDS[colorScheme]);
        // Loading axe takes as long as running it, so the page keeps the first copy.
        const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
        const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] });
        // The themes differ only in their colours, so the other rules need to run only once.
        const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
        expect
          .soft(
            violations
              .filter(({ impact }) => ['serious', 'critical'].includes(impact))
              .map(({ id, nodes }) => `${id} ${nodes[0].html.slice(0, 120)} ${nodes[0].any[0]?.message}`),
            `${where} in ${colorScheme}`,
          )
          .toEqual([]);
      }
    };
    await serious('welcome');
    await open({
      ...sampleFiles(),
      'Sample/a.mpg': readFileSync('e2e/fixtures/tiny.mpg'),
      'Sample/0.bum': new Uint8Array(43_008),
      'Sample/a.xyz': '\0some words\0',
    });
    for (const path of PANELS) {
      await select(page, path);
      if (path === TRACK) await button(page, 'Animate').click();
      await expect(page.locator('.selection-actions')).toBeInViewport({ ratio: 1 });
      await serious(path);
    }
    for (const key of ['?', 'Control+k']) {
      await page.keyboard.press(key);
      await page.getByRole('dialog').waitFor();
      await serious(key);
      await page.keyboard.press('Escape');
    }
    expect(strays).toEqual([]);
  });
});

test('the policy names no other origin, and names from files stay text', async ({ page, open }) => {
  expect(await page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content')).toMatch(
    /^default-src 'self';[^*:]*$/,
  );
  const name = '<img src=x onerror=alert(1)>';
  await open({ 'a.piz': writePiz([{ name, bytes: Buffer.from(name) }]) });
  await page.getByRole('row', { name }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
});

test('a worker that dies is replaced, and a panel that throws spares the page', async ({ page, game: _game }) => {
  await select(page, 'Sample/README.TXT');
  const workers = page.workers();
  await Promise.all(
    workers.map((worker) =>
      Promise.all([
        once(worker, 'close'),
        // On a busy machine the worker is gone before it has answered.
        Promise.allSettled([worker.evaluate(() => void setTimeout(() => reportError(new Error('died')), 100))]),
      ]),
    ),
  );
  page.expectErrors();
  await select(page, `${COMMON}/Font36.piz/ENGLISH.DAT`);
  await expect(page.getByRole('gridcell', { name: 'Time trial' })).toBeVisible();

  await page.evaluate(() => Reflect.deleteProperty(window, 'OffscreenCanvas'));
  await select(page, `${TRACK}/TIDE.UVA`);
  await expect(page.getByRole('alert')).toContainText('Fault in the viewer');
  await select(page, 'Sample/README.TXT');
  await expect(page.locator('main')).toContainText('invented game');
});

test('a full disk is reported, and leaves nothing behind', async ({ page, game: _game, baseURL }) => {
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize: 500_000 });
  await press(page, 'Export…');
  await button(page, 'Save ZIP').click();
  await expect(page.getByText('There is no room left')).toBeVisible();
  expect(await page.evaluate(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys()))).toEqual([]);
});

test('an export streams into the file that the user picks', async ({ page, game: _game }) => {
  await page.evaluate(() => {
    window.showSaveFilePicker = async () =>
      (window.picked = await (await navigator.storage.getDirectory()).getFileHandle('picked.zip', { create: true }));
  });
  await press(page, 'Export…');
  await button(page, 'Save ZIP').click();
  await page.getByText('Saved Sample converted.zip.').waitFor();
  expect(await page.evaluate(async () => (await window.picked.getFile()).slice(-22, -18).text())).toBe('PK\x05\x06');
});

test('settings of version 1 open, and view options are remembered', async ({ page, open }) => {
  await page.evaluate(() =>
    localStorage.setItem(
      'mashed-viewer-settings',
      '{"state":{"treeWidth":222,"pictureBackground":"white","volume":"loud"},"version":1}',
    ),
  );
  for (const [before, after] of [
    ['white', 'black'],
    ['black', 'grey'],
  ]) {
    await page.reload();
    await open(sampleFiles());
    await select(page, `${TRACK}/BAY.TXD`);
    await expect(page.getByLabel('Background')).toHaveValue(before);
    await page.getByLabel('Background').selectOption(after);
    expect((await page.locator('.sidebar').boundingBox()).width).toBeCloseTo(222, -1);
  }
});

test.describe('served by its own command', () => {
  test.use({ ...COARSE, serviceWorkers: 'allow' });

  test('an update reaches a returning user, spares their other tab, and works with the server gone', async ({
    page,
  }, info) => {
    const site = info.outputPath('dist');
    cpSync('dist', site, { recursive: true });
    const server = spawn(process.execPath, [`${site}/node/command.js`, '--port', '0']);
    const other = await page.context().newPage();
    try {
      const [line] = await once(server.stdout, 'data');
      await page.goto(/http:\/\/127\.0\.0\.1:\d+\//.exec(String(line))[0]);
      await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
      expect((await (await page.context().newCDPSession(page)).send('Page.getAppManifest')).errors).toEqual([]);
      await other.goto(page.url());
      await button(other, 'Try the sample').click();
      await ready(other);
      // The later release no longer has the script of the Changes panel.
      const worker = readFileSync(`${site}/sw.js`, 'utf8');
      writeFileSync(`${site}/sw.js`, worker.replace(/\{url:"assets\/changes-panel-[^}]*\},/, ''));
      expect(readFileSync(`${site}/sw.js`, 'utf8')).not.toBe(worker);
      await page.reload();
      await button(page, 'Reload').waitFor();
      await Promise.all([page.waitForEvent('load'), button(page, 'Reload').click()]);
    } finally {
      server.kill();
    }
    await once(server, 'exit');
    await select(other, '?view=changes');
    await expect(button(other, 'Undo')).toBeVisible();
    await page.reload();
    await button(page, 'Try the sample').click();
    await ready(page);
    await select(page, `${CAR}/PEBBLE0.DFF`);
    await drawn(page);
    await expect(page.locator('.stage canvas')).toBeVisible();
  });
});
