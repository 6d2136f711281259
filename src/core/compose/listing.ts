import type { FileRef } from '../assets/address';
import { assetOf } from '../assets/asset';
import { isArchiveFormat } from '../formats/read-file';
import type { Listing } from '../library/build-tree';
import type { Loader } from './loader';

/** An archive may hold a copy of itself, so listing has to stop at some depth. */
const MOST_STEPS = 24;

export async function listArchive(file: FileRef, loader: Loader): Promise<Listing | undefined> {
  if (file.address.steps.length >= MOST_STEPS) return undefined;
  const archive = assetOf(await loader.readOnce(file, { only: isArchiveFormat }), 'archive');
  return archive && { archive, kinds: archive.members.map(({ name }) => loader.formats.kindByName(name)) };
}
