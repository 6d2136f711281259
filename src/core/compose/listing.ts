import type { FileRef } from '../assets/address';
import type { Archive } from '../assets/archive';
import { assetOf } from '../assets/asset';
import { folderOf, stemOf } from '../assets/names';
import { cue } from '../formats/playstation/cue';
import { disc } from '../formats/playstation/disc';
import { isArchiveFormat } from '../formats/read-file';
import type { Listing } from '../library/build-tree';
import type { Loader } from './loader';

/** An archive may hold a copy of itself, so listing has to stop at some depth. */
const MOST_STEPS = 24;

const ownArchive = async (file: FileRef, loader: Loader): Promise<Archive | undefined> =>
  assetOf(await loader.readOnce(file, { only: isArchiveFormat }), 'archive');

/** The disc of the first CUE sheet beside `file` that names it. */
async function discHolding(file: FileRef, loader: Loader): Promise<Archive | undefined> {
  const { names, vagueNames } = disc;
  if (!names.test(file.name) && !vagueNames?.names.test(file.name)) return undefined;
  const sheets = await loader.lookup.above(file.path, cue.names);
  // A folder may hold many discs, and a BIN is usually named after its sheet.
  const isNamesake = ({ name }: FileRef): number => Number(file.name.startsWith(stemOf(name)));
  for (const sheet of sheets.sort((a, b) => isNamesake(b) - isNamesake(a))) {
    if (folderOf(sheet.path) !== folderOf(file.path) || !(await namesFile(sheet, file.name, loader))) continue;
    const archive = await ownArchive(sheet, loader);
    if (archive?.disc?.images.includes(file.name)) return archive;
  }
  return undefined;
}

/** Reads only the sheet's text, because listing every disc of a folder for each of its files would be slow. */
async function namesFile(sheet: FileRef, name: string, loader: Loader): Promise<boolean> {
  const text = assetOf(await loader.readOnce(sheet, { beside: undefined }), 'text');
  return new TextDecoder().decode(text?.bytes).toLowerCase().includes(name.toLowerCase());
}

/** A disc's first image shows all of it, with the tracks that only its sheet knows of. Its other images are aliases. */
async function archiveIn(file: FileRef, loader: Loader): Promise<Archive | undefined> {
  const whole = await discHolding(file, loader);
  if (whole?.disc?.images[0] === file.name) return { ...whole, isAlias: false };
  const own = await ownArchive(file, loader);
  return own && whole ? { ...own, isAlias: true } : own;
}

export async function listArchive(file: FileRef, loader: Loader): Promise<Listing | undefined> {
  if (file.address.steps.length >= MOST_STEPS) return undefined;
  const archive = await archiveIn(file, loader);
  return archive && { archive, kinds: archive.members.map(({ name }) => loader.formats.kindByName(name)) };
}
