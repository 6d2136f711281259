import type { PickedFile } from './build-tree';

/** A browser's handle stops reading once its file has changed on disk. */
const isStale = (file: File): Promise<boolean> =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => false,
      () => true,
    );

/**
 * Whether two drops of one name are the same thing on disk, which a page is never told. They are unless a file
 * that differs between them can still be read through the old drop.
 */
export async function isSameOnDisk(before: PickedFile[], after: PickedFile[]): Promise<boolean> {
  const now = new Map(after.map(({ path, file }) => [path, file]));
  for (const { path, file } of before) {
    const twin = now.get(path);
    const isUnchanged = twin?.size === file.size && twin.lastModified === file.lastModified;
    if (!isUnchanged && file.size > 0 && !(await isStale(file))) return false;
  }
  return true;
}
