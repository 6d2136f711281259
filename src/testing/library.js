// A library of files in memory, as the page would build it, for the unit tests.
import { assetOf } from '../core/assets/asset';
import { Loader } from '../core/compose/loader';
import { kindByName } from '../core/formats/registry';
import { attachListing, buildRoot } from '../core/library/build-tree';
import { fileRef, filesUnder, newEntry } from '../core/library/entry';
import { lookupIn } from '../core/library/lookup';
import { buildSample } from '../games/mashed/sample/sample';

/** `contents` are by path, all under one folder. */
export async function libraryOf(contents) {
  const top = newEntry('', undefined, {});
  const picked = Object.entries(contents).map(([path, bytes]) => ({ path, file: new Blob([bytes]) }));
  top.children = [
    buildRoot(
      top,
      picked[0].path.split('/')[0],
      picked,
      picked.map(({ path }) => kindByName(path)),
    ),
  ];
  const loader = new Loader(lookupIn(top));
  const archivesUnder = (entry) => filesUnder(entry).filter(({ kind }) => kind === 'archive');
  const unlisted = archivesUnder(top);
  for (const entry of unlisted) {
    const archive = assetOf(await loader.read(fileRef(entry)), 'archive');
    if (!archive) continue;
    attachListing(entry, { archive, kinds: archive.members.map(({ name }) => kindByName(name)) });
    unlisted.push(...archivesUnder(entry));
  }
  const files = filesUnder(top).map(fileRef);
  return { top, loader, files, file: (end) => files.find(({ path }) => path.endsWith(end)) };
}

let sample;
const sampleContents = () => (sample ??= Object.fromEntries(buildSample().map(({ path, bytes }) => [path, bytes])));
export const sampleLibrary = () => libraryOf(sampleContents());
