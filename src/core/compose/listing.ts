import type { Address, FileRef } from '../assets/address';
import type { Archive } from '../assets/archive';
import { assetOf } from '../assets/asset';
import { ProblemError } from '../assets/problem';
import type { Listing } from '../library/build-tree';
import type { Loader } from './loader';

/** An archive may hold a copy of itself. */
const MOST_STEPS = 24;

const archiveIn = async (file: FileRef, loader: Loader): Promise<Archive | undefined> =>
  assetOf(await loader.readOnce(file, { only: ({ kind }) => kind === 'archive' || kind === 'packed' }), 'archive');

/** The data track that a CUE sheet names. */
export async function trackOf(
  sheet: FileRef,
  { name, offset }: NonNullable<Archive['pointsAt']>,
  loader: Loader,
): Promise<FileRef> {
  const [image] = await loader.lookup.find(sheet.path, [name]);
  loader.used.add(image?.revision ?? 0);
  if (!image)
    throw new ProblemError({
      kind: 'missing',
      message: name.includes('\uFFFD')
        ? 'it names its data in another encoding than UTF-8. Open the BIN itself.'
        : `its data is in ${name}, which is not open beside it. Drop that file too.`,
    });
  const address: Address = {
    origin: image.address.origin,
    steps: [...image.address.steps, { kind: 'range', offset, size: image.size - offset }],
  };
  return { ...image, address };
}

export async function listArchive(file: FileRef, loader: Loader): Promise<Listing | undefined> {
  const own = file.address.steps.length < MOST_STEPS ? await archiveIn(file, loader) : undefined;
  const holder = own?.pointsAt ? await trackOf(file, own.pointsAt, loader).catch(() => undefined) : file;
  const archive = own?.pointsAt ? holder && (await archiveIn(holder, loader)) : own;
  return (
    archive &&
    holder && {
      archive: { ...archive, pointsAt: own?.pointsAt },
      kinds: archive.members.map(({ name }) => loader.formats.kindByName(name)),
      base: holder.address,
    }
  );
}
