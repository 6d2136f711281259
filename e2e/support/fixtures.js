import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decode } from 'fast-png';
import { test as base, expect } from 'playwright/test';
import { buildSample } from '../../src/games/mashed/sample/sample.ts';
import { drop, fragmentOf, settles, withoutSavePicker } from './page.js';

export { expect };

export const TRACK = 'Sample/TOASTART/TRACKS/Bay.piz';
export const CAR = 'Sample/TOASTART/VEHICLES/Pebble.piz';
export const COMMON = 'Sample/TOASTART/Common';
export const SOUNDS = 'Sample/toastaudio/pc/audio/pcdics';

let sample;
export const sampleFiles = () => (sample ??= Object.fromEntries(buildSample().map(({ path, bytes }) => [path, bytes])));

export const test = base.extend({
  /** Writes files under a folder of the test's own, and gives that folder. */
  // oxlint-disable-next-line no-empty-pattern
  write: async ({}, provide, info) => {
    await provide((files) => {
      for (const [path, bytes] of Object.entries(files)) {
        mkdirSync(dirname(info.outputPath(path)), { recursive: true });
        writeFileSync(info.outputPath(path), bytes);
      }
      return info.outputPath();
    });
  },
  page: async ({ page }, provide) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await withoutSavePicker(page);
    await page.goto('./');
    await provide(Object.assign(page, { expectErrors: () => errors.splice(0) }));
    expect(errors).toEqual([]);
  },
  /** Writes files, and drops the folders and files at their top. */
  open: async ({ page, write }, provide) => {
    await provide(async (files) => {
      const folder = write(files);
      const tops = [...new Set(Object.keys(files).map((path) => path.split('/')[0]))];
      await drop(
        page,
        tops.map((top) => join(folder, top)),
      );
      await page.getByRole('treeitem', { name: tops[0], exact: true }).waitFor();
      await settles(page);
      return folder;
    });
  },
  /** The sample, dropped as a folder from disk. It opens at its list, since Home's thumbnails are slow to draw without a GPU. */
  game: async ({ page, open }, provide) => {
    await page.evaluate((fragment) => location.replace(fragment), fragmentOf('Sample?view=contents'));
    await provide(join(await open(sampleFiles()), 'Sample'));
  },
});

/** What an element shows on screen. */
export async function screenOf(locator) {
  const { width, height, channels, data } = decode(await locator.screenshot());
  const pixel = (index) => [...data.subarray(index * channels, index * channels + 3)];
  return {
    at: (u, v) => pixel(Math.floor(v * height) * width + Math.floor(u * width)),
    share(matches) {
      let count = 0;
      for (let index = 0; index < width * height; index += 7) if (matches(pixel(index))) count += 7;
      return count / (width * height);
    },
  };
}

/** For tests that draw in 3D. Without a GPU the time goes with the number of pixels, and this leaves a quarter of them. */
export const COARSE = { deviceScaleFactor: 0.5 };

export const surface = (page) => screenOf(page.locator('main .surface').first());
export const isRed = ([red, green, blue]) => red > 90 && red > green * 2.5 && red > blue * 2.5;
export const isMagenta = ([red, green, blue]) => red > 80 && blue > 80 && green < 30;
