// Whole exports through the page and the command, beside peers that get the same cores and the same job.
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { exportZip, select } from '../support/page.js';
import { named } from './folder.js';
import { withFolder } from './in-page.js';
import { heading, median, print, timesInTurns, withSpread } from './measure.js';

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

/** From Save ZIP until the download is whole. The rise in memory is added to `memory`. */
async function pageTime(run, page, { path, mode }, memory) {
  await select(page, `${path}?view=contents`);
  const idle = browserMegabytes(run);
  let [most, pressed] = [idle, 0];
  const watch = setInterval(() => (most = Math.max(most, browserMegabytes(run))), 250);
  const file = await exportZip(page, mode, () => (pressed = performance.now()));
  const time = performance.now() - pressed;
  clearInterval(watch);
  rmSync(file.path);
  memory.push(most - idle);
  return time;
}

/** Runs the commands, one on each core at a time. Gives NaN if a program is not installed. */
async function programTime(run, commands) {
  const out = join(run.scratch, 'out');
  mkdirSync(out);
  const waiting = commands(out);
  const work = async () => {
    for (let next = waiting.shift(); next; next = waiting.shift())
      await promisify(execFile)(next[0], next.slice(1), { maxBuffer: 1 << 28 });
  };
  const start = performance.now();
  try {
    await Promise.all(Array.from({ length: availableParallelism() }, work));
    return performance.now() - start;
  } catch (error) {
    if (error.code === 'ENOENT') return Number.NaN;
    throw error;
  } finally {
    rmSync(out, { recursive: true });
  }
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
    const [inPage, ...others] = await withFolder(run, (page) =>
      timesInTurns([
        () => pageTime(run, page, job, memory),
        ...Object.values(job.programs).map((commands) => () => programTime(run, commands)),
      ]),
    );
    print(`${job.name}: page`, withSpread(inPage), `at most +${Math.max(...memory).toFixed(0)} MB`);
    for (const [at, name] of Object.keys(job.programs).entries())
      print(`${job.name}: ${name}`, Number.isNaN(median(others[at])) ? 'not installed' : withSpread(others[at]));
  }
}
