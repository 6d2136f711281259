import type { FileRef } from '../../core/assets/address';
import { assetOf, type Contents } from '../../core/assets/asset';
import type { Game } from '../../core/compose/game';
import type { Loader } from '../../core/compose/loader';
import { CAR_TEXTURES, isCar } from './assets/car';
import { editionAt } from './assets/edition';
import { archiveNameWarning, pizFaults } from './assets/edits';
import './assets/kinds';
import { dressCar } from './cars/dress-car';
import { complete } from './complete';
import { isGamePath, misnamedProblem } from './formats/misnamed';
import { piz } from './formats/piz';
import { MASHED_FORMATS } from './formats/registry';
import { MASHED_LAYOUT } from './install/installation';

async function limitsExceeded(contents: Contents, file: FileRef, { lookup }: Loader): Promise<string[]> {
  if (contents.format?.id !== piz.id) return [];
  const names = assetOf(contents, 'archive')?.members.map(({ name }) => name) ?? [];
  const edition = (await editionAt(file.path, lookup)) ?? 'Fully Loaded';
  return [...pizFaults(names, edition), archiveNameWarning(file.name)].filter((fault) => fault !== undefined);
}

/** Mashed: Drive to Survive and Mashed: Fully Loaded. */
export const mashed: Game = {
  ...MASHED_LAYOUT,
  formats: MASHED_FORMATS,
  textures: {
    shared: /(^|\/)common\/.*\.txd$/i,
    foreign: /\/(ps2|xbox|gamecube)\/[^/]*$/i,
    supplied: Object.values(CAR_TEXTURES),
  },
  interpret(contents) {
    for (const { model } of assetOf(contents, 'scene')?.placements ?? []) if (isCar(model)) dressCar(model);
  },
  complete,
  misnamedProblem: (formats, { name, path }, contents) => misnamedProblem(formats, name, contents, isGamePath(path)),
  limitsExceeded,
};
