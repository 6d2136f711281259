import type { Bytes } from '../assets/address';
import { baseName, folderOf, joinPath, sameName } from '../assets/names';
import type { Hash } from './change';
import { asBytes, type Data } from './data';

/** A game's folder that can be written to. Paths start at its top, have forward slashes, and ignore letter case. */
export interface GameFolder {
  /** Undefined if there is no such file. */
  read(path: string): Promise<Bytes | undefined>;
  /** The file's hash, or null if there is none. It is for a folder that has a quicker way than to hash what it reads. */
  hash?(path: string): Promise<Hash | null>;
  /** Replaces the file whole or not at all, and makes the folders above it. Existing names keep their spelling. */
  write(path: string, data: Data): Promise<void>;
  /** Removes a file, or a folder if it is empty. It is no error if there is none. */
  remove(path: string): Promise<void>;
  /** The names in a folder. Undefined if there is no such folder. */
  list(path: string): Promise<string[] | undefined>;
}

export type ReadableFolder = Pick<GameFolder, 'read' | 'hash' | 'list'>;

/** The names in each folder of some paths. Folders and names are keyed in lower case, and a name keeps its first spelling. */
class NameIndex {
  private readonly folders = new Map<string, Map<string, string>>();

  add(path: string): void {
    const names = path.split('/');
    for (const [depth, name] of names.entries()) {
      const folder = names.slice(0, depth).join('/').toLowerCase();
      const known = this.folders.get(folder) ?? new Map<string, string>();
      if (!known.has(name.toLowerCase())) known.set(name.toLowerCase(), name);
      this.folders.set(folder, known);
    }
  }

  namesIn(folder: string): string[] {
    return [...(this.folders.get(folder.toLowerCase())?.values() ?? [])];
  }

  spelling(folder: string, name: string): string | undefined {
    return this.folders.get(folder.toLowerCase())?.get(name.toLowerCase());
  }
}

const distinctNames = (names: string[]): string[] | undefined =>
  names.length > 0 ? [...new Map(names.map((name) => [name.toLowerCase(), name])).values()] : undefined;

/** A folder of files that were opened for reading. */
export function openedFolder(files: { path: string; read(): Promise<Bytes> }[]): ReadableFolder {
  const byKey = new Map(files.map((file) => [file.path.toLowerCase(), file]));
  const index = new NameIndex();
  for (const { path } of files) index.add(path);
  return {
    read: async (path) => byKey.get(path.toLowerCase())?.read(),
    list: async (path) => distinctNames(index.namesIn(path)),
  };
}

/** Keeps what is written in memory, over a folder that is only read. An install into it becomes a ZIP to unpack by hand. */
export class OverlayFolder implements GameFolder {
  /** By path in lower case. A removed file has no bytes. */
  readonly changed = new Map<string, { path: string; bytes?: Bytes }>();
  /** What has been written, though it may have been removed since. */
  private written = new NameIndex();

  constructor(private beneath: ReadableFolder) {}

  /** Forgets what was written, and lies over `folder` from now on. */
  restartFrom(folder: ReadableFolder): void {
    this.beneath = folder;
    this.changed.clear();
    this.written = new NameIndex();
  }

  async read(path: string): Promise<Bytes | undefined> {
    const changed = this.changed.get(path.toLowerCase());
    return changed ? changed.bytes : this.beneath.read(path);
  }

  async write(path: string, data: Data): Promise<void> {
    const bytes = await asBytes(data);
    const spelled = await this.spelled(path);
    this.changed.set(path.toLowerCase(), { path: spelled, bytes });
    this.written.add(spelled);
  }

  async remove(path: string): Promise<void> {
    const isThere = this.holds(path) || (await this.nameBeneath(folderOf(path), baseName(path))) !== undefined;
    if (isThere && !(await this.list(path))) this.changed.set(path.toLowerCase(), { path: await this.spelled(path) });
  }

  async list(path: string): Promise<string[] | undefined> {
    const start = path && `${path.toLowerCase()}/`;
    const kept = ((await this.beneath.list(path)) ?? []).filter(
      (name) => !this.changed.has(start + name.toLowerCase()),
    );
    const written = this.written.namesIn(path).filter((name) => this.holds(joinPath(path, name)));
    return distinctNames([...written, ...kept]);
  }

  /** Whether this is a file that was written and is still there, or a folder with one. */
  private holds(path: string): boolean {
    if (this.changed.get(path.toLowerCase())?.bytes) return true;
    return this.written.namesIn(path).some((name) => this.holds(joinPath(path, name)));
  }

  private async nameBeneath(folder: string, name: string): Promise<string | undefined> {
    return (await this.beneath.list(folder))?.find((other) => sameName(other, name));
  }

  /** With the letter case that the disk has, so that unpacking replaces the file on any system. */
  private async spelled(path: string): Promise<string> {
    let above = '';
    for (const name of path.split('/'))
      above = joinPath(above, (await this.nameBeneath(above, name)) ?? this.written.spelling(above, name) ?? name);
    return above;
  }
}
