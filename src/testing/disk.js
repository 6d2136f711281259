// A game folder in memory, for tests of installing. Like a browser's, an opened file stops reading once it has changed.
import { foldersAbove } from '../core/assets/names';
import { unreadable } from '../core/assets/problem';
import { blobFiles } from '../core/formats/binary/source';
import { entryAt, fileRef } from '../core/library/entry';
import { asBytes } from '../core/mods/data';
import { memoryStorage } from '../core/mods/memory-storage';
import { newWorkspace } from './library';

/** `contents` are by path from the game's top. `beforeWrite` is called with each path and its bytes, if any, and may throw. */
export function newDisk(contents) {
  const stored = new Map();
  const folders = new Set();
  let clock = 0;
  const keyOf = (path) => path.toLowerCase();
  function put(path, bytes) {
    stored.set(keyOf(path), {
      path: stored.get(keyOf(path))?.path ?? path,
      bytes: Uint8Array.from(Buffer.from(bytes)),
      time: ++clock,
    });
    for (const above of foldersAbove(path)) folders.add(keyOf(above));
  }
  const list = (path) => {
    const start = path && `${keyOf(path)}/`;
    const inside = [...[...stored.values()].map((file) => file.path), ...folders].filter((other) =>
      keyOf(other).startsWith(start),
    );
    const names = new Map(
      inside
        .map((other) => other.slice(start.length).split('/')[0])
        .reverse()
        .map((name) => [keyOf(name), name]),
    );
    return !path || folders.has(keyOf(path)) ? [...names.values()] : undefined;
  };
  for (const [path, bytes] of Object.entries(contents)) put(path, bytes);

  const disk = {
    put,
    /** Writes new bytes, but leaves the file's time as it was. */
    putKeepingTime: (path, bytes) => (stored.get(keyOf(path)).bytes = Uint8Array.from(Buffer.from(bytes))),
    /** Does what a user does with an install ZIP: unpacks it, and deletes by hand what it lists. */
    async unpack(changed) {
      for (const { path, bytes } of changed) if (bytes) put(path, bytes);
      for (const { path, bytes } of changed) {
        if (bytes) continue;
        for (const place of [path, ...foldersAbove(path).reverse()]) await disk.folder.remove(place);
      }
    },
    beforeWrite: () => undefined,
    /** Every file and folder, for comparing one moment with another. */
    snapshot: () => ({
      files: Object.fromEntries(
        [...stored.values()].map(({ path, bytes }) => [path, Buffer.from(bytes).toString('base64')]),
      ),
      folders: [...folders].sort((a, b) => a.localeCompare(b)),
    }),
    picked: (name = 'Game') =>
      [...stored.values()].map(({ path, bytes, time }) => ({
        path: `${name}/${path}`,
        file: { path, size: bytes.length, lastModified: time },
      })),
    files: {
      open(origin) {
        if (origin instanceof Blob) return blobFiles.open(origin);
        async function read(offset, length) {
          const file = stored.get(keyOf(origin.path));
          if (file?.time !== origin.lastModified) throw unreadable();
          return file.bytes.slice(offset, offset + length);
        }
        return { size: origin.size, read };
      },
    },
    folder: {
      read: async (path) => stored.get(keyOf(path))?.bytes.slice(),
      async write(path, data) {
        const bytes = await asBytes(data);
        disk.beforeWrite(path, bytes);
        put(path, bytes);
      },
      async remove(path) {
        disk.beforeWrite(path);
        stored.delete(keyOf(path));
        if (list(path)?.length === 0) folders.delete(keyOf(path));
      },
      list: async (path) => list(path),
    },
  };
  return disk;
}

/** A visit to the page, in which `disk` has been opened as `Game`. */
export async function visit(disk, storage = memoryStorage()) {
  const workspace = newWorkspace({ files: disk.files, storage });
  await workspace.open(disk.picked());
  const { editing } = workspace;
  async function bytesAt(path) {
    const entry = entryAt(workspace.tree, `Game/${path}`);
    return (
      entry && Buffer.from(await workspace.run('selection', (api) => api.readRange(fileRef(entry), 0, entry.size)))
    );
  }
  return {
    workspace,
    editing,
    storage,
    game: editing.games.get('Game'),
    bytesAt,
    textAt: async (path) => (await bytesAt(path))?.toString(),
  };
}
