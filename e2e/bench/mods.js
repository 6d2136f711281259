// Mods made for the benchmark's game, and a copy of it into which they can be installed.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { zipSync } from 'fflate';
import { assetOf } from '../../src/core/assets/asset.ts';
import { encodePng } from '../../src/core/exporters/png.ts';
import { INSTALL_FOLDER } from '../../src/core/library/game-layout.ts';
import { RECORD_PATH } from '../../src/core/mods/install-record.ts';
import { named } from './folder.js';
import { commandTime } from './programs.js';

export function copyOfGame({ folder, scratch }, name = basename(folder)) {
  const copy = join(mkdtempSync(join(scratch, 'game-')), name);
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/** `files` are by their paths in the page, with the suffixes that an export gives them. */
export function writeMod({ scratch }, files) {
  const path = join(mkdtempSync(join(scratch, 'mod-')), 'Bench.zip');
  const placed = Object.entries(files).map(([name, bytes]) => [name.replace(/^[^/]*\/|\.piz(?=\/)/gi, ''), bytes]);
  writeFileSync(path, zipSync({ 'mod.json': Buffer.from('{}'), ...Object.fromEntries(placed) }, { level: 0 }));
  return path;
}

/** The textures in the game's archives that a mod can change, taking one from each dictionary in turn. */
export async function texturesOf({ files }) {
  const found = [];
  for (const { path, read } of named(files, /^[^/]*\/TOASTART\/.*\.piz\/.*\.txd$/i))
    for (const [turn, { name, levels, platform }] of (assetOf(await read(), 'pictures')?.pictures ?? []).entries())
      if (platform === 'PC' && /^\w+$/.test(name)) found.push({ turn, path: `${path}/${name}.png`, ...levels[0] });
  return found.sort((a, b) => a.turn - b.turn);
}

/** A mod that repaints these textures in thousands of colours. Each `seed` gives others, so that no cache helps. */
export function repainting(run, textures, seed) {
  const pngOf = ({ width, height }, index) => {
    const data = new Uint8Array(width * height * 4);
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++) data.set([x + seed * 9, y + index, (x + y) >> 1, 255], (y * width + x) * 4);
    return encodePng({ encoding: 'rgba', width, height, data });
  };
  return writeMod(run, Object.fromEntries(textures.map((texture, index) => [texture.path, pngOf(texture, index)])));
}

/** How long the command takes to install `mod`. The files are then copied back, which is quicker than removing it. */
export async function installTime({ folder }, game, mod) {
  const time = await commandTime(['mod', 'install', game, mod]);
  const { files } = JSON.parse(readFileSync(join(game, RECORD_PATH), 'utf8'));
  // They are flushed now, or the next install would wait for the disk to take them.
  for (const { path } of files) writeFileSync(join(game, path), readFileSync(join(folder, path)), { flush: true });
  rmSync(join(game, INSTALL_FOLDER), { recursive: true });
  return time;
}
