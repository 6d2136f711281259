// Reads a mod's folder again and again, while another program saves into it.
import type { PickedFile } from '../../core/library/build-tree';
import { changeKey, targetKey } from '../../core/mods/change';
import type { Imported, ImportRequest } from '../../core/mods/import-request';

type ImportChanges = (request: ImportRequest) => Promise<Imported>;

/** Differs whenever a file is saved, added or removed. It needs no reading. */
export const stampOf = (files: PickedFile[]): string =>
  JSON.stringify(files.map(({ path, file }) => [path, file.size, file.lastModified]));

/** The mod's files get new revisions at each reading, so they are told by their size and time instead. */
function requestStamp({ original, whole, converted, ...rest }: ImportRequest): string {
  const files = [whole, ...converted.map(({ file }) => file)].map((file) => {
    const origin = file?.address.origin;
    return file && [file.path, file.size, origin && 'lastModified' in origin ? origin.lastModified : file.revision];
  });
  return JSON.stringify([original?.revision, files, rest]);
}

/** A file that has just stopped reading is probably half written, so what it gave before stays until it reads again. */
function withLastGood(now: Imported, lastGood: Imported): Imported {
  const keys = new Set(now.changes.map(changeKey));
  return {
    changes: [...now.changes, ...lastGood.changes.filter((change) => !keys.has(changeKey(change)))],
    contents: new Map([...lastGood.contents, ...now.contents]),
    notes: now.notes,
    offered: now.offered ?? lastGood.offered,
  };
}

/** Remembers what the mod's files gave for each file of the game, and imports them again only if one has changed. */
export class ImportCache {
  private readonly known = new Map<string, { stamp: string; imported: Imported; usualNotes: Set<string> }>();

  async import(request: ImportRequest, importChanges: ImportChanges): Promise<Imported> {
    const [key, stamp] = [`${targetKey(request.target)}\n${!!request.offered}`, requestStamp(request)];
    const before = this.known.get(key);
    if (before?.stamp === stamp) return before.imported;
    const now = await importChanges(request);
    const notes = now.notes.map(String);
    const isBroken = before && notes.some((note) => !before.usualNotes.has(note));
    const imported = isBroken ? withLastGood(now, before.imported) : now;
    this.known.set(key, { stamp, imported, usualNotes: isBroken ? before.usualNotes : new Set(notes) });
    return imported;
  }
}
