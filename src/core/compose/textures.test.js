import { zipSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import { writePiz } from '../../games/mashed/formats/piz';
import { crowdOf, dictionaryWith, modelWith, TEXTURE_PLACES } from '../../testing/crowd';
import { largeEntry, packedEntry, zipOfPacked } from '../../testing/large-zip';
import { libraryOf, picked } from '../../testing/library';
import { flatPng } from '../../testing/models';
import { assetOf } from '../assets/asset';
import { entriesUnder } from '../library/entry';
import { compose } from './compose';
import { Loader } from './loader';

/** The path that each texture of a model was taken from. */
async function sourcesOf({ loader, file }, model, reach = 'far') {
  const { textures } = assetOf(await compose(file(model), loader, reach), 'scene');
  return Object.fromEntries(Array.from(textures, ([name, { path }]) => [name, path]));
}

test('a texture comes from the closest namesake, or else from the nearest file that has it', async () => {
  const library = await libraryOf({
    'G/in/HUT12.DFF': modelWith('a', 'b', 'c', 'd', 'e', 'f', 'g'),
    'G/in/HUT12.TXD': dictionaryWith('a'),
    'G/in/HUT1.TXD': dictionaryWith('a', 'b'),
    'G/in/A.TXD': dictionaryWith('a', 'b', 'c'),
    'G/in/B.TXD': dictionaryWith('c', 'd'),
    'G/in/e.bmp': 'damaged',
    'G/in/e.png': flatPng([1, 2, 3, 255]),
    'G/common/C.TXD': dictionaryWith('d', 'f'),
    'G/A.TXD': dictionaryWith('e', 'f', 'g'),
  });
  const near = {
    a: 'G/in/HUT12.TXD',
    b: 'G/in/HUT1.TXD',
    c: 'G/in/A.TXD',
    d: 'G/in/B.TXD',
    e: 'G/in/e.png',
    f: 'G/common/C.TXD',
  };
  expect(await sourcesOf(library, 'HUT12.DFF', 'near')).toEqual(near);
  expect(await sourcesOf(library, 'HUT12.DFF')).toEqual({ ...near, g: 'G/A.TXD' });
});

test('what a worker has learnt of a folder does not outlast a file’s coming or going', async () => {
  const library = await libraryOf({ 'G/A.DFF': modelWith('a') });
  expect(await sourcesOf(library, 'A.DFF')).toEqual({});
  const { roots } = await library.workspace.open(picked({ 'H/B.TXD': dictionaryWith('a') }));
  expect(await sourcesOf(library, 'A.DFF')).toEqual({ a: 'H/B.TXD' });
  library.workspace.roots.close(roots[0]);
  expect(await sourcesOf(library, 'A.DFF')).toEqual({});
});

/** Another job of the same worker, which shares its caches. */
const nextJob = ({ workspace, file, loader }, { mayUnpack = true } = {}) => ({
  file,
  loader: new Loader(loader.context, workspace.lookup(undefined, mayUnpack)),
});

test('a dictionary that could not be read for a while is looked in again', async () => {
  const library = await libraryOf({
    'G/HUT.DFF': modelWith('a', 'b'),
    'G/A.TXD': dictionaryWith('a', 'b'),
    'G/B.TXD': dictionaryWith('b'),
  });
  const locked = vi.spyOn(library.file('A.TXD').address.origin, 'slice');
  locked.mockReturnValue({ arrayBuffer: () => Promise.reject(new DOMException('locked', 'NotReadableError')) });
  expect(await sourcesOf(nextJob(library), 'HUT.DFF')).toEqual({ b: 'G/B.TXD' });
  locked.mockRestore();
  expect(await sourcesOf(nextJob(library), 'HUT.DFF')).toEqual({ a: 'G/A.TXD', b: 'G/A.TXD' });
});

test('a thumbnail’s search does not hide a large zipped dictionary from the selection', async () => {
  const entries = { 'HUT.DFF': packedEntry(modelWith('a')), 'A.TXD': largeEntry(dictionaryWith('a')) };
  const library = await libraryOf({ 'a.zip': zipOfPacked(entries) });
  expect(await sourcesOf(nextJob(library, { mayUnpack: false }), 'HUT.DFF')).toEqual({});
  expect(await sourcesOf(nextJob(library), 'HUT.DFF')).toEqual({ a: 'a.zip/A.TXD' });
});

const entriesOf = (files) => Object.entries(files).map(([name, bytes]) => ({ name, bytes }));

describe.each([
  ['one folder', (count, textureOf) => crowdOf(count, textureOf, () => 'G/')],
  ['a folder each', (count, textureOf) => crowdOf(count, textureOf, (number) => `G/${number}/`)],
  ['a PIZ', (count, textureOf) => ({ 'G/a.piz': writePiz(entriesOf(crowdOf(count, textureOf))) })],
  ['a ZIP', (count, textureOf) => ({ 'G/a.zip': zipSync(crowdOf(count, textureOf), { level: 0 }) })],
])('models and dictionaries in %s', (_, contentsOf) => {
  /** Counts each look at an entry's name or path, which listing, sending and reading a file all take. */
  async function workFor(count, textureOf) {
    const { top, files, loader } = await libraryOf(contentsOf(count, textureOf));
    const work = { looks: 0, reads: 0, found: 0 };
    for (const entry of entriesUnder(top))
      for (const [key, value] of Object.entries({ name: entry.name, path: entry.path }))
        Object.defineProperty(entry, key, { get: () => (work.looks++, value) });
    for (const cache of [loader.context.parsed, loader.context.textureNames]) {
      const get = cache.get.bind(cache);
      cache.get = (key) => (work.reads++, get(key));
    }
    for (const model of files.filter(({ name }) => name.endsWith('.DFF')))
      work.found += assetOf(await compose(model, loader, 'far'), 'scene').textures.size;
    return work;
  }

  test.each(Object.entries(TEXTURE_PLACES))(
    'take work in step with their number, with textures %s',
    async (place, textureOf) => {
      const [few, many] = [await workFor(20, textureOf), await workFor(80, textureOf)];
      expect(many.found).toBe(place === 'missing' ? 0 : 80);
      expect(many.looks / few.looks).toBeLessThan(4.5);
      expect(many.reads / few.reads).toBeLessThan(4.5);
    },
  );
});
