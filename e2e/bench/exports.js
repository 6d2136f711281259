import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { exportZip, saveWith, select } from '../support/page.js';
import { named, spread } from './folder.js';
import { longestTask, taskText, withFolder } from './in-page.js';
import { heading, ms, print, quickest, times } from './measure.js';

const SAVES = [
  [/\.txd$/i, 'Save PNG'],
  [/\.(dff|bsp)$/i, 'Save GLB'],
  [/\.(dff|bsp)$/i, 'Save OBJ'],
  [/course\.lua$/i, 'Save GLB'],
  [/\.rws$/i, 'Save WAV'],
  [/\.dat$/i, 'Save CSV'],
  [/\.dat$/i, 'Save JSON'],
  [/\.(str|mpg)$/i, 'Save WebM'],
  [/\.piz$/i, 'Download'],
];

/** The private memory of all the browser's processes, in MB. Only Linux tells it this way. */
function browserMegabytes({ scratch }) {
  if (process.platform !== 'linux') return Number.NaN;
  const sizes = readdirSync('/proc')
    .filter(Number)
    .map((id) => {
      try {
        return readFileSync(`/proc/${id}/cmdline`, 'utf8').includes(scratch)
          ? Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1])
          : 0;
      } catch {
        return 0;
      }
    });
  return sizes.reduce((sum, size) => sum + size, 0) / 1024;
}

/** From Save ZIP until the ZIP is whole, and until the browser has also copied it to the downloads. */
async function timedExport(run, page, path, mode) {
  await select(page, `${path}?view=contents`);
  await page.waitForTimeout(1500);
  const idle = browserMegabytes(run);
  let [most, file, pressed, written] = [idle, undefined, 0, 0];
  const watch = setInterval(() => (most = Math.max(most, browserMegabytes(run))), 250);
  page.once('download', () => (written = performance.now()));
  const longest = await longestTask(page, async () => {
    file = await exportZip(page, mode, () => (pressed = performance.now()));
  });
  const [whole, size] = [performance.now() - pressed, statSync(file.path).size];
  clearInterval(watch);
  rmSync(file.path);
  return {
    time: written - pressed,
    figures: [
      `${(size / 1e6).toFixed(0)} MB`,
      ms(written - pressed),
      `downloaded ${ms(whole)}`,
      taskText(longest),
      `+${(most - idle).toFixed(0)} MB of memory`,
    ],
  };
}

async function peerTime(run, commands) {
  const out = join(run.scratch, 'peer');
  let isThere = true;
  const time = await quickest(() => {
    mkdirSync(out, { recursive: true });
    for (const [program, ...options] of commands(out))
      isThere &&= program !== undefined && spawnSync(program, options, { stdio: 'ignore' }).status === 0;
  }, 1);
  rmSync(out, { recursive: true });
  return isThere ? time : undefined;
}

const against = (name, theirs, { time }) =>
  theirs ? [`\n${' '.repeat(48)}${name} ${ms(theirs)}`, times(theirs / time)] : [];

export async function exporting(run) {
  heading('Exports');
  const root = basename(run.folder);
  const originals = await withFolder(run, (page) => timedExport(run, page, root, 'Originals'));
  print(
    'everything, originals',
    ...originals.figures,
    ...against('zip -0', await peerTime(run, (out) => [['zip', '-0qr', join(out, 'a.zip'), run.folder]]), originals),
  );

  const banks = named(run.files, /\/toastaudio\/.*\.rws$/i);
  if (banks.length > 0) {
    const sound = await withFolder(run, (page) =>
      timedExport(run, page, /^.*?\/toastaudio/i.exec(banks[0].path)[0], 'Converted'),
    );
    const commands = (out) =>
      banks.map(({ path }, index) => [
        process.env.VGMSTREAM_CLI,
        '-i',
        '-S',
        '0',
        '-o',
        join(out, `${index}_?s.wav`),
        join(dirname(run.folder), path),
      ]);
    print('all the sound, to WAV', ...sound.figures, ...against('vgmstream', await peerTime(run, commands), sound));
  }
  print(
    'everything, converted',
    ...(await withFolder(run, (page) => timedExport(run, page, root, 'Converted'))).figures,
  );
}

export async function saving(run) {
  heading('A panel’s Save, to a finished download: a middling file, then the largest');
  await withFolder(run, async (page) => {
    for (const [pattern, name] of SAVES) {
      const figures = [];
      for (const { path } of spread(named(run.files, pattern), 3).slice(-2)) {
        await select(page, path);
        if (await page.locator('.selection-actions').getByText(name, { exact: true }).count())
          figures.push(`${basename(path)} ${ms(await quickest(() => saveWith(page, name), 1))}`);
      }
      if (figures.length > 0) print(name, ...figures);
    }
  });
}
