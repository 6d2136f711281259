import { expect, test } from 'vitest';
import { fromHex, read, readAsset, withWord } from '../../../../testing/formats';
import { Writer } from '../../binary/writer';
import { toRgba } from '../../codecs/pixels';
import { writeChunk, writeString, writeStruct } from '../chunk';

const dictionary = (...textures) =>
  writeChunk(0x16, [
    writeStruct(new Writer().u16(textures.length, 0)),
    ...textures.map((parts) => writeChunk(0x15, parts)),
  ]);
const header = (platform, raster, format, width, height) =>
  new Writer().u32(platform, 0x1102).name('t', 64).u32(raster, format).u16(width, height).u8(16, 1, 4, 0);
const direct3d = (platform, raster, format, pixel) => [
  writeStruct(header(platform, raster, format, 1, 1).u32(pixel.length).bytes(pixel)),
];
const pixelsOf = async (texture) => [
  ...toRgba((await readAsset('a.txd', dictionary(texture))).pictures[0].levels[0]).data,
];

test.each([
  ['1555', 8, 0x100, 1, '1f80', [0, 0, 255, 255]],
  ['565', 8, 0x200, 0, 'e007', [0, 255, 0, 255]],
  ['4444', 8, 0x300, 1, '2143', [0x33, 0x22, 0x11, 0x44]],
  ['grey', 8, 0x400, 0, '7b', [123, 123, 123, 255]],
  ['8888', 9, 0x500, 21, '01020304', [3, 2, 1, 4]],
  ['888', 9, 0x600, 22, '01020300', [3, 2, 1, 255]],
  ['555', 8, 0xa00, 0, '007c', [255, 0, 0, 255]],
  ['grey and alpha', 9, 0, 51, '1020', [16, 16, 16, 32]],
])('Direct3D %s', async (_, platform, raster, format, pixel, expected) => {
  expect(await pixelsOf(direct3d(platform, raster, format, fromHex(pixel)))).toEqual(expected);
});

test('Xbox pixels are in Morton order until the short side runs out', async () => {
  const pixels = await pixelsOf([writeStruct(header(5, 0x400, 0, 4, 2).u32(8).u8(0, 1, 2, 3, 4, 5, 6, 7))]);
  expect(pixels.filter((_, at) => at % 4 === 0)).toEqual([0, 1, 4, 5, 2, 3, 6, 7]);
});

function ps2(depth, raster, version, pixels, palette = new Uint8Array(0)) {
  const fields = new Writer().u32(2, 1, depth).u16(raster, version).zeros(32).u32(pixels.length, palette.length, 0, 0);
  const data = writeChunk(1, [writeStruct(fields), writeChunk(1, [pixels, palette])]);
  return [writeStruct(new Writer().name('PS2', 4).u32(0x1102)), writeString('t'), writeString(''), data];
}

test('PS2 alpha is doubled, 16-bit red is lowest, and palette bits 3 and 4 are exchanged', async () => {
  expect(await pixelsOf(ps2(32, 0x504, 0, fromHex('01020380 01020340')))).toEqual([1, 2, 3, 255, 1, 2, 3, 127]);
  expect(await pixelsOf(ps2(16, 0x104, 0, fromHex('1f80 007c')))).toEqual([255, 0, 0, 255, 0, 0, 255, 0]);
  const palette = new Uint8Array(1024).map((_, at) => (at % 4 === 0 ? at / 4 : 0));
  expect(await pixelsOf(ps2(8, 0x2504, 0, fromHex('0810'), palette))).toEqual([16, 0, 0, 0, 8, 0, 0, 0]);
});

test('a texture for another platform does not hide the next', async () => {
  const { assets, warnings } = await read(
    'a.txd',
    dictionary(direct3d(6, 0, 0, fromHex('00')), direct3d(8, 0x400, 0, fromHex('01'))),
  );
  expect([assets[0].pictures.length, warnings[0].kind]).toEqual([1, 'unsupported']);
});

test.each([1 << 30, 150, 60])('a first texture that claims %i bytes does not hide the others', async (size) => {
  const file = dictionary(...['01', '02', '03'].map((pixel) => direct3d(8, 0x400, 0, fromHex(pixel))));
  const { assets, warnings } = await read('a.txd', withWord(file, 32, size));
  expect(assets[0].pictures.map(({ levels }) => levels[0].data[0]).slice(-2)).toEqual([2, 3]);
  expect(warnings[0].kind).toBe('damaged');
});

test('a count that is too high repeats no texture, even after a foreign chunk', async () => {
  const texture = writeChunk(0x15, direct3d(8, 0x400, 0, fromHex('01')));
  const file = writeChunk(0x16, [writeStruct(new Writer().u16(3, 0)), writeChunk(0x999), texture]);
  const { assets, warnings } = await read('a.txd', file);
  expect([assets[0].pictures.length, warnings[0].message]).toEqual([1, 'texture 2 of 3: expected TEXTURENATIVE here.']);
});
