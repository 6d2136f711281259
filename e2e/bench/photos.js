import { button, select } from '../support/page.js';
import { named, spread } from './folder.js';
import { timeSave, withFolder } from './in-page.js';
import { heading, print, timesInTurns, withSpread } from './measure.js';

const SIZES = [
  [1280, 720],
  [3840, 2160],
];

export async function photos(run) {
  heading('Photo mode on a middling track, until the download is whole');
  const tracks = spread(named(run.files, /\/course\.lua$/i), 3);
  if (tracks.length === 0) return;
  await withFolder(run, async (page) => {
    await select(page, tracks[tracks.length >> 1].path);
    // Without a graphics card, each step of this script would wait for a frame of the animation.
    await button(page, 'Animate').click();
    await button(page, 'Photo and video').click();
    const report = async (label, name) =>
      print(label, withSpread((await timesInTurns([() => timeSave(page, name)]))[0]));
    for (const [width, height] of SIZES) {
      await page.getByLabel('Width').fill(String(width));
      await page.getByLabel('Height').fill(String(height));
      await report(`a picture of ${width} × ${height}`, 'Save picture');
    }
    await page.getByLabel('Quality').selectOption('720p, 30 fps');
    await page.getByLabel('Seconds').fill('1');
    await report('a second of video at 720p and 30 frames', 'Record video');
  });
}
