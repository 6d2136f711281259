import type { Bytes } from '../assets/address';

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

/** Keeps what is written in memory, over a folder that is only read. An install into it becomes a ZIP to unpack by hand. */
export class OverlayFolder implements GameFolder {
  /** By path in lower case. A removed file has no bytes. */
  readonly changed = new Map<string, { path: string; bytes?: Bytes }>();

  /** `files` has every file beneath, by its path in lower case. */
  constructor(private readonly files: Map<string, { path: string; read(): Promise<Bytes> }>) {}

  async read(path: string): Promise<Bytes | undefined> {
    const changed = this.changed.get(path.toLowerCase());
    return changed ? changed.bytes : this.files.get(path.toLowerCase())?.read();
  }

  async write(path: string, bytes: Bytes): Promise<void> {
    this.changed.set(path.toLowerCase(), { path: this.spelled(path), bytes });
  }

  async remove(path: string): Promise<void> {
    const file = this.changed.get(path.toLowerCase()) ?? this.files.get(path.toLowerCase());
    if (file) this.changed.set(path.toLowerCase(), { path: file.path });
  }

  async list(path: string): Promise<string[] | undefined> {
    const inside = this.paths().filter((other) => other.toLowerCase().startsWith(`${path.toLowerCase()}/`));
    const names = new Set(inside.map((other) => other.slice(path.length + 1).split('/')[0]));
    return names.size > 0 ? [...names] : undefined;
  }

  private paths(): string[] {
    const kept = [...this.files].filter(([key]) => !this.changed.has(key)).map(([, { path }]) => path);
    return [...kept, ...[...this.changed.values()].filter(({ bytes }) => bytes).map(({ path }) => path)];
  }

  /** With the letter case that the disk has, so that unpacking replaces the file on any system. */
  private spelled(path: string): string {
    const [names, known] = [path.split('/'), this.paths()];
    for (let count = names.length; count > 0; count--) {
      const start = `${names.slice(0, count).join('/').toLowerCase()}/`;
      const match = known.find((other) => `${other.toLowerCase()}/`.startsWith(start));
      if (match) return [...match.split('/').slice(0, count), ...names.slice(count)].join('/');
    }
    return path;
  }
}
