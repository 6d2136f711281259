import { mkdirSync, openAsBlob, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { blobFiles, blobSource } from '../../src/core/formats/binary/source.ts';
import { openAddress } from '../../src/core/formats/open-address.ts';
import { buildSample } from '../../src/games/mashed/sample/sample.ts';
import { readSource } from '../../src/testing/formats.js';

export function writeSample(parent) {
  for (const { path, bytes } of buildSample()) {
    mkdirSync(dirname(join(parent, path)), { recursive: true });
    writeFileSync(join(parent, path), bytes);
  }
  return join(parent, 'Sample');
}

/** Every file, archive members included, with the path that the page gives it. */
export async function listFolder(folder) {
  const files = [];
  const add = (path, source, isLoose) =>
    files.push({ path, source, isLoose, size: source.size, read: () => readSource(basename(path), source) });
  for (const found of readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())) {
    const place = join(found.parentPath, found.name);
    const [path, blob] = [relative(dirname(folder), place).replaceAll('\\', '/'), await openAsBlob(place)];
    add(path, blobSource(blob), true);
    if (!/\.piz$/i.test(path)) continue;
    for (const { name, steps } of (await files.at(-1).read()).assets[0]?.members ?? [])
      add(`${path}/${name}`, await openAddress({ origin: blob, steps }, blobFiles), false);
  }
  return files;
}

export const named = (files, pattern) => files.filter(({ path, size }) => size > 0 && pattern.test(path));

/** `count` of them, spread evenly from the smallest to the largest. */
export function spread(files, count) {
  const bySize = files.toSorted((a, b) => a.size - b.size);
  return [
    ...new Set(
      Array.from({ length: count }, (_, index) => bySize[Math.round((index * (bySize.length - 1)) / (count - 1))]),
    ),
  ].filter(Boolean);
}
