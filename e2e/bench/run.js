// npm run bench -- [folder] [--only part,part]
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { preview } from 'vite';
import { cabinets } from './cabinets.js';
import { comparing } from './comparing.js';
import { crowds } from './crowds.js';
import { discs } from './discs.js';
import { encoding } from './encoding.js';
import { exporting } from './exports.js';
import { listFolder, writeSample } from './folder.js';
import { gallery } from './gallery.js';
import { hugePicture } from './huge-picture.js';
import { importing } from './importing.js';
import { inspecting } from './inspecting.js';
import { installing } from './installing.js';
import { models } from './models.js';
import { movies } from './movies.js';
import { opening } from './opening.js';
import { panels } from './panels.js';
import { photos } from './photos.js';
import { pictures } from './pictures.js';
import { quantising } from './quantise.js';
import { saving } from './saving.js';
import { scanning } from './scanning.js';
import { sound } from './sound.js';
import { tracks } from './tracks.js';

const PARTS = {
  opening,
  panels,
  pictures,
  huge: hugePicture,
  quantising,
  gallery,
  models,
  tracks,
  sound,
  encoding,
  movies,
  inspecting,
  scanning,
  crowds,
  exporting,
  saving,
  photos,
  cabinets,
  discs,
  installing,
  importing,
  comparing,
};

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } });
const names = values.only?.split(',') ?? Object.keys(PARTS);
if (names.some((name) => !PARTS[name])) throw new Error(`--only takes some of: ${Object.keys(PARTS).join(', ')}`);

const scratch = mkdtempSync(join(tmpdir(), 'mashed-bench-'));
const server = await preview({ logLevel: 'silent', preview: { port: 4180 } });
try {
  const folder = positionals[0] ? resolve(process.env.INIT_CWD ?? '', positionals[0]) : writeSample(scratch);
  console.log(`${positionals[0] ?? 'The built-in sample'}, on ${cpus().length} cores of ${cpus()[0].model}`);
  const run = { folder, scratch, files: await listFolder(folder), url: server.resolvedUrls.local[0] };
  for (const name of names) await PARTS[name](run);
} finally {
  await server.close();
  rmSync(scratch, { recursive: true, force: true });
}
