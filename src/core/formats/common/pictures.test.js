import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { fromHex, read, readAsset } from '../../../testing/formats';
import { encodePng } from '../../exporters/png';
import { Writer } from '../binary/writer';
import { bandOf, toRgba } from '../codecs/pixels';

const levelOf = async (bytes) => (await readAsset('picture', bytes)).pictures[0].levels[0];
const pixelsOf = async (bytes) => [...toRgba(await levelOf(bytes)).data];
const bitmap = (width, height, bits, compression, colours, data) =>
  new Writer().u32(40, width, height).u16(1, bits).u32(compression, 0, 0, 0, colours, 0).bytes(fromHex(data)).finish();
const bmp = (...fields) =>
  new Writer()
    .name('BM')
    .u32(0, 0, 54 + fields[4] * 4)
    .bytes(bitmap(...fields))
    .finish();

test('a BMP is stored bottom row first, and a zero fourth byte is not alpha', async () => {
  expect(await pixelsOf(bmp(1, 2, 24, 0, 0, '01020300 04050600'))).toEqual([6, 5, 4, 255, 3, 2, 1, 255]);
  expect(await pixelsOf(bmp(1, -1, 32, 0, 0, '01020300'))).toEqual([3, 2, 1, 255]);
});

test('a run-length BMP stays indexed', async () => {
  expect([...(await levelOf(bmp(5, 1, 8, 1, 2, '00000000 ffffff00 0201 0003 00010000 0001'))).data]).toEqual([
    1, 1, 0, 1, 0,
  ]);
});

test('an icon takes its alpha from its mask', async () => {
  const image = bitmap(2, 2, 24, 0, 0, '0000ff ff0000 0000 40000000');
  expect(await pixelsOf(new Writer().u16(0, 1, 1).zeros(8).u32(image.length, 22).bytes(image).finish())).toEqual([
    255, 0, 0, 255, 0, 0, 255, 0,
  ]);
});

test('a DDS follows its channel masks', async () => {
  const file = new Writer()
    .name('DDS ')
    .u32(124, 0, 1, 1)
    .zeros(56)
    .u32(32, 0x41, 0, 16, 0xf00, 0xf0, 0xf, 0xf000)
    .zeros(20)
    .u16(0x4321);
  expect(await pixelsOf(file.finish())).toEqual([0x33, 0x22, 0x11, 0x44]);
});

test('16-bit grey PNG is read, and ours keeps indices and the colour under zero alpha', async () => {
  expect(await pixelsOf(encode({ width: 1, height: 1, depth: 16, channels: 1, data: Uint16Array.of(0x8080) }))).toEqual(
    [128, 128, 128, 255],
  );
  const level = {
    encoding: 'indexed',
    width: 2,
    height: 1,
    data: Uint8Array.of(1, 0),
    palette: Uint8Array.of(1, 2, 3, 255, 9, 8, 7, 0),
  };
  expect(await levelOf(encodePng(level))).toEqual(level);
});

test('an interlaced PNG of one bit a pixel', async () => {
  // Made by ImageMagick.
  const file = fromHex(`89504e470d0a1a0a 0000000d49484452 00000005000000030100000001 044ac8c3
    0000001249444154 08d7636860000107206e60e0000009d60149 432ccaf8 0000000049454e44ae426082`);
  const reds = (await pixelsOf(file)).filter((_, at) => at % 4 === 0);
  expect(reds.map((red) => red / 255).join('')).toBe('100000000101100');
  const level = await levelOf(file);
  const rows = [0, 1, 2].flatMap((top) => [...bandOf(level, top, 1).data]);
  expect(rows).toEqual(await pixelsOf(file));
});

test('a row of a BMP is read without the others', async () => {
  const level = await levelOf(bmp(1, 3, 24, 0, 0, '01020300 04050600 07080900'));
  Object.defineProperty(level, 'data', { value: undefined });
  expect([...bandOf(level, 2, 1).data]).toEqual([3, 2, 1, 255]);
});

test('an OS/2 bitmap has short sizes and three bytes a colour', async () => {
  const file = new Writer().name('BM').u32(0, 0, 32, 12).u16(2, 1, 1, 1).bytes(fromHex('010203 040506 40000000'));
  expect(await pixelsOf(file.finish())).toEqual([3, 2, 1, 255, 6, 5, 4, 255]);
});

test('an indexed icon stays indexed, with a clear twin of the colour under its mask', async () => {
  const image = bitmap(3, 2, 1, 0, 2, '01020300 04050600 60000000 20000000');
  const level = await levelOf(new Writer().u16(0, 1, 1).zeros(8).u32(image.length, 22).bytes(image).finish());
  expect([level.encoding, ...toRgba(level).data]).toEqual(['indexed', 3, 2, 1, 255, 6, 5, 4, 255, 6, 5, 4, 0]);
});

test('a DDS with a DX10 header is read, and a cube map says what is left out', async () => {
  const header = new Writer().name('DDS ').u32(124, 0, 1, 1).zeros(56).u32(32, 4).name('DX10').zeros(24);
  const file = header.u32(0x200).zeros(12).u32(72, 3, 4, 1, 0).bytes(fromHex('00f8 0000 00000000'));
  const { assets, warnings } = await read('a.dds', file.finish());
  expect([...toRgba(assets[0].pictures[0].levels[0]).data]).toEqual([255, 0, 0, 255]);
  expect(warnings[0].message).toMatch(/cube map/);
});
