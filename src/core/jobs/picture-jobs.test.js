import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { mashed } from '../../games/mashed/game';
import { libraryOf, newWorkspace, picked, sampleLibrary } from '../../testing/library';
import { assetOf } from '../assets/asset';
import { lazyLevel, levelByRows } from '../assets/pictures';
import { texturesToSave } from '../assets/scene';
import { toRgba } from '../formats/codecs/pixels';
import { whole } from '../formats/format';
import { writeTim } from '../formats/playstation/tim';
import { entryAt, fileRef } from '../library/entry';
import { largestBuffersOf } from './picture-jobs';

const ALL = { red: true, green: true, blue: true, alpha: true };

/** Runs a job and clones its result, as a real worker's message would. */
const ask = async (workspace, job) => structuredClone(await workspace.run('selection', job));
const describe = async (workspace, file, kind) =>
  assetOf((await ask(workspace, (api) => api.describe(file, 'near'))).contents, kind);

/** Opens a dictionary of five pictures with two levels each, which records each time that it is read or unpacked. */
async function watchedDictionary(side, makeLevel) {
  const events = [];
  const picture = (_, index) => ({
    name: `t${index}`,
    platform: 'PC',
    depth: '32-bit',
    levels: [side, 1].map(
      (width, level) =>
        makeLevel?.() ??
        lazyLevel({ encoding: 'rgba', width, height: width }, () => {
          events.push(`unpack ${index}.${level}`);
          return new Uint8Array(width * width * 4).fill(index * 10 + level);
        }),
    ),
  });
  function read() {
    events.push('read');
    return [{ kind: 'pictures', isDictionary: true, pictures: Array.from({ length: 5 }, picture) }];
  }
  const format = { id: 'watched', label: 'Watched', kind: 'picture', names: /\.watched$/, read: whole(read) };
  const workspace = newWorkspace({ game: { ...mashed, formats: [format] } });
  await workspace.open(picked({ 'a.watched': 'x' }));
  const { pictures } = await describe(workspace, fileRef(entryAt(workspace.tree, 'a.watched')), 'pictures');
  return { workspace, pictures, events };
}

test.each([
  ['small', 2],
  ['too large for the cache', 4096],
])('opening a dictionary that is %s unpacks nothing, and painting unpacks one level', async (_, side) => {
  const { workspace, pictures, events } = await watchedDictionary(side);
  expect(pictures.map(({ levels }) => levels[0].width)).toEqual(Array(5).fill(side));
  expect(events).toEqual(['read']);
  const { shown } = await ask(workspace, (api) => api.pixels(pictures[3].levels[1], ALL));
  expect([...shown.data]).toEqual([31, 31, 31, 31]);
  expect(events).toEqual(['read', 'unpack 3.1']);
});

test('a huge picture is shown, zoomed into, pointed at and saved without ever being whole in memory', async () => {
  const [width, height] = [2100, 2050];
  const indexAt = (x, y) => (x * 7 + y * 13) % 3;
  const palette = Uint8Array.of(9, 0, 0, 255, 0, 8, 0, 255, 0, 0, 7, 0);
  let mostRows = 0;
  const { workspace, pictures } = await watchedDictionary(0, () =>
    levelByRows({ encoding: 'indexed', width, height, palette }, (top, count) => {
      mostRows = Math.max(mostRows, count);
      const indices = new Uint8Array(width * count);
      for (let at = 0; at < indices.length; at++) indices[at] = indexAt(at % width, top + Math.floor(at / width));
      return indices;
    }),
  );
  const [level] = pictures[0].levels;
  const { shown, alpha } = await ask(workspace, (api) => api.pixels(level, ALL));
  expect([shown.width, alpha]).toEqual([2048, 'cut-out']);
  const detail = await ask(workspace, (api) =>
    api.detail(level, ALL, { left: 2097, top: 2046, width: 3, height: 1 }, 3),
  );
  expect(detail.data).toEqual(palette);
  expect((await ask(workspace, (api) => api.pixelAt(level, 2099, 2049))).index).toBe(indexAt(2099, 2049));
  expect((await ask(workspace, (api) => api.thumbnail(level, 64))).width).toBe(64);
  const { data } = decode(await ask(workspace, (api) => api.png(level, { ...ALL, red: false })));
  expect([data.length, data.findIndex((index, at) => index !== indexAt(at % width, Math.floor(at / width)))]).toEqual([
    width * height,
    -1,
  ]);
  expect(mostRows).toBeLessThan(height / 4);
});

test('a TIM is painted with the palette and the channels that are asked for', async () => {
  const palettes = [0x001f, 0xfc00].map((colour) => Array(256).fill(colour));
  const { workspace, file } = await libraryOf({ 'a.tim': writeTim(2, Uint8Array.of(7, 9), palettes) });
  const [{ paletteRows }] = (await describe(workspace, file('a.tim'), 'pictures')).pictures;
  const paint = (level, channels = ALL) => ask(workspace, (api) => api.pixels(level, channels));
  const first = (bytes) => [...bytes.subarray(0, 4)];

  const { shown } = await paint(paletteRows[1].level, { ...ALL, blue: false });
  const { rgba, index } = await ask(workspace, (api) => api.pixelAt(paletteRows[1].level, 1, 0));
  expect([first(shown.data), [...rgba], index]).toEqual([[0, 0, 0, 255], [0, 0, 255, 255], 9]);
  expect(first((await paint(paletteRows[0].level)).shown.data)).toEqual([255, 0, 0, 255]);
  expect(first((await paint(paletteRows[1].semiTransparent)).shown.data)).toEqual([255, 255, 255, 255]);
});

test.each([
  ['red green blue', [10, 20, 30, 255]],
  ['red blue alpha', [10, 0, 30, 40]],
  ['green', [20, 20, 20, 255]],
  ['alpha', [40, 40, 40, 255]],
  ['', [0, 0, 0, 255]],
])('a pixel is painted with only the channels "%s"', async (names, expected) => {
  const level = { encoding: 'rgba', width: 1, height: 1, data: Uint8Array.of(10, 20, 30, 40) };
  const { workspace, pictures } = await watchedDictionary(1, () => level);
  const channels = Object.fromEntries(Object.keys(ALL).map((name) => [name, names.includes(name)]));
  expect([...(await ask(workspace, (api) => api.pixels(pictures[0].levels[0], channels))).shown.data]).toEqual(
    expected,
  );
});

test('a font names its atlas, and a model brings only the textures that it uses', async () => {
  const { workspace, file } = await sampleLibrary();
  const [{ atlas }] = (await describe(workspace, file('DOTS.RWF'), 'font')).pages;
  expect([atlas.file.name, atlas.level, atlas.data]).toEqual(['DOTS.TXD', 0, undefined]);
  const { textures } = await describe(workspace, file('PEBBLE0.DFF'), 'scene');
  expect([...textures.keys()]).toEqual(['paint_red']);
  expect(textures.get('paint_red').picture.levels[0].encoding).toBe('rgba');
});

test('a scene’s pixels can be handed over twice, and are saved with their palette', async () => {
  const { workspace, file } = await sampleLibrary();
  const handOver = async () => {
    const { contents } = await workspace.run('selection', (api) => api.describe(file('PEBBLE0.DFF'), 'near'));
    const scene = assetOf(contents, 'scene');
    return structuredClone(scene, { transfer: largestBuffersOf(scene) });
  };
  const [first, second] = [await handOver(), await handOver()];
  const { levels } = texturesToSave(second).get('paint_red').picture;
  expect(levels.map(({ encoding }) => encoding)).toEqual(['indexed']);
  expect(Buffer.compare(toRgba(levels[0]).data, first.textures.get('paint_red').picture.levels[0].data)).toBe(0);
});
