import type { FileRef } from '../../../core/assets/address';
import { type Asset, type AssetOf, assetOf } from '../../../core/assets/asset';
import { groupBy } from '../../../core/assets/group-by';
import type { Matrix, Model } from '../../../core/assets/model';
import { baseName, escapePattern, folderOf } from '../../../core/assets/names';
import { describeProblem, type Problem } from '../../../core/assets/problem';
import type { Loader } from '../../../core/compose/loader';
import type { Edition } from '../assets/edition';
import { editionAt } from '../assets/edition';
import { knownTrack } from '../assets/known-names';
import { MATRIX_LIMITS, MOST_MATRICES } from '../assets/matrix-limits';
import { type Call, filesNamedBy } from '../assets/script';
import { hasSlot, slotOf } from './slots';

export const COURSE_SCRIPT = /(^|\/)course\.lua$/i;

export const isCourseScript = ({ name }: FileRef, calls: Call[]): boolean =>
  COURSE_SCRIPT.test(name) || calls.some((call) => call.name === 'World_Bsp_Filename');

const ONLY_IN_FULLY_LOADED = ['ClumpFade', 'ExpObj_Clump_Mts_Pair'];

const CONVERTED: Problem = {
  kind: 'missing',
  code: 'converted export',
  message:
    'this script is part of a Converted export, which holds its track as a GLB or OBJ instead of the game’s files.',
};

/** A Converted export puts the whole track beside its script. Unlike an extracted archive, it has no BSP. */
async function isInConvertedExport({ path }: FileRef, loader: Loader): Promise<boolean> {
  const beside = (pattern: string): Promise<FileRef[]> =>
    loader.lookup.search(path, new RegExp(pattern, 'i'), { isLocal: true, most: 1 });
  const [tracks, worlds] = await Promise.all([beside(`^${escapePattern(path)}\\.(glb$|obj/)`), beside('\\.bsp$')]);
  return tracks.length > 0 && worlds.length === 0;
}

/** A course script's calls, with the files that they name. It collects a warning for each file that cannot be used. */
export class CourseScript {
  readonly warnings: Problem[] = [];
  private readonly callsByName: Map<string, Call[]>;
  private readonly reported = new Set<string>();
  private readonly callsWithUnreadableFiles = new Set<Call | undefined>();

  private constructor(
    readonly file: FileRef,
    readonly calls: Call[],
    readonly loader: Loader,
    private readonly files: Map<string, FileRef | undefined>,
    private readonly installedEdition: Edition | undefined,
    private readonly isConverted: boolean,
  ) {
    this.callsByName = groupBy(calls, ({ name }) => name);
    for (const call of calls) {
      for (const name of filesNamedBy(call).filter((named) => !files.get(named)))
        this.warn({ kind: 'missing', line: call.line, message: `${name} is not in ${this.container}.` });
    }
  }

  static async open(file: FileRef, loader: Loader): Promise<CourseScript> {
    const calls = (await loader.asset(file, 'script'))?.calls ?? [];
    const names = [...new Set(calls.flatMap(filesNamedBy))];
    const [found, edition, isConverted] = await Promise.all([
      loader.lookup.find(file.path, names),
      editionAt(file.path, loader.lookup),
      isInConvertedExport(file, loader),
    ]);
    return new CourseScript(
      file,
      calls,
      loader,
      new Map(names.map((name, index) => [name, found[index]])),
      edition,
      isConverted,
    );
  }

  /** Adds a warning once, however many times the file that it concerns is used. */
  warn(found: Problem): void {
    const problem = this.isConverted && found.kind === 'missing' ? CONVERTED : found;
    const text = describeProblem(problem);
    if (!this.reported.has(text)) this.warnings.push(problem);
    this.reported.add(text);
  }

  /** Opens another script of the same track, such as LAPDATA.LUA. */
  async beside(name: string): Promise<CourseScript | undefined> {
    const [file] = await this.loader.lookup.find(this.file.path, [name]);
    return file && CourseScript.open(file, this.loader);
  }

  /** The name of the archive or folder that holds the script. */
  get container(): string {
    return baseName(folderOf(this.file.path)) || 'the library';
  }

  /** The edition of the game folder around the script. Without one, calls that only Fully Loaded has can tell. */
  get edition(): Edition | undefined {
    const hasOwnCalls = ONLY_IN_FULLY_LOADED.some((name) => this.callsByName.has(name));
    return this.installedEdition ?? (hasOwnCalls ? 'Fully Loaded' : undefined);
  }

  /** The course id. The game takes it from the archive's name, so `Course_Id` counts only if that name is unknown. */
  get id(): number | undefined {
    const stated = this.last('Course_Id');
    return knownTrack(this.container)?.id ?? (stated && Number(stated.values[0]));
  }

  /** The calls of each of these functions in turn, in the script's order. */
  all(...names: string[]): Call[] {
    return names.flatMap((name) => this.callsByName.get(name) ?? []);
  }

  last(name: string): Call | undefined {
    return this.callsByName.get(name)?.at(-1);
  }

  /**
   * A function's calls by slot. As in the game, a later call replaces an earlier one. Slots past the limit are
   * dropped.
   */
  slots(name: string): Map<number, Call> {
    return new Map(this.all(name).flatMap((call) => (hasSlot(call, this.edition) ? [[slotOf(call), call]] : [])));
  }

  /** The last file that a call names, unless `index` picks another. */
  fileOf(call: Call | undefined, index = -1): FileRef | undefined {
    return call && this.files.get(filesNamedBy(call).at(index) ?? '');
  }

  /** Reads a file that `call` names. Anything wrong with the file becomes a warning on the line of the call. */
  async assetOf<Kind extends Asset['kind']>(
    call: Call | undefined,
    kind: Kind,
    file = this.fileOf(call),
  ): Promise<AssetOf<Kind> | undefined> {
    if (!file) return undefined;
    const contents = await this.loader.read(file);
    const asset = assetOf(contents, kind);
    const cause: Problem | undefined =
      contents.failure ??
      (asset
        ? contents.warnings.at(0)
        : { kind: 'damaged', message: 'it is not the kind of file that this call takes.' });
    if (cause) {
      const message = `${file.name} – ${describeProblem(cause)}`;
      this.warn({ kind: cause.kind, code: cause.code, line: call?.line, message });
    }
    if (!asset) this.callsWithUnreadableFiles.add(call);
    return asset;
  }

  /** Whether `assetOf` has been asked for a file of this call, and could not give it. */
  hasUnreadableFile(call: Call): boolean {
    return this.callsWithUnreadableFiles.has(call);
  }

  async modelOf(call: Call | undefined, file = this.fileOf(call)): Promise<Model | undefined> {
    return (await this.assetOf(call, 'scene', file))?.placements.at(0)?.model;
  }

  async matricesOf(call: Call | undefined): Promise<Matrix[]> {
    const guides = (await this.assetOf(call, 'scene'))?.guides ?? [];
    const matrices = guides.flatMap((guide) => (guide.kind === 'matrices' ? guide.matrices : []));
    const { edition } = this;
    // A list that is too long for both editions already has a warning from its reader.
    if (edition && matrices.length > MATRIX_LIMITS[edition] && matrices.length <= MOST_MATRICES)
      this.warn({
        kind: 'limit',
        line: call?.line,
        message: `${edition} has room for ${MATRIX_LIMITS[edition]} matrices in a list, and ${this.fileOf(call)?.name} has ${matrices.length}.`,
      });
    return matrices;
  }
}
