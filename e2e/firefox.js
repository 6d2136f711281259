// The main job in Firefox: npm run test:firefox. FIREFOX names the program. Without a screen, run it under xvfb-run.
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { launch } from 'puppeteer-core';
import { preview } from 'vite';
import { writeSample } from './bench/folder.js';

const onPath = ['firefox', 'firefox-esr'].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);
const scratch = mkdtempSync(join(tmpdir(), 'mashed-firefox-'));
const sample = writeSample(join(scratch, 'game'));
const server = await preview({ logLevel: 'silent', preview: { port: 4181 } });
const browser = await launch({
  browser: 'firefox',
  executablePath: process.env.FIREFOX ?? onPath.find(existsSync),
  headless: false,
  defaultViewport: { width: 1280, height: 760 },
  extraPrefsFirefox: {
    'browser.download.folderList': 2,
    'browser.download.dir': scratch,
    'browser.download.alwaysOpenPanel': false,
    'webgl.force-enabled': true,
  },
});

try {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const press = (name) => page.locator(`::-p-xpath(//button[normalize-space()="${name}"])`).click();
  async function select(path) {
    await page.evaluate((fragment) => (location.hash = fragment), `#/${path}`);
    await pause(300);
    await page.waitForSelector('main[aria-busy=false]');
  }
  async function shareOf(matches) {
    const { data, channels } = decode(await (await page.$('main .surface')).screenshot());
    return (
      data.filter((_, at) => at % channels === 0 && matches(data[at], data[at + 1], data[at + 2])).length /
      (data.length / channels)
    );
  }
  async function saved(name) {
    const isThere = () =>
      existsSync(join(scratch, name)) &&
      statSync(join(scratch, name)).size > 0 &&
      !readdirSync(scratch).some((file) => file.endsWith('.part'));
    for (let tries = 0; tries < 300 && !isThere(); tries++) await pause(100);
    return readFileSync(join(scratch, name));
  }
  async function step(name, check) {
    await check();
    console.log(`ok: ${name}`);
  }

  await page.goto(server.resolvedUrls.local[0]);
  await step('the sample and a picked archive open', async () => {
    await press('Try the sample');
    await page.waitForSelector('[role=treeitem]');
    await (await page.$('input[data-testid=open-files]')).uploadFile(join(sample, 'TOASTART/VEHICLES/Pebble.piz'));
    await page.waitForSelector('[role=treeitem][aria-label="Pebble.piz"]');
  });
  await step('a texture, a car and a track are drawn', async () => {
    for (const path of ['Pebble.piz/PEBBLE.TXD', 'Pebble.piz/PEBBLE0.DFF']) {
      await select(path);
      assert((await shareOf((red, green) => red > 90 && red > green * 2.5)) > 0.03, path);
    }
    await select('Sample/TOASTART/TRACKS/Bay.piz');
    assert((await shareOf((red, green, blue) => green > red + 30 && green > blue + 30)) > 0.02);
  });
  await step('a worker draws a model’s thumbnail', async () => {
    await select('Pebble.piz?view=gallery');
    await page.waitForSelector('.tile[data-kind=model] canvas');
  });
  await step('a table is listed, and downloads with its exact bytes', async () => {
    await select('Sample/TOASTART/Common/Font36.piz');
    await page.click('button[aria-label=More]');
    await press('Download');
    assert((await saved('Font36.piz')).equals(readFileSync(join(sample, 'TOASTART/Common/Font36.piz'))));
    await select('Sample/TOASTART/Common/Font36.piz/FRENCH.DAT');
    assert.match(await page.$eval('[role=grid]', (grid) => grid.textContent), /Départ/);
  });
  await step('everything exports', async () => {
    await select('Sample');
    await press('Export…');
    await press('Save ZIP');
    assert('Sample/TOASTART/TRACKS/Bay/COURSE.LUA.glb' in unzipSync(await saved('Sample converted.zip')));
  });
  await step('the first click sounds (this needs an audio device)', async () => {
    await select('Sample/toastaudio/pc/audio/pcdics/cdaudio.rws');
    await page.click('[role=rowgroup] [role=row]');
    await page.waitForFunction(
      () => Number(document.querySelector('[role=slider][aria-label=Position]').ariaValueNow) > 0.3,
      { timeout: 10_000 },
    );
  });
  assert.deepEqual(errors, []);
  console.log(`The main job works in ${await browser.version()}.`);
} finally {
  await browser.close();
  await server.close();
  rmSync(scratch, { recursive: true, force: true });
}
