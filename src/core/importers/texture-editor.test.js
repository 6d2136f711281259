import { zlibSync } from 'fflate';
import { encode as encodeJpeg } from 'jpeg-js';
import { expect, test } from 'vitest';
import { writePiz } from '../../games/mashed/formats/piz';
import { newDisk, visit } from '../../testing/disk';
import { editedFile, imported } from '../../testing/editors';
import { formats, read, readSource, withWord } from '../../testing/formats';
import { picked } from '../../testing/library';
import { paint } from '../../testing/pictures';
import { encodePng } from '../exporters/png';
import { mipChain, toRgba } from '../formats/codecs/pixels';
import { writePcDictionary } from '../formats/renderware/textures/pc-dictionary';
import { editParts } from '../workspace/edits';
import { addMod, readModFor } from '../workspace/mod-list';
import { toIndexed } from './quantise';
import { textureEditor as editor } from './texture-editor';

const flat = (red, side = 8) => paint(side, () => [red, 0, 0, 255]);
const photo = paint(32, (x, y) => [x * 8, y * 8, x + y, 255]);
const fence = paint(8, (x) => [9, 9, 9, (x & 1) * 255]);
const texture = (name, top, colours, levels) => ({
  name,
  levels: mipChain(top, levels).map((level) => (colours ? toIndexed(level, colours) : level)),
});
const TEXTURES = [
  texture('road', flat(1), 256),
  texture('fence', fence, 16, 2),
  texture('Road', flat(2)),
  texture('a/b', flat(3)),
];
const TXD = writePcDictionary(TEXTURES);

const fileOf = async (bytes = TXD, name = 'A.TXD') => ({
  name,
  bytes,
  contents: await read(name, bytes),
  loader: { formats, readSource },
});
const part = (name, level, value) => ({ kind: 'texture', name, content: encodePng(level), value });
const picturesIn = async (bytes, name = 'A.TXD') => (await read(name, bytes)).assets[0].pictures;
const shapeOf = ({ name, depth, levels }) => `${name} ${depth} ${levels[0].width} ×${levels.length}`;
async function applied(parts, file) {
  const skipped = [];
  const bytes = await editor.apply(file ?? (await fileOf()), parts, (_, reason) => skipped.push(reason));
  return { bytes, skipped, pictures: await picturesIn(bytes, file?.name) };
}

test('a part is stored as the old texture was, unless its value says otherwise', async () => {
  const parts = [
    part('new 2', photo),
    part('ROAD', photo),
    part('fence', flat(7), { depth: 32 }),
    part('a_b', photo, { depth: 4, levels: 2 }),
    part('new 1', flat(1)),
  ];
  const { bytes, pictures } = await applied(parts);
  expect(pictures.map(shapeOf)).toEqual([
    'road 8-bit indexed 32 ×6',
    'fence 32-bit RGBA 8 ×2',
    'Road 32-bit RGBA 8 ×4',
    'a/b 4-bit indexed 32 ×2',
    'new 1 32-bit RGBA 8 ×4',
    'new 2 32-bit RGBA 32 ×6',
  ]);
  expect((await applied(parts.toReversed())).bytes).toEqual(bytes);
});

test('an opaque picture takes the old alpha, unless its value says otherwise', async () => {
  const topOf = async (value) => toRgba((await applied([part('fence', flat(7), value)])).pictures[1].levels[0]);
  expect(await topOf()).toEqual(paint(8, (x) => [7, 0, 0, (x & 1) * 255]));
  expect(await topOf({ keepsAlpha: false })).toEqual(flat(7));
});

test('the same part gives each dictionary its own result', async () => {
  const other = await fileOf(
    writePcDictionary([
      texture(
        'fence',
        paint(8, () => [9, 9, 9, 0]),
        16,
        2,
      ),
    ]),
  );
  await applied([part('fence', flat(7))]);
  const { pictures } = await applied([part('fence', flat(7))], other);
  expect(toRgba(pictures[0].levels[0])).toEqual(paint(8, () => [7, 0, 0, 0]));
});

test('equal pixels are no change, and keep lower levels that were drawn by hand', async () => {
  const file = await fileOf(zlibSync(writePcDictionary([{ name: 'a', levels: [flat(1), flat(200, 4)] }])), 'A.TXD.CMP');
  expect(await editor.isUnchanged(file, part('a', flat(1)))).toBe(true);
  expect(await editor.isUnchanged(file, part('a', flat(1), { depth: 8 }))).toBe(false);
  expect((await applied([part('a', flat(1))], file)).bytes).toBe(file.bytes);
  expect(toRgba((await applied([part('a', flat(2))], file)).pictures[0].levels[1])).toEqual(flat(2, 4));
});

test.each([
  [{ value: { depth: 16 } }, '4, 8 or 32'],
  [{ value: { levels: 0.5 } }, 'whole number'],
  [{ value: { Depth: 8 } }, 'only depth, levels and keepsAlpha'],
  [{ value: null }, 'only depth, levels and keepsAlpha'],
  [{ kind: 'string' }, 'no string'],
  [{ content: undefined }, 'road.png, is missing'],
  [{ content: encodePng(photo).slice(0, 99) }, 'Damaged'],
  [{ content: withWord(encodePng(photo), 16, 0x200000) }, '8192 × 32'],
  [{ content: TXD }, 'not a PNG'],
  [{ name: 'x'.repeat(32) }, '31 Latin-1'],
  [{ name: '../x' }, 'safe for a file'],
])('faulty part %# is skipped with its reason, and the others apply', async (fault, reason) => {
  const faulty = { ...part('road', flat(1)), ...fault };
  const { bytes, skipped } = await applied([faulty, part('a_b', photo)]);
  expect(skipped).toEqual([expect.stringContaining(reason)]);
  expect(bytes).toEqual((await applied([part('a_b', photo)])).bytes);
  expect(await editor.isUnchanged(await fileOf(), faulty)).toBe(false);
});

test('a mod’s files have the names of a Converted export, and hold the user’s own PNG', async () => {
  const [file, png, skipped] = [await fileOf(), encodePng(photo), []];
  const files = [
    ['/ROAD (2).PNG', png],
    ['/a_b.jpg', Uint8Array.from(encodeJpeg(photo).data)],
    ['/a_b.png', png],
    ['/cafe\u0301.png', png],
    ['/old/road.png', png],
    ['/road.psd', png],
  ].map(([suffix, bytes]) => ({ suffix, bytes }));
  const parts = await editor.import(file, files, ({ suffix }) => skipped.push(suffix));
  expect(skipped).toEqual(['/a_b.png', '/old/road.png', '/road.psd']);
  expect(parts[0].content).toBe(png);
  expect((await read('', parts[1].content)).format.id).toBe('png');
  parts[0].value = { depth: 8 };
  const exported = await editor.export(file, parts);
  expect(exported.files.map(({ suffix }) => suffix)).toEqual(['/Road (2).png', '/a_b.png', '/café.png']);
  expect(exported.rest).toEqual([{ kind: 'texture', name: 'Road (2)', value: { depth: 8 } }]);
});

const compared = async (textures) => editor.compare(await fileOf(), await fileOf(writePcDictionary(textures)));

test('comparing keeps the author’s depth, level count and alpha', async () => {
  const after = [
    texture('road', photo, 0, 1),
    texture('fence', flat(9), 16, 2),
    ...TEXTURES.slice(2),
    texture('z', photo, 256),
  ];
  const parts = await compared(after);
  expect(parts.map(({ name, value }) => [name, value])).toEqual([
    ['road', { depth: 32, levels: 1 }],
    ['fence', { keepsAlpha: false }],
    ['z', { depth: 8 }],
  ]);
  const describe = (picture) => [shapeOf(picture), toRgba(picture.levels[0])];
  expect((await applied(parts)).pictures.map(describe)).toEqual(
    (await picturesIn(writePcDictionary(after))).map(describe),
  );
  expect(await compared(TEXTURES)).toEqual([]);
});

test.each([
  ['a removed texture', TEXTURES.slice(0, 3)],
  ['a sampler', TEXTURES.with(0, { ...TEXTURES[0], sampler: 0x1101 })],
  ['a lower level', TEXTURES.with(2, { name: 'Road', levels: TEXTURES[2].levels.with(1, flat(99, 4)) })],
  ['a new picture with a hand-drawn lower level', TEXTURES.with(2, { name: 'Road', levels: [flat(9), flat(99, 4)] })],
  ['a repeated name', [...TEXTURES, texture('fence', photo)]],
  ['an unsafe name', [...TEXTURES, texture('c:d', photo)]],
])('parts cannot say %s', async (_, textures) => expect(await compared(textures)).toBeUndefined());

test('lower levels that another filter made are made again', async () => {
  const parts = await compared(TEXTURES.with(2, { name: 'Road', levels: [flat(9), flat(14, 4)] }));
  expect(parts.map(({ name }) => name)).toEqual(['Road (2)']);
});

test('a skin stacks on an old-style mod of the same dictionary', async () => {
  const CAR = 'TOASTART/VEHICLES/Car.piz';
  const pizOf = (bytes) => writePiz([{ name: 'CAR.TXD', hash: 0, bytes }]);
  const tab = await visit(newDisk({ [CAR]: pizOf(TXD), 'toastaudio/a.txt': 'a' }));
  const theirs = pizOf(writePcDictionary(TEXTURES.with(3, texture('a/b', photo))));
  const [root] = await tab.workspace.roots.read(picked({ [`Mod/${CAR}`]: theirs }));
  await editParts(tab.editing, `Game/${CAR}/CAR.TXD`, 'paint', [part('road', flat(50))]);
  await addMod(tab.editing, tab.game, await readModFor(tab.game, root));
  const tops = (await picturesIn(await tab.bytesAt(`${CAR}/CAR.TXD`))).map(({ levels }) => toRgba(levels[0]));
  expect(tops).toEqual([flat(50), fence, flat(2), photo]);
});

test('a GLB for a file that has a dictionary is refused as a model, and not as a picture', async () => {
  const { notes } = await imported(editor, await editedFile('A.DFF', TXD), { '.glb': 'glTF' });
  expect(notes).toEqual([expect.stringContaining('cannot reshape')]);
});
