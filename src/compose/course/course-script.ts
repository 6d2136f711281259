import type { FileRef } from '../../assets/address';
import { type Asset, type AssetOf, assetOf } from '../../assets/asset';
import { knownTrack } from '../../assets/known-names';
import type { Matrix, Model } from '../../assets/model';
import { baseName, folderOf } from '../../assets/names';
import { describeProblem, type Problem } from '../../assets/problem';
import type { Call } from '../../assets/script';
import type { Loader } from '../loader';

export const COURSE_SCRIPT = /(^|\/)course\.lua$/i;
const FILE_NAME = /\.[a-z]{3}$/i;

export const isCourse = ({ name }: FileRef, calls: Call[]): boolean =>
  COURSE_SCRIPT.test(name) || calls.some((call) => call.name === 'World_Bsp_Filename');

/** A script's calls, with the files that they name. */
export class CourseScript {
  readonly warnings: Problem[] = [];
  private files = new Map<string, FileRef | undefined>();

  private constructor(
    readonly file: FileRef,
    readonly calls: Call[],
    readonly loader: Loader,
  ) {}

  static async open(file: FileRef, loader: Loader): Promise<CourseScript> {
    const script = new CourseScript(file, (await loader.asset(file, 'script'))?.calls ?? [], loader);
    const names = [
      ...new Set(script.calls.flatMap(({ values }) => values.filter((value) => typeof value === 'string'))),
    ];
    const found = await loader.lookup.find(file.path, names);
    script.files = new Map(names.map((name, index) => [name, found[index]]));
    for (const { name, values, line } of script.calls) {
      const lacking = values.filter(
        (value) =>
          /_Filename$|^RWP_Object$/.test(name) && FILE_NAME.test(String(value)) && !script.files.get(String(value)),
      );
      for (const value of lacking)
        script.warnings.push({ kind: 'missing', line, message: `${value} is not in ${script.container}.` });
    }
    return script;
  }

  /** Another script of the same track. */
  async beside(name: string): Promise<CourseScript | undefined> {
    const [file] = await this.loader.lookup.find(this.file.path, [name]);
    return file && CourseScript.open(file, this.loader);
  }

  get container(): string {
    return baseName(folderOf(this.file.path)) || 'the library';
  }

  get id(): number | undefined {
    const stated = this.last('Course_Id');
    return stated ? Number(stated.values[0]) : knownTrack(this.container)?.id;
  }

  all(...names: string[]): Call[] {
    return this.calls.filter(({ name }) => names.includes(name));
  }

  last(name: string): Call | undefined {
    return this.all(name).at(-1);
  }

  /** By their first value. A later call to the same slot replaces an earlier one. */
  slots(name: string): Map<number, Call> {
    return new Map(this.all(name).map((call) => [Number(call.values[0]) || 0, call]));
  }

  /** The file that a call names, in its last value unless told otherwise. */
  fileOf(call: Call | undefined, index = -1): FileRef | undefined {
    return this.files.get(String(call?.values.at(index)));
  }

  async assetOf<Kind extends Asset['kind']>(
    call: Call | undefined,
    kind: Kind,
    file = this.fileOf(call),
  ): Promise<AssetOf<Kind> | undefined> {
    if (!file) return undefined;
    const contents = await this.loader.read(file);
    const asset = assetOf(contents, kind);
    const cause =
      contents.failure ??
      (asset
        ? contents.warnings.at(0)
        : { kind: 'damaged', message: 'it is not the kind of file that this call takes.' });
    if (cause)
      this.warnings.push({ kind: cause.kind, line: call?.line, message: `${file.name} – ${describeProblem(cause)}` });
    return asset;
  }

  async modelOf(call: Call | undefined, file = this.fileOf(call)): Promise<Model | undefined> {
    return (await this.assetOf(call, 'scene', file))?.placements.at(0)?.model;
  }

  async matricesOf(call: Call | undefined): Promise<Matrix[]> {
    return (
      (await this.assetOf(call, 'scene'))?.guides.flatMap((guide) =>
        guide.kind === 'matrices' ? guide.matrices : [],
      ) ?? []
    );
  }

  /** Each pairing of a clump's slot with an MTS's. */
  get pairs(): { clump: number; mts: number }[] {
    return this.all('Clump_Mts_Pair', 'ExpObj_Clump_Mts_Pair').map(({ values: [clump, mts] }) => ({
      clump: Number(clump),
      mts: Number(mts),
    }));
  }
}
