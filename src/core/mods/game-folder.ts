import type { Bytes } from '../assets/address';
import { sameName } from '../assets/names';

/** A game's folder that can be written to. Paths start at its top, have forward slashes, and ignore letter case. */
export interface GameFolder {
  /** Undefined if there is no such file. */
  read(path: string): Promise<Bytes | undefined>;
  /** Replaces the file whole or not at all, and makes the folders above it. Existing names keep their spelling. */
  write(path: string, bytes: Bytes): Promise<void>;
  /** Removes a file, or a folder if it is empty. It is no error if there is none. */
  remove(path: string): Promise<void>;
  /** The names in a folder. Undefined if there is no such folder. */
  list(path: string): Promise<string[] | undefined>;
}

export type ReadableFolder = Pick<GameFolder, 'read' | 'list'>;

/** The first name after `folder` in each of the paths that lie in it. */
function namesIn(folder: string, paths: string[]): string[] {
  const start = folder && `${folder.toLowerCase()}/`;
  const inside = paths.filter((path) => path.toLowerCase().startsWith(start));
  return inside.map((path) => path.slice(start.length).split('/')[0]);
}

const distinctNames = (names: string[]): string[] | undefined =>
  names.length > 0 ? [...new Map(names.map((name) => [name.toLowerCase(), name])).values()] : undefined;

/** A folder of files that were opened for reading. */
export function openedFolder(files: { path: string; read(): Promise<Bytes> }[]): ReadableFolder {
  const byKey = new Map(files.map((file) => [file.path.toLowerCase(), file]));
  const paths = files.map(({ path }) => path);
  return {
    read: async (path) => byKey.get(path.toLowerCase())?.read(),
    list: async (path) => distinctNames(namesIn(path, paths)),
  };
}

/** Keeps what is written in memory, over a folder that is only read. An install into it becomes a ZIP to unpack by hand. */
export class OverlayFolder implements GameFolder {
  /** By path in lower case. A removed file has no bytes. */
  readonly changed = new Map<string, { path: string; bytes?: Bytes }>();

  constructor(private beneath: ReadableFolder) {}

  /** Forgets what was written, and lies over `folder` from now on. */
  restartFrom(folder: ReadableFolder): void {
    this.beneath = folder;
    this.changed.clear();
  }

  async read(path: string): Promise<Bytes | undefined> {
    const changed = this.changed.get(path.toLowerCase());
    return changed ? changed.bytes : this.beneath.read(path);
  }

  async write(path: string, bytes: Bytes): Promise<void> {
    this.changed.set(path.toLowerCase(), { path: (await this.spelled(path)).path, bytes });
  }

  async remove(path: string): Promise<void> {
    const found = await this.spelled(path);
    const isFolder = (await this.list(path)) !== undefined;
    if (found.isThere && !isFolder) this.changed.set(path.toLowerCase(), { path: found.path });
  }

  async list(path: string): Promise<string[] | undefined> {
    const start = path && `${path.toLowerCase()}/`;
    const kept = ((await this.beneath.list(path)) ?? []).filter(
      (name) => !this.changed.has(start + name.toLowerCase()),
    );
    const written = [...this.changed.values()].flatMap((file) => (file.bytes ? file.path : []));
    return distinctNames([...namesIn(path, written), ...kept]);
  }

  /** With the letter case that the disk has, so that unpacking replaces the file on any system. */
  private async spelled(path: string): Promise<{ path: string; isThere: boolean }> {
    const names: string[] = [];
    let found: string | undefined;
    for (const name of path.split('/')) {
      const above = names.join('/');
      const known = [...((await this.beneath.list(above)) ?? []), ...((await this.list(above)) ?? [])];
      found = known.find((other) => sameName(other, name));
      names.push(found ?? name);
    }
    return { path: names.join('/'), isThere: found !== undefined };
  }
}
