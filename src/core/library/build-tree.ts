import type { DiskFile } from '../assets/address';
import type { Archive, FileKind } from '../assets/archive';
import { joinPath, UniqueNames } from '../assets/names';
import { type Entry, type FileEntry, newEntry, nextRevision, setChildren } from './entry';
import { compareEntries } from './place-file';

/** A file from the user's disk. Its path starts with the name of what was dropped. */
export interface PickedFile {
  path: string;
  file: File | DiskFile;
}

/** An archive's table, with the kind that each member's name suggests. */
export interface Listing {
  archive: Archive;
  kinds: FileKind[];
}

const DEEPEST = 64;

/** Fills `top` with files, making the folders that their paths name. */
export function fill(top: Entry, files: { path: string; fields: Partial<Entry> }[]): void {
  const levels = new Map<Entry, { children: Entry[]; names: UniqueNames; folders: Map<string, Entry> }>();
  const levelOf = (folder: Entry) => {
    const level = levels.get(folder) ?? { children: [], names: new UniqueNames(), folders: new Map<string, Entry>() };
    levels.set(folder, level);
    return level;
  };
  const add = (folder: Entry, name: string, fields: Partial<Entry>): Entry => {
    const entry = newEntry(levelOf(folder).names.claim(name), folder, fields);
    if (entry.name !== name) entry.diskPath = joinPath(folder.path, name);
    levelOf(folder).children.push(entry);
    return entry;
  };

  levelOf(top);
  for (const { path, fields } of files) {
    const parts = path.split(/[\\/]/).filter(Boolean);
    const name = parts.splice(Math.min(DEEPEST, parts.length - 1)).join('_') || 'unnamed';
    let folder = top;
    for (const part of parts) {
      const { folders } = levelOf(folder);
      folder = folders.get(part.toLowerCase()) ?? add(folder, part, {});
      folders.set(part.toLowerCase(), folder);
      folder.size += fields.size ?? 0;
    }
    add(folder, name, fields);
    if (top.kind === 'folder') top.size += fields.size ?? 0;
  }
  for (const [folder, { children }] of levels) setChildren(folder, children.sort(compareEntries));
}

/** The entry for one dropped folder or file. */
export function buildRoot(library: Entry, name: string, files: PickedFile[], kinds: FileKind[]): Entry {
  const fieldsOf = ({ file }: PickedFile, index: number): Partial<Entry> => ({
    kind: kinds[index],
    size: file.size,
    address: { origin: file, steps: [] },
  });
  if (files.length === 1 && !files[0].path.includes('/')) return newEntry(name, library, fieldsOf(files[0], 0));
  const root = newEntry(name, library, {});
  fill(
    root,
    files.map((picked, index) => ({
      path: picked.path.slice(picked.path.indexOf('/')),
      fields: fieldsOf(picked, index),
    })),
  );
  return root;
}

export function attachListing(entry: FileEntry, { archive, kinds }: Listing): void {
  const { origin, steps } = entry.address;
  entry.kind = 'archive';
  entry.archive = archive;
  fill(
    entry,
    archive.members.map((member, index) => ({
      path: member.name,
      fields: {
        kind: kinds[index],
        size: member.size,
        member,
        address: {
          origin,
          steps: [
            ...steps,
            ...member.steps.map((step) =>
              step.kind === 'unpack' || step.kind === 'cabinet file' ? { ...step, id: nextRevision() } : step,
            ),
          ],
        },
      },
    })),
  );
  // What a scan found is named by its offset in hex, which does not sort as a name does.
  if (archive.isScanned) entry.children?.sort((a, b) => (a.member?.offset ?? 0) - (b.member?.offset ?? 0));
}
