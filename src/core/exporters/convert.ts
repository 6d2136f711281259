import type { Bytes, FileRef } from '../assets/address';
import { type Asset, problemsOf } from '../assets/asset';
import { type Problem, toProblem } from '../assets/problem';
import type { Scene } from '../assets/scene';
import { atChosenRate, type Clip } from '../assets/sounds';
import { compose } from '../compose/compose';
import type { Loader } from '../compose/loader';
import { isLostClip, missingTextureProblems } from './losses';
import { encodeObj } from './obj';
import { encodePng } from './png';
import { encodeCsv, encodeJson } from './tables';
import { encodeWav } from './wav';

/** A file made from a source: beside it, with `name` added to the source's, or inside a folder of the source's name. */
export interface Output {
  place: 'beside' | 'inside';
  /** Added to that folder's name, where the source itself is exported too. */
  folderSuffix?: string;
  name: string;
  bytes: Bytes;
}

export interface Conversion {
  outputs: Output[];
  /** The source goes into the export as it is. */
  isCopied: boolean;
  problems: Problem[];
}

export type ModelFormat = 'GLB' | 'OBJ';

export interface ConvertOptions {
  models: ModelFormat;
  /** Samples a second, for sound that stores no rate of its own. */
  guessedRate?: number;
}

const beside = (name: string, bytes: Bytes): Output => ({ place: 'beside', name, bytes });
const inside = (name: string, bytes: Bytes): Output => ({ place: 'inside', name, bytes });

export const clipToWav = async (file: FileRef, clip: Clip, loader: Loader): Promise<Bytes> =>
  encodeWav(await loader.source(file), clip);

export const sceneToGlb = async (scene: Scene, keepsHidden: boolean): Promise<Bytes> =>
  (await import('./glb')).encodeGlb(scene, keepsHidden);

async function* outputsOf(
  asset: Asset,
  file: FileRef,
  loader: Loader,
  { models, guessedRate }: ConvertOptions,
  problems: Problem[],
): AsyncGenerator<Output> {
  switch (asset.kind) {
    case 'scene':
      if (asset.placements.length === 0) break;
      problems.push(...missingTextureProblems(asset, models));
      if (models === 'GLB') yield beside('.glb', await sceneToGlb(asset, true));
      else
        yield* encodeObj(asset, file.name).map(({ name, bytes }) => ({
          ...inside(name, bytes),
          folderSuffix: asset.environment && '.obj',
        }));
      break;
    case 'pictures':
      for (const { name, levels } of asset.pictures) {
        yield asset.isDictionary ? inside(`${name}.png`, encodePng(levels[0])) : beside('.png', encodePng(levels[0]));
      }
      break;
    case 'sounds':
      for (const [index, clip] of asset.clips.entries()) {
        if (isLostClip(clip, problems)) continue;
        const wav = await clipToWav(file, atChosenRate(clip, guessedRate), loader);
        yield asset.isBank ? inside(`${String(index).padStart(3, '0')}_${clip.name}.wav`, wav) : beside('.wav', wav);
      }
      break;
    case 'movie':
      yield beside(
        asset.name ? `.${asset.name}.webm` : '.webm',
        await (await import('./webm')).encodeWebm(await loader.source(file), asset, problems),
      );
      break;
    case 'tables':
      yield beside('.json', encodeJson(asset.tables));
      for (const table of asset.tables)
        yield beside(asset.tables.length > 1 ? `.${table.name}.csv` : '.csv', encodeCsv(table));
      break;
    default:
  }
}

/** Whatever has no conversion, or fails its conversion, is copied. */
export async function convert(file: FileRef, loader: Loader, options: ConvertOptions): Promise<Conversion> {
  const outputs: Output[] = [];
  const problems: Problem[] = [];
  let isText = false;
  try {
    const contents = await compose(file, loader, 'far');
    const { format, assets } = contents;
    problems.push(...problemsOf(contents));
    if (loader.formats.byId(format?.id)?.isExportedAsItIs) return { outputs, isCopied: true, problems };
    isText = assets.some(({ kind }) => kind === 'text');
    for (const asset of assets)
      for await (const output of outputsOf(asset, file, loader, options, problems)) outputs.push(output);
  } catch (error) {
    problems.push(toProblem(error));
  }
  return { outputs, isCopied: isText || outputs.length === 0, problems };
}
