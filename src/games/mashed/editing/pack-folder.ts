// Packing a folder as a PIZ, for the page and the command alike.
import type { FileRef } from '../../../core/assets/address';
import { baseName, isClutter, sameName } from '../../../core/assets/names';
import { planExport } from '../../../core/exporters/export-plan';
import { userJson } from '../../../core/importers/user-text';
import { attachListing, type PickedFile } from '../../../core/library/build-tree';
import { type Entry, type FileEntry, fileRef, isFile, newEntry, nextRevision } from '../../../core/library/entry';
import type { Edition } from '../assets/edition';
import { archiveNameWarning, MANIFEST_NAME, nameKey, pizFaults, storedName } from '../assets/edits';
import type { PizHeader } from '../formats/piz';

export interface PackPlan {
  /** The name of the archive. */
  name: string;
  header: PizHeader;
  /** Each has its name in the archive, and the path of its file within the folder. */
  entries: { name: string; path: string; hash?: number; isListed?: boolean }[];
  /** The names that piz.json lists, but for which the folder has no file. */
  absent: string[];
}

interface Manifest extends PizHeader {
  source?: string;
  files: { name: string; hash?: number }[];
}

/** The fields of a JSON object, by their names in lower case. */
function fieldsOf(value: unknown, what: string): Partial<Record<string, unknown>> {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw new Error(`${what} must be an object.`);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key.trim().toLowerCase(), field]));
}

/** An unsigned 32-bit number, which may be written as a string. */
function wordOf(value: unknown, what: string): number | undefined {
  if (value === undefined || value === null) return undefined;
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  if (typeof number === 'number' && number >>> 0 === number) return number;
  throw new Error(`${what} must be a whole number from 0 to 4294967295, not ${JSON.stringify(value)}.`);
}

/** Reads a piz.json. What it throws says what is wrong with the file. */
export function readManifest(bytes: Uint8Array): Manifest {
  const { source, version, tail = '00000000', files } = fieldsOf(userJson(bytes), 'It');
  if (!Array.isArray(files)) throw new Error('It has no list called "files".');
  if (typeof tail !== 'string' || !/^[\da-f]{8}$/i.test(tail.trim()))
    throw new Error('"tail" must be eight hex digits.');
  const listed = files.map((file: unknown, index) => {
    const { name, hash } = fieldsOf(file, `File ${index + 1}`);
    if (typeof name !== 'string') throw new Error(`File ${index + 1} has no "name".`);
    // An accent that was saved apart from its letter is joined to it again, because a PIZ's names are Latin-1.
    return { name: name.normalize(), hash: wordOf(hash, `The hash of ${name}`) };
  });
  return {
    source: typeof source === 'string' ? source : undefined,
    version: wordOf(version, '"version"') ?? 3,
    tail: tail.trim().toLowerCase(),
    files: listed,
  };
}

/** Where an export puts each listed entry. That is not its name if the name had to be made safe or unique. */
function exportedPaths({ files }: Manifest): string[] {
  const archive = newEntry('a', newEntry('', undefined, {}), {});
  // Each made-up entry has its index as its size, by which they are put back in order.
  const members = files.map(({ name }, index) => ({ name, size: index, offset: index, steps: [] }));
  attachListing(Object.assign(archive, { address: { origin: new Blob(), steps: [] } }), {
    archive: { kind: 'archive', members, repacking: { folder: 'a', manifestName: MANIFEST_NAME, manifest: '' } },
    kinds: [],
  });
  return planExport(archive, 'originals')
    .files.sort((a, b) => a.file.size - b.file.size)
    .map(({ path }) => path.slice(2));
}

/** Where piz.py puts an entry: it drops the parts of a name that would lead out of the folder. */
const pathFromPizPy = (name: string): string =>
  name
    .split(/[\\/]/)
    .filter((part) => !['', '.', '..'].includes(part))
    .join('/');

/**
 * The files that piz.json lists keep their order, name and hash. The others follow in the order of their paths, except
 * for what operating systems leave in folders.
 */
export function planPack(
  folderName: string,
  paths: string[],
  manifest: Manifest = { version: 3, tail: '00000000', files: [] },
): PackPlan {
  const { source = `${folderName}.piz`, version, tail, files } = manifest;
  const header = { version, tail };
  const unclaimed = new Map<string, string[]>();
  for (const path of paths)
    unclaimed.set(nameKey(path.normalize()), [...(unclaimed.get(nameKey(path.normalize())) ?? []), path]);
  const plan: PackPlan = { name: source, header, entries: [], absent: [] };
  for (const [index, exported] of exportedPaths(manifest).entries()) {
    const path =
      unclaimed.get(nameKey(exported))?.shift() ?? unclaimed.get(nameKey(pathFromPizPy(files[index].name)))?.shift();
    if (path) plan.entries.push({ ...files[index], path, isListed: true });
    else plan.absent.push(files[index].name);
  }
  const others = [...unclaimed.values()]
    .flat()
    .filter((path) => !isClutter(path))
    .map((path) => ({ name: storedName(path.normalize()), path }));
  return { ...plan, entries: plan.entries.concat(others.sort((a, b) => (a.name < b.name ? -1 : 1))) };
}

/** An archive in the folder is packed as the one file that it is. */
const filesIn = (entry: Entry): FileEntry[] => (isFile(entry) ? [entry] : (entry.children ?? []).flatMap(filesIn));

/**
 * Plans the packing of `folder` through a worker's `api`. The `files` are in the order of the plan's entries. `onDisk` is
 * the folder's files by their paths within it. The tree hides some, such as Thumbs.db, which may be entries all the same.
 */
export async function preparePack(
  folder: Entry,
  api: { planPack(folderName: string, paths: string[], manifest?: FileRef): Promise<PackPlan> },
  onDisk: PickedFile[] = [],
): Promise<{ plan: PackPlan; files: FileRef[]; hasManifest: boolean }> {
  const all = filesIn(folder);
  const manifest = all.find(({ parent, name }) => parent === folder && sameName(name, MANIFEST_NAME));
  const byPath = new Map(
    all
      .filter((file) => file !== manifest)
      .map((file) => [(file.diskPath ?? file.path).slice(folder.path.length + 1), fileRef(file)]),
  );
  for (const { path, file } of onDisk.filter((picked) => isClutter(picked.path) && !byPath.has(picked.path))) {
    const address = { origin: file, steps: [] };
    byPath.set(path, {
      path: `${folder.path}/${path}`,
      name: baseName(path),
      size: file.size,
      revision: nextRevision(),
      address,
    });
  }
  const plan = await api.planPack(folder.name, [...byPath.keys()], manifest && fileRef(manifest));
  return {
    plan,
    files: plan.entries.flatMap(({ path }) => byPath.get(path) ?? []),
    hasManifest: manifest !== undefined,
  };
}

/** Why the archive must not be written. */
export function packFaults({ entries, absent }: PackPlan, edition: Edition): string[] {
  const names = entries.map(({ name }) => name);
  // The archive that piz.json came from may have had a name twice, and so may the new one.
  const listed = entries.flatMap(({ name, isListed }, index) =>
    isListed && pizFaults([name], edition).length === 0 ? index : [],
  );
  const unlisted = entries.filter(({ isListed }) => !isListed).map(({ path }) => nameKey(path));
  const unpacked = absent.filter((name) =>
    unlisted.some((path) => path.startsWith(`${nameKey(name).replace(/\.piz$/, '')}/`)),
  );
  return [
    ...pizFaults(names, edition, new Set(listed)),
    ...unpacked.map(
      (name) => `${name} is an archive that was unpacked into a folder. Put the archive in place of that folder first.`,
    ),
  ];
}

/** What the user should know about an archive that can be written. */
export function packWarnings({ name, absent }: PackPlan): string[] {
  const leftOut = `These are listed in ${MANIFEST_NAME} but are not in the folder, so they are left out: ${absent.join(', ')}.`;
  return [archiveNameWarning(name), absent.length > 0 ? leftOut : undefined].filter((warning) => warning !== undefined);
}
