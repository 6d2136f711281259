import type { Files, Source } from '../formats/binary/source';
import { sameBytes } from '../formats/binary/writer';
import type { PickedFile } from './build-tree';

const PIECE_SIZE = 4 << 20;

/** An opened file stops reading once it has changed on disk. */
const isStale = (source: Source): Promise<boolean> =>
  source.read(0, 1).then(
    () => false,
    () => true,
  );

/** As far as the shorter goes, since an opened file keeps the size that it had then. */
async function readsAlike(a: Source, b: Source): Promise<boolean> {
  const size = Math.min(a.size, b.size);
  for (let at = 0; at < size; at += PIECE_SIZE) {
    const [one, other] = await Promise.all([a, b].map((source) => source.read(at, Math.min(PIECE_SIZE, size - at))));
    if (!sameBytes(one, other)) return false;
  }
  return true;
}

/**
 * Whether two drops of one name are the same thing on disk, which a page is never told. If they are, each file of the
 * old drop either no longer reads, or reads as its twin in the new one does.
 */
export async function isSameOnDisk(before: PickedFile[], after: PickedFile[], files: Files): Promise<boolean> {
  const now = new Map(after.map(({ path, file }) => [path, file]));
  const alike: [Source, Source][] = [];
  let hasChanged = false;
  for (const { path, file } of before.filter((picked) => picked.file.size > 0)) {
    const [old, twin] = [files.open(file), now.get(path)];
    if (twin?.lastModified === file.lastModified) alike.push([old, files.open(twin)]);
    else if (await isStale(old)) hasChanged = true;
    else return false;
  }
  // A folder that has changed, and now agrees with the new drop in every name and time, needs no closer look.
  if (hasChanged) return true;
  for (const [old, twin] of alike) if (!(await readsAlike(old, twin).catch(() => true))) return false;
  return true;
}
