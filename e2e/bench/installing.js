// A mod, from its ZIP to the game's folder.
import { button, drop, ready, select, settles } from '../support/page.js';
import { withPage } from './in-page.js';
import { heading, print, timerOf, timesInTurns, withSpread } from './measure.js';
import { copyOfGame, installTime, repainting, texturesOf } from './mods.js';

const MANY = 100;

/** Opens the game, and answers the folder picker with a copy in private storage, since no script can pick a real one. */
async function openWithCopy(page, folder) {
  await page.getByTestId('open-folder').evaluate((input) => {
    async function copy(files) {
      const top = await navigator.storage.getDirectory();
      for (const file of files) {
        let place = top;
        for (const name of file.webkitRelativePath.split('/').slice(0, -1))
          place = await place.getDirectoryHandle(name, { create: true });
        await file.stream().pipeTo(await (await place.getFileHandle(file.name, { create: true })).createWritable());
      }
      window.showDirectoryPicker = () => top.getDirectoryHandle(files[0].webkitRelativePath.split('/')[0]);
    }
    input.addEventListener('input', () => (window.copied = copy([...input.files])));
  });
  await page.getByTestId('open-folder').setInputFiles(folder);
  await page.evaluate(() => window.copied);
  await ready(page);
  await select(page, '?view=changes');
}

const shown = (page, text) =>
  page.waitForFunction((wanted) => document.querySelector('main').textContent.includes(wanted), text, { timeout: 0 });

async function pageTime(page, mod) {
  const time = await timerOf(async () => {
    await drop(page, [mod]);
    await shown(page, 'Bench');
    await settles(page);
    await button(page, 'Install').press('Enter');
    // Only an install into a folder that has none yet asks first.
    const confirm = button(page.getByRole('dialog'), 'Install');
    if (await confirm.isVisible()) await confirm.press('Enter');
    await shown(page, 'Installed.');
  })();
  await button(page, 'Uninstall').click();
  await shown(page, 'original files are back');
  await button(page, 'Remove Bench').click();
  await button(page, 'Changes').waitFor();
  return time;
}

export async function installing(run) {
  heading('Installing a mod, from its ZIP until the game’s files are written');
  const [game, textures] = [copyOfGame(run), await texturesOf(run)];
  let seed = 0;
  await withPage(run, async (page) => {
    await openWithCopy(page, run.folder);
    for (const some of [textures.slice(0, 1), textures.slice(0, MANY)]) {
      let mod;
      const [inPage, command] = await timesInTurns([
        () => pageTime(page, (mod = repainting(run, some, ++seed))),
        () => installTime(run, game, mod),
      ]);
      const archives = new Set(some.map(({ path }) => /^.*\.piz/i.exec(path)[0])).size;
      print(
        `textures: ${some.length}, archives: ${archives}`,
        `page ${withSpread(inPage)}`,
        `command ${withSpread(command)}`,
      );
    }
  });
}
