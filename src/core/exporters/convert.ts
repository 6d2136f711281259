import type { Bytes, FileRef } from '../assets/address';
import type { FileKind } from '../assets/archive';
import { type Asset, type Contents, problemsOf } from '../assets/asset';
import type { Movie } from '../assets/movie';
import { toProblem } from '../assets/problem';
import type { Scene } from '../assets/scene';
import { atChosenRate, type Clip, numberedName } from '../assets/sounds';
import { compose, withNameChecked } from '../compose/compose';
import type { Loader } from '../compose/loader';
import type { Allocate, Arena } from '../formats/binary/arena';
import type { Category } from './categories';
import type { ExportProblem, FileContent } from './export-plan';
import { guessedRateProblems, isLostClip, missingTextureProblems } from './losses';
import { encodeObj } from './obj';
import { pngOf } from './png';
import { encodeWav } from './wav';

export type ModelFormat = 'GLB' | 'OBJ';

export interface ConvertOptions {
  models: ModelFormat;
  /** WebM, the default, needs a browser's encoders. AVI is for Node, which has none. */
  movies?: 'WebM' | 'AVI';
  /** Leaves out everything that is not of these categories, including the files that would only be copied. */
  only?: Category[];
  /** Samples a second, for sound that stores no rate of its own. */
  guessedRate?: number;
}

/** Where a converted file goes, in relation to the file that it was made from. */
export interface Placing {
  /** `beside` the source, with `name` added to the source's own, or `inside` a folder that is named after the source. */
  place: 'beside' | 'inside';
  /** Added to that folder's name where the source is exported too, and so needs the name itself. */
  folderSuffix?: string;
  name: string;
}

/** What came of converting one file. */
export interface Conversion<Content extends FileContent = FileContent> {
  outputs: (Placing & Content)[];
  /** Whether the source goes into the export as it is. */
  isCopied: boolean;
  problems: ExportProblem[];
}

type Output = Placing & { bytes: Bytes };

/** The category of each kind of asset, and of each kind of file, for a file that is too damaged to give any asset. */
const CATEGORY_OF: Partial<Record<Asset['kind'] | FileKind, Category>> = {
  pictures: 'pictures',
  picture: 'pictures',
  sounds: 'sounds',
  sound: 'sounds',
  scene: 'models',
  model: 'models',
  tables: 'tables',
  table: 'tables',
  movie: 'movies',
};

const beside = (name: string, bytes: Bytes): Output => ({ place: 'beside', name, bytes });
const inside = (name: string, bytes: Bytes): Output => ({ place: 'inside', name, bytes });

/** A file of paths or matrices gives a scene too, but has no model to export. */
const isEmptyScene = (asset: Asset): boolean => asset.kind === 'scene' && asset.placements.length === 0;

export const clipToWav = async (file: FileRef, clip: Clip, loader: Loader, allocate?: Allocate): Promise<Bytes> =>
  encodeWav(await loader.clipSource(file, clip), clip, allocate);

export const sceneToGlb = async (scene: Scene, keepsHidden: boolean): Promise<Bytes> =>
  (await import('./glb')).encodeGlb(scene, keepsHidden);

/** Converts one file. The larger encoders are loaded only when a file needs them. */
class FileConverter {
  readonly problems: ExportProblem[] = [];
  /** Whether anything in the file is of a category that was asked for. */
  isWanted: boolean;
  /** Whether the file is of use as it is, whatever is made from it. */
  isUsableAsIs = false;

  constructor(
    private readonly file: FileRef,
    private readonly loader: Loader,
    private readonly options: ConvertOptions,
    private readonly arena?: Arena,
  ) {
    this.isWanted = !options.only;
  }

  /** It never throws: a failure ends the outputs, and is added to `problems`. */
  async *outputs(): AsyncGenerator<Output> {
    try {
      const contents = await this.read();
      const { formats } = this.loader;
      const format = formats.byId(contents.format?.id);
      const assets = contents.assets.filter((asset) => this.wants(asset.kind) && !isEmptyScene(asset));
      const fileKinds = [format?.kind ?? 'unknown', formats.kindByName(this.file.name)];
      this.isWanted ||= assets.length > 0 || fileKinds.some((kind) => this.wants(kind));
      if (!this.isWanted) return;
      this.problems.push(...problemsOf(contents));
      if (format?.isExportedAsItIs) return;
      this.isUsableAsIs = assets.some(({ kind }) => kind === 'text');
      for (const asset of assets) yield* this.outputsOf(asset);
    } catch (error) {
      this.problems.push(toProblem(error));
    }
  }

  private wants(kind: Asset['kind'] | FileKind): boolean {
    return this.options.only?.some((category) => category === CATEGORY_OF[kind]) ?? true;
  }

  /** Reads no more than the wanted categories need. Of all that is exported, only a model needs other files. */
  private async read(): Promise<Contents> {
    const { file, loader } = this;
    if (this.wants('scene')) return compose(file, loader, 'far');
    // Pictures and tables may lie in a file of any kind, but sound and movies only in files of their own.
    const readsAll = this.wants('pictures') || this.wants('tables');
    const contents = await loader.readOnce(file, {
      only: ({ kind }) => readsAll || kind === 'sound' || kind === 'movie',
    });
    return withNameChecked(contents, file, loader);
  }

  private async *outputsOf(asset: Asset): AsyncGenerator<Output> {
    switch (asset.kind) {
      case 'scene':
        yield* await this.modelFiles(asset);
        break;
      case 'pictures':
        for (const picture of asset.pictures) {
          const png = pngOf(picture);
          yield asset.isDictionary ? inside(`${picture.name}.png`, png) : beside('.png', png);
        }
        break;
      case 'sounds':
        this.problems.push(
          ...guessedRateProblems(asset, this.options.guessedRate).map((problem) => ({ ...problem, isNote: true })),
        );
        for (const [index, clip] of asset.clips.entries()) {
          if (isLostClip(clip, this.problems)) continue;
          this.arena?.reset();
          const wav = await clipToWav(
            this.file,
            atChosenRate(clip, this.options.guessedRate),
            this.loader,
            this.arena?.allocate,
          );
          yield asset.isBank ? inside(`${numberedName(clip, index)}.wav`, wav) : beside('.wav', wav);
        }
        break;
      case 'movie':
        yield await this.movieFile(asset);
        break;
      case 'tables': {
        const { encodeCsv, encodeJson } = await import('./tables');
        yield beside('.json', encodeJson(asset.tables));
        for (const table of asset.tables)
          yield beside(asset.tables.length > 1 ? `.${table.name}.csv` : '.csv', encodeCsv(table));
        break;
      }
      default:
    }
  }

  private async modelFiles(scene: Scene): Promise<Output[]> {
    const { models } = this.options;
    this.problems.push(...missingTextureProblems(scene, models).map((problem) => ({ ...problem, isNote: true })));
    if (models === 'GLB') return [beside('.glb', await sceneToGlb(scene, true))];
    // A whole place comes from a script, which is exported too.
    const folderSuffix = scene.environment && '.obj';
    return encodeObj(scene, this.file.name).map(({ name, bytes }) => ({ ...inside(name, bytes), folderSuffix }));
  }

  private async movieFile(movie: Movie): Promise<Output> {
    const source = await this.loader.source(this.file);
    const stem = movie.name ? `.${movie.name}` : '';
    return this.options.movies === 'AVI'
      ? beside(`${stem}.avi`, await (await import('./avi')).encodeAvi(source, movie, this.problems))
      : beside(`${stem}.webm`, await (await import('./webm')).encodeWebm(source, movie, this.problems));
  }
}

/**
 * Converts a file, and hands each output to `store` as soon as it is made, so that they need not all be in memory.
 * `store` must write or copy the bytes at once: a PNG is shared with the models that use it, and a WAV is made in `arena`.
 * A file that has no conversion, or whose conversion fails, is copied. Only a failure of `store` throws.
 */
export async function convert<Content extends FileContent>(
  file: FileRef,
  loader: Loader,
  options: ConvertOptions,
  store: (bytes: Bytes) => Content,
  arena?: Arena,
): Promise<Conversion<Content>> {
  const converter = new FileConverter(file, loader, options, arena);
  const outputs: (Placing & Content)[] = [];
  for await (const { bytes, ...placing } of converter.outputs()) outputs.push({ ...placing, ...store(bytes) });
  const { isWanted, isUsableAsIs, problems } = converter;
  return { outputs, isCopied: isWanted && (isUsableAsIs || outputs.length === 0), problems };
}
