import { planExport } from '../../../core/exporters/export-plan';
import { userText } from '../../../core/importers/user-text';
import { attachListing } from '../../../core/library/build-tree';
import { newEntry } from '../../../core/library/entry';
import { MANIFEST_NAME, nameKey, storedName } from '../assets/edits';
import type { PizHeader } from '../formats/piz';

export interface PackPlan {
  name: string;
  header: PizHeader;
  /** `path` is the file's, within the folder. */
  entries: { name: string; path: string; hash?: number }[];
  /** Listed in piz.json, but not in the folder. */
  absent: string[];
}

interface Manifest extends PizHeader {
  source?: string;
  files: { name: string; hash?: number }[];
}

function fieldsOf(value: unknown, what: string): Partial<Record<string, unknown>> {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw new Error(`${what} must be an object.`);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key.trim().toLowerCase(), field]));
}

function wordOf(value: unknown, what: string): number | undefined {
  if (value === undefined || value === null) return undefined;
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  if (typeof number === 'number' && number >>> 0 === number) return number;
  throw new Error(`${what} must be a whole number from 0 to 4294967295, not ${JSON.stringify(value)}.`);
}

export function readManifest(bytes: Uint8Array): Manifest {
  const {
    source,
    version,
    tail = '00000000',
    files,
  } = fieldsOf(JSON.parse(userText(bytes, 'Save it again with the encoding UTF-8.')), 'It');
  if (!Array.isArray(files)) throw new Error('It has no list called "files".');
  if (typeof tail !== 'string' || !/^[\da-f]{8}$/i.test(tail.trim()))
    throw new Error('"tail" must be eight hex digits.');
  const listed = files.map((file: unknown, index) => {
    const { name, hash } = fieldsOf(file, `File ${index + 1}`);
    if (typeof name !== 'string') throw new Error(`File ${index + 1} has no "name".`);
    return { name, hash: wordOf(hash, `The hash of ${name}`) };
  });
  return {
    source: typeof source === 'string' ? source : undefined,
    version: wordOf(version, '"version"') ?? 3,
    tail: tail.trim().toLowerCase(),
    files: listed,
  };
}

/** Where an export puts each of these entries: a name may have been made safe. */
function exportedPaths({ files }: Manifest): string[] {
  const archive = newEntry('a', newEntry('', undefined, {}), {});
  const members = files.map(({ name }, index) => ({ name, size: index, offset: index, steps: [] }));
  attachListing(Object.assign(archive, { address: { origin: new Blob(), steps: [] } }), {
    archive: { kind: 'archive', members, repacking: { folder: 'a', manifestName: MANIFEST_NAME, manifest: '' } },
    kinds: [],
  });
  return planExport(archive, 'originals')
    .files.sort((a, b) => a.file.size - b.file.size)
    .map(({ path }) => path.slice(2));
}

/** Listed files keep their order, name and hash. The others follow in path order. */
export function planPack(
  folderName: string,
  paths: string[],
  manifest: Manifest = { version: 3, tail: '00000000', files: [] },
): PackPlan {
  const { source = `${folderName}.piz`, version, tail, files } = manifest;
  const header = { version, tail };
  const left = new Map<string, string[]>();
  for (const path of paths) left.set(nameKey(path.normalize()), [...(left.get(nameKey(path.normalize())) ?? []), path]);
  const plan: PackPlan = { name: source, header, entries: [], absent: [] };
  for (const [index, exported] of exportedPaths(manifest).entries()) {
    const path = left.get(nameKey(exported))?.shift() ?? left.get(nameKey(files[index].name))?.shift();
    if (path) plan.entries.push({ ...files[index], path });
    else plan.absent.push(files[index].name);
  }
  const others = [...left.values()].flat().map((path) => ({ name: storedName(path.normalize()), path }));
  return { ...plan, entries: plan.entries.concat(others.sort((a, b) => (a.name < b.name ? -1 : 1))) };
}
