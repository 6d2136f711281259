// Whole exports through the page and the command, beside peers that get the same cores and the same job.
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { button, press, select } from '../support/page.js';
import { named } from './folder.js';
import { withFolder } from './in-page.js';
import { heading, median, print, timerOf, timesInTurns, withSpread } from './measure.js';
import { programTime } from './programs.js';

/** The private memory of all the browser's processes, in MB. Only Linux tells it this way. */
export function browserMegabytes({ scratch }) {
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

/** A test cannot answer the dialog that asks where to save, so a file in private storage stands in for the picked one. */
async function saveIntoPickedFile(page) {
  await page.evaluate(() => {
    window.showSaveFilePicker = async () =>
      (await navigator.storage.getDirectory()).getFileHandle('picked.zip', { create: true });
  });
  await page.keyboard.press('Enter');
  await page.waitForFunction(() => /Saved .*\.zip/.test(document.body.textContent), null, {
    polling: 20,
    timeout: 600_000,
  });
}

async function saveAsDownload(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 600_000 }),
    page.keyboard.press('Enter'),
  ]);
  await download.path();
}

const SAVES = { 'page, into a picked file': saveIntoPickedFile, 'page, as a download': saveAsDownload };

/** From Save ZIP until the file is whole, in a new browser. The rise in memory is added to `memory`. */
const pageTime = (run, { path, mode }, save, memory) =>
  withFolder(run, async (page) => {
    await select(page, `${path}?view=contents`);
    await press(page, 'Export…');
    await page.getByRole('radio', { name: new RegExp(`^${mode}`) }).check();
    await button(page, 'Save ZIP').focus();
    // A user takes a moment too, and meanwhile the browser finishes starting.
    await page.waitForTimeout(1000);
    const idle = browserMegabytes(run);
    let most = idle;
    const watch = setInterval(() => (most = Math.max(most, browserMegabytes(run))), 250);
    const time = await timerOf(() => save(page))().finally(() => clearInterval(watch));
    memory.push(most - idle);
    return time;
  });

/** Runs the commands, one on each core at a time. Gives NaN if a program is not installed. */
async function timeOnAllCores(run, commands) {
  const out = join(run.scratch, 'out');
  mkdirSync(out);
  const waiting = commands(out);
  async function work() {
    let total = 0;
    for (let next = waiting.shift(); next; next = waiting.shift()) total += await programTime(next[0], next.slice(1));
    return total;
  }
  const totals = await Promise.all(Array.from({ length: availableParallelism() }, work));
  rmSync(out, { recursive: true });
  return Math.max(...totals);
}

function jobsOf(run) {
  const [root, onDisk] = [basename(run.folder), (path) => join(dirname(run.folder), path)];
  const ours = (verb, path, name) => (out) => [
    [process.execPath, 'dist/node/command.js', verb, onDisk(path), '-o', join(out, name)],
  ];
  const banks = named(run.files, /\/toastaudio\/.*\.rws$/i).toSorted((a, b) => b.size - a.size);
  const audio = banks[0] && /^.*?\/toastaudio/i.exec(banks[0].path)[0];
  const vgmstream = process.env.VGMSTREAM_CLI ?? 'vgmstream-cli';
  return [
    {
      name: 'originals, as a ZIP',
      path: root,
      mode: 'Originals',
      programs: {
        command: ours('extract', root, 'all.zip'),
        'zip -0': (out) => [['zip', '-0qr', join(out, 'all.zip'), run.folder]],
      },
    },
    audio && {
      name: 'all the sound, to WAV',
      path: audio,
      mode: 'Converted',
      programs: {
        command: ours('convert', audio, 'sound'),
        vgmstream: (out) =>
          banks.map(({ path }, at) => [vgmstream, '-i', '-S', '0', '-o', join(out, `${at}_?s.wav`), onDisk(path)]),
      },
    },
    {
      name: 'everything, converted',
      path: root,
      mode: 'Converted',
      programs: { command: ours('convert', root, 'all') },
    },
  ].filter(Boolean);
}

export async function exporting(run) {
  heading('Exports, until the user has the files');
  for (const job of jobsOf(run)) {
    const memory = [];
    const timers = {
      ...Object.fromEntries(
        Object.entries(SAVES).map(([name, save]) => [name, () => pageTime(run, job, save, memory)]),
      ),
      ...Object.fromEntries(
        Object.entries(job.programs).map(([name, commands]) => [name, () => timeOnAllCores(run, commands)]),
      ),
    };
    const times = await timesInTurns(Object.values(timers));
    for (const [at, name] of Object.keys(timers).entries())
      print(`${job.name}: ${name}`, Number.isNaN(median(times[at])) ? 'not installed' : withSpread(times[at]));
    const [least, middle, most] = [Math.min(...memory), median(memory), Math.max(...memory)].map(Math.round);
    print(`${job.name}: the browser's memory`, `+${middle} MB (${least} to ${most})`);
  }
}
