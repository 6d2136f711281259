// Extracting InstallShield cabinets, beside `unshield`.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { writeCabinets } from '../../src/core/formats/installshield/testing.js';
import { beside, heading, median, print, timesInTurns, withSpread } from './measure.js';
import { commandTime, programTime } from './programs.js';

/** Packs the files of `folder` into cabinets, in a new folder under `parent`. */
export function writeInstaller(folder, parent) {
  const files = readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path, index) => ({
      path: path.replaceAll('\\', '/'),
      bytes: readFileSync(join(folder, path)),
      isStored: /\.mpg$/i.test(path),
      isScrambled: index % 20 === 1,
    }));
  const volumeSize = Math.ceil(files.reduce((sum, { bytes }) => sum + bytes.length, 0) / 8);
  const installer = mkdtempSync(join(parent, 'installer-'));
  for (const [name, bytes] of Object.entries(writeCabinets(files, { volumeSize })))
    writeFileSync(join(installer, name), bytes);
  return { installer, files };
}

/** unshield uses one core, and picks files by name. This shares the names out among the cores, by their bytes. */
function sharesOf(files) {
  const sizes = new Map();
  for (const { path, bytes } of files) sizes.set(basename(path), (sizes.get(basename(path)) ?? 0) + bytes.length);
  const shares = Array.from({ length: availableParallelism() }, () => ({ size: 0, names: [] }));
  for (const [name, size] of [...sizes].sort(([, a], [, b]) => b - a)) {
    const [least] = shares.sort((a, b) => a.size - b.size);
    least.size += size;
    least.names.push(name);
  }
  return shares.map(({ names }) => names).filter(({ length }) => length > 0);
}

export async function cabinets({ folder, scratch }) {
  heading('Cabinets');
  const { installer, files } = writeInstaller(folder, scratch);
  const header = join(installer, 'DATA1.HDR');
  const [ours, theirs] = ['extracted', 'unshielded'].map((name) => join(scratch, name));
  const afresh = (output, timer) => () => {
    rmSync(output, { recursive: true, force: true });
    return timer();
  };
  const unshield = (names) => programTime('unshield', ['-R', '-d', theirs, 'x', header, ...names]);
  const [own, shared, alone] = await timesInTurns([
    afresh(ours, () => commandTime(['extract', header, '--installed', '-o', ours])),
    afresh(theirs, async () => Math.max(...(await Promise.all(sharesOf(files).map(unshield))))),
    afresh(theirs, () => unshield([])),
  ]);
  const copies = [join(ours, 'Mashed'), ...(median(alone) ? [join(theirs, 'Files')] : [])];
  const isExact = ({ path, bytes }) => copies.every((copy) => readFileSync(join(copy, path)).equals(bytes));
  print('extract --installed', withSpread(own), ...beside('unshield on each core', shared, own));
  if (median(alone)) print('', ...beside('one unshield', alone, own));
  print('files that come out exactly', `${files.filter(isExact).length} of ${files.length}`);
}
