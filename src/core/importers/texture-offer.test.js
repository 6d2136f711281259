import { expect, test } from 'vitest';
import { newDisk, visit } from '../../testing/disk';
import { formats, read } from '../../testing/formats';
import { paint } from '../../testing/pictures';
import { encodePng } from '../exporters/png';
import { toRgba } from '../formats/codecs/pixels';
import { writePcDictionary } from '../formats/renderware/textures/pc-dictionary';
import { entryAt, fileRef } from '../library/entry';
import { editParts } from '../workspace/edits';
import { partBaseOf } from '../workspace/part-base';
import { toIndexed } from './quantise';
import { matchFiles } from './texture-files';
import { TextureNames } from './texture-names';
import { texturePart } from './texture-part';

const textures = new TextureNames(['road', 'road', 'a/b.c', 'a/b.c', 'sign R', ''].map((name) => ({ name })));
const matched = (...paths) =>
  matchFiles(paths, 'CITY.TXD', textures, formats).map(({ name, reason }) => name ?? `! ${reason}`);

test.each([
  ['ROAD.PNG', 'road'],
  ['Pictures/road (2).tga', 'road (2)'],
  ['City_CITY.TXD_road.png', 'road'],
  ['city.txd_road (2).png', 'road (2)'],
  ['City_CITY.TXD_road (1).png', 'road'],
  ['City_CITY.TXD_a_b (2).c.png', 'a_b.c (2)'],
  ['City_CITY.TXD_sign R.png', 'sign R'],
  ['City_CITY.TXD_unnamed.png', '.png'],
  ['City_CITY.TXD_new.png', 'new'],
  ['road level 0.png', 'road'],
  ['road B.png', 'road B'],
  ['OTHER.TXD/road.png', 'road'],
])('%s is for %s', (path, name) => expect(matched(path)).toEqual([name]));

test.each([
  ['City_CITY.TXD_road level 2.png', 'mip level 2 of road'],
  ['road level 1.png', 'mip level 1 of road'],
  ['City_CITY.TXD_road RGB (1).png', 'only the channels RGB of road'],
  ['road level 0 A.png', 'only the channels A of road'],
  ['City_BUILD.DFF_road UV layout.png', 'UV layout'],
  ['Bay_BAY.TXD_road.png', 'saved from Bay_BAY.TXD'],
  ['City/OTHER.TXD/road.png', 'outside'],
  ['road.psd', 'not a PNG'],
])('%s is passed over: %s', (path, reason) => expect(matched(path)[0]).toMatch(new RegExp(`^! .*${reason}`)));

test('of a whole export only the dictionary’s folder counts, and two files for one texture are both refused', () => {
  expect(matched('City/CITY.TXD/road.png', 'City/road.png')).toEqual(['road', expect.stringContaining('outside')]);
  expect(matched('road.png', 'CITY.TXD_road.png')).toEqual(Array(2).fill(expect.stringContaining('Another file')));
});

test('an offer counts from the original, and its preview is what applying it gives', async () => {
  const fence = paint(32, (x) => [9, 9, 9, (x & 1) * 255]);
  const photo = (blue) => paint(32, (x, y) => [x * 8, y * 8, blue, 255]);
  const PATH = 'TOASTART/A.TXD';
  const tab = await visit(newDisk({ [PATH]: writePcDictionary([{ name: 'fence', levels: [toIndexed(fence, 16)] }]) }));
  async function offerOf(level, keepsAlpha) {
    const entry = entryAt(tab.workspace.tree, `Game/${PATH}`);
    const base = await partBaseOf(tab.editing, entry);
    const files = [{ path: 'fence.png', file: new Blob([encodePng(level)]) }];
    const found = await tab.workspace.run('action', (api) =>
      api.offerTextures(fileRef(entry), base, files, { keepsAlpha }),
    );
    async function apply(depth) {
      const [{ name, png, usual, wanted }] = found.offers;
      const preview = await tab.workspace.run('action', (api) =>
        api.previewTexture(fileRef(entry), base, name, png, { ...usual, ...wanted, depth }, 32),
      );
      const part = texturePart(name, new Uint8Array(await png.arrayBuffer()), usual, { ...wanted, depth });
      await editParts(tab.editing, entry.path, 'paint', [part]);
      expect(toRgba((await read('A.TXD', await tab.bytesAt(PATH))).assets[0].pictures[0].levels[0])).toEqual(preview);
      return part.value;
    }
    return { ...found, apply };
  }

  expect(await offerOf(fence, true)).toMatchObject({ offers: [], sameCount: 1 });
  expect(await (await offerOf(photo(1), false)).apply(32)).toEqual({ depth: 32, keepsAlpha: false });
  const second = await offerOf(photo(2), true);
  expect(second.offers[0].choices.map(({ depth }) => depth)).toEqual([4, 8, 32]);
  expect(second.offers[0].notes.join()).toContain('the old alpha is kept');
  expect(await second.apply(4)).toBeUndefined();
});
