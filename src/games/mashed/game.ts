import type { FileRef } from '../../core/assets/address';
import { assetOf, type Contents } from '../../core/assets/asset';
import { baseName, sameName } from '../../core/assets/names';
import { compose } from '../../core/compose/compose';
import type { Game } from '../../core/compose/game';
import type { Loader } from '../../core/compose/loader';
import { CAR_TEXTURES, isCar } from './assets/car';
import { editionAt, isEdition } from './assets/edition';
import { archiveNameWarning, MANIFEST_NAME, pizFaults, storedName } from './assets/edits';
import { planPack, readManifest } from './editing/pack-folder';
import { EDITORS } from './editors';
import { writePiz } from './formats/piz';
import './assets/kinds';
import { carFault, carPartRules } from './cars/car-rules';
import { dressCar } from './cars/dress-car';
import { complete } from './complete';
import { scriptFault } from './formats/lua-safety';
import { isGamePath, misnamedProblem } from './formats/misnamed';
import { piz } from './formats/piz';
import { MASHED_FORMATS } from './formats/registry';
import { MASHED_LAYOUT } from './install/installation';
import { summariseFunctions } from './scripts/function-table';
import { tracksPlacing } from './track/links';

async function limitsExceeded(contents: Contents, file: FileRef, { lookup }: Loader): Promise<string[]> {
  if (contents.format?.id !== piz.id) return [];
  const names = assetOf(contents, 'archive')?.members.map(({ name }) => name) ?? [];
  const edition = (await editionAt(file.path, lookup)) ?? 'Fully Loaded';
  return [...pizFaults(names, edition), archiveNameWarning(file.name)].filter((fault) => fault !== undefined);
}

/** A track draws the first atomic of a model that it repeats, once for each matrix. */
async function drawsOnlyFirstPart(model: FileRef, loader: Loader): Promise<boolean> {
  for (const path of await tracksPlacing(model, loader)) {
    const [script] = await loader.lookup.find(path, [baseName(path)]);
    const track = script && assetOf(await compose(script, loader, 'near'), 'scene');
    if (track?.placements.some((placement) => placement.path === model.path && placement.instances)) return true;
  }
  return false;
}

/** Mashed: Drive to Survive and Mashed: Fully Loaded. */
export const mashed: Game = {
  ...MASHED_LAYOUT,
  formats: MASHED_FORMATS,
  textures: {
    shared: /(^|\/)common\/.*\.txd$/i,
    supplied: Object.values(CAR_TEXTURES),
  },
  interpret(contents) {
    for (const { model } of assetOf(contents, 'scene')?.placements ?? []) if (isCar(model)) dressCar(model);
  },
  complete,
  summarise: summariseFunctions,
  misnamedProblem: (formats, { name, path }, contents) =>
    misnamedProblem(formats, name, contents, path === undefined || isGamePath(path)),
  limitsExceeded,
  editors: EDITORS,
  modelRules: (model) => (isCar(model) ? carPartRules : undefined),
  modelFault: carFault,
  drawsOnlyFirstPart,
  waveRate: 22_050,
  scriptFault,
  storedName,
  // Where nothing tells the edition, the stricter limit holds.
  archiveFaults: (names, kept, edition) => pizFaults(names, isEdition(edition) ? edition : 'Drive to Survive', kept),
  async packFolder(name, files, loader) {
    const manifest = files.find(({ path }) => sameName(path, MANIFEST_NAME));
    const byPath = new Map(files.filter((file) => file !== manifest).map(({ path, file }) => [path, file]));
    const plan = planPack(name, [...byPath.keys()], manifest && readManifest(await loader.bytes(manifest.file)));
    const entries = [];
    for (const entry of plan.entries) {
      const file = byPath.get(entry.path);
      if (file) entries.push({ ...entry, bytes: await loader.bytes(file) });
    }
    return { name: plan.name, bytes: writePiz(entries, plan.header) };
  },
};
