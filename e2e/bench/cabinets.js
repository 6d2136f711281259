// Extracting InstallShield cabinets, beside `unshield`.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeCabinets } from '../../src/core/formats/installshield/testing.js';
import { heading, inTurns, ms, print, times } from './measure.js';

function timed(program, values, output) {
  rmSync(output, { recursive: true, force: true });
  const start = performance.now();
  execFileSync(program, values, { stdio: 'ignore' });
  return performance.now() - start;
}

export async function cabinets({ folder, scratch }) {
  heading('Cabinets');
  if (spawnSync('unshield', ['-V']).error) return print('unshield is not installed');
  const files = readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path, index) => ({
      path: path.replaceAll('\\', '/'),
      bytes: readFileSync(join(folder, path)),
      isStored: /\.mpg$/i.test(path),
      isScrambled: index % 20 === 1,
    }));
  const volumeSize = Math.ceil(files.reduce((sum, { bytes }) => sum + bytes.length, 0) / 8);
  const [disc, ours, theirs] = ['cabinets', 'extracted', 'unshielded'].map((name) => join(scratch, name));
  mkdirSync(disc);
  for (const [name, bytes] of Object.entries(writeCabinets(files, { volumeSize })))
    writeFileSync(join(disc, name), bytes);

  const header = join(disc, 'DATA1.HDR');
  const [own, peer] = await inTurns([
    () => timed(process.execPath, ['dist/node/command.js', 'extract', header, '--installed', '-o', ours], ours),
    () => timed('unshield', ['-R', '-d', theirs, 'x', header], theirs),
  ]);
  const isSame = ({ path, bytes }) =>
    [join(ours, 'Mashed', path), join(theirs, 'Files', path)].every((copy) => readFileSync(copy).equals(bytes));
  print('extract --installed, and unshield', ms(own), ms(peer), times(peer / own));
  print('files that both give exactly', `${files.filter(isSame).length} of ${files.length}`);
}
