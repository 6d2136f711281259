import type { Origin } from '../assets/address';
import type { Files } from '../formats/binary/source';
import type { PickedFile } from './build-tree';

/** An opened file stops reading once it has changed on disk. */
const isStale = (file: Origin, files: Files): Promise<boolean> =>
  files
    .open(file)
    .read(0, 1)
    .then(
      () => false,
      () => true,
    );

/**
 * Whether two drops of one name are the same thing on disk, which a page is never told. They are unless a file
 * that differs between them can still be read through the old drop.
 */
export async function isSameOnDisk(before: PickedFile[], after: PickedFile[], files: Files): Promise<boolean> {
  const now = new Map(after.map(({ path, file }) => [path, file]));
  for (const { path, file } of before) {
    const twin = now.get(path);
    const isUnchanged = twin?.size === file.size && twin.lastModified === file.lastModified;
    if (!isUnchanged && file.size > 0 && !(await isStale(file, files))) return false;
  }
  return true;
}
