import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { convertInMemory } from '../../../testing/convert';
import { fromHex, read, readAsset } from '../../../testing/formats';
import { libraryOf } from '../../../testing/library';
import { TextureSearch } from '../../compose/textures';
import { concat, Writer } from '../binary/writer';
import { toRgba } from '../codecs/pixels';

const fixture = (name) => readFileSync(`e2e/fixtures/outside/${name}`);
const pictureOf = async (name, bytes = fixture(name)) => (await readAsset(name, bytes)).pictures[0];
const QUARTERS = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255];

/** How far the middles of a fixture's four quarters are from these colours. */
function errorOf({ levels }, wanted = QUARTERS) {
  const { width, height, data } = toRgba(levels[0]);
  expect([width, height]).toEqual([32, 16]);
  const found = [4 * 32 + 8, 4 * 32 + 24, 12 * 32 + 8, 12 * 32 + 24].flatMap((at) => [
    ...data.subarray(at * 4, at * 4 + 4),
  ]);
  return Math.max(...found.map((value, at) => Math.abs(value - wanted[at])));
}

test.each([
  ['baseline.jpg', '24-bit RGB'],
  ['progressive.jpg', '24-bit RGB'],
  ['rgb.jpg', '24-bit RGB'],
  ['turned.jpg', '24-bit RGB'],
  ['cmyk.jpg', '32-bit CMYK'],
  ['ycck.jpg', '32-bit CMYK'],
  ['runs.tga', '32-bit RGBA'],
  ['mapped.tga', '8-bit indexed'],
])('%s, from another program, is read and exported as a PNG', async (name, depth) => {
  const picture = await pictureOf(name);
  expect(picture.depth).toBe(depth);
  expect(errorOf(picture)).toBeLessThan(4);
  const { file, loader } = await libraryOf({ [`a/${name}`]: fixture(name) });
  const { outputs, problems } = await convertInMemory(file(name), loader, { models: 'GLB' });
  expect(problems).toEqual([]);
  expect(toRgba((await pictureOf('a.png', outputs[0].bytes)).levels[0])).toEqual(toRgba(picture.levels[0]));
});

describe('JPEG', () => {
  const file = fixture('baseline.jpg');
  const frameAt = file.indexOf(Buffer.of(0xff, 0xc0));
  const patched = (offset, hex) => {
    const copy = Uint8Array.from(file);
    copy.set(fromHex(hex), frameAt + offset);
    return copy;
  };

  test('grey', async () => {
    const greys = [76, 150, 29, 255].flatMap((grey) => [grey, grey, grey, 255]);
    expect(errorOf(await pictureOf('grey.jpg'), greys)).toBeLessThan(3);
  });

  test.each([
    [2, [1, 0, 3, 2]],
    [3, [3, 2, 1, 0]],
    [4, [2, 3, 0, 1]],
  ])('EXIF orientation %i, in Intel byte order, is applied', async (value, order) => {
    const exif = new Writer()
      .u8(0xff, 0xe1, 0, 30)
      .name('Exif', 6)
      .name('II*', 4)
      .u32(8)
      .u16(1, 0x112, 3)
      .u32(1, value);
    const picture = await pictureOf('a', concat([file.subarray(0, 2), exif.finish(), file.subarray(2)]));
    expect(
      errorOf(
        picture,
        order.flatMap((at) => QUARTERS.slice(at * 4, at * 4 + 4)),
      ),
    ).toBeLessThan(4);
  });

  test('stray bytes between its segments and after its end do no harm', async () => {
    const untidy = concat([file.subarray(0, frameAt), fromHex('0102 ffff'), file.subarray(frameAt), file]);
    expect(errorOf(await pictureOf('a', untidy))).toBeLessThan(4);
  });

  test('without its end marker it is shown with a warning, and cut any shorter it is damaged', async () => {
    const { assets, warnings } = await read('a.jpg', file.subarray(0, -2));
    expect(errorOf(assets[0].pictures[0])).toBeLessThan(4);
    expect(warnings[0].message).toMatch(/no end marker/);
    expect((await read('a.jpg', file.subarray(0, -9))).failure.kind).toBe('damaged');
  });

  test.each([
    ['a size past the limit', 5, 'ffff ffff', 'limit', /picture side/],
    ['a size that its bytes cannot fill', 5, '2000 2000', 'damaged', /too few bytes/],
    ['arithmetic coding', 1, 'c9', 'unsupported', /Save it again/],
    ['12-bit samples', 4, '0c', 'unsupported', /12 bits/],
  ])('%s is refused before decoding', async (_, offset, hex, kind, message) => {
    expect((await read('a.jpg', patched(offset, hex))).failure).toMatchObject({
      kind,
      message: expect.stringMatching(message),
    });
  });
});

describe('TGA', () => {
  const tga = ({ type, bits, descriptor = 0x20, map = [0, 0, 0], width = 2, height = 1 }, data) =>
    new Writer()
      .u8(2, Number(map[1] > 0), type)
      .u16(map[0], map[1])
      .u8(map[2])
      .u16(0, 0, width, height)
      .u8(bits, descriptor)
      .name('id')
      .bytes(fromHex(data))
      .finish();
  const pixelsOf = async (bytes) =>
    Buffer.from(toRgba((await pictureOf('a.tga', bytes)).levels[0]).data).toString('hex');

  test.each([
    ['15 bits', { type: 2, bits: 15 }, '00fc 1f00', 'ff0000ff0000ffff'],
    ['16 bits, whose top bit is not alpha', { type: 2, bits: 16 }, '00fc 1f00', 'ff0000ff0000ffff'],
    ['16 bits with alpha', { type: 2, bits: 16, descriptor: 0x21 }, '00fc 1f00', 'ff0000ff0000ff00'],
    ['24 bits', { type: 2, bits: 24 }, '010203 040506', '030201ff060504ff'],
    ['32 bits', { type: 2, bits: 32 }, '01020380 04050600', '0302018006050400'],
    ['32 bits with no alpha in them', { type: 2, bits: 32, descriptor: 0x28 }, '01020300 04050600', '030201ff060504ff'],
    ['grey and alpha', { type: 3, bits: 16 }, '1080 2040', '1010108020202040'],
    ['a map that starts at 5', { type: 1, bits: 8, map: [5, 2, 24] }, '010203 040506 0605', '060504ff030201ff'],
    ['16-bit indices', { type: 1, bits: 16, map: [256, 2, 15] }, '007c 1f00 0101 0001', '0000ffffff0000ff'],
    ['a map that it does not use', { type: 2, bits: 24, map: [0, 1, 16] }, 'ffff 010203 040506', '030201ff060504ff'],
  ])('%s', async (_, header, data, pixels) => {
    expect(await pixelsOf(tga(header, data))).toBe(pixels);
  });

  test.each([
    [0x00, '3412'],
    [0x10, '4321'],
    [0x20, '1234'],
    [0x30, '2143'],
  ])('descriptor %i picks the first corner', async (descriptor, order) => {
    const pixels = await pixelsOf(tga({ type: 3, bits: 8, descriptor, height: 2 }, '01020304'));
    expect(pixels).toBe(order.replace(/./g, '0$&0$&0$&ff'));
  });

  test('a run goes on into the next row', async () => {
    expect(await pixelsOf(tga({ type: 11, bits: 8, height: 2 }, '8207 0009'))).toBe(`${'070707ff'.repeat(3)}090909ff`);
  });

  test('its extension area can say that the fourth byte is not alpha', async () => {
    const picture = tga({ type: 2, bits: 32, width: 1 }, '01020380');
    const withType = (type) =>
      new Writer()
        .bytes(picture)
        .u16(495)
        .zeros(492)
        .u8(type)
        .u32(picture.length, 0)
        .name('TRUEVISION-XFILE.', 18)
        .finish();
    expect([await pixelsOf(withType(2)), await pixelsOf(withType(3))]).toEqual(['030201ff', '03020180']);
  });

  test.each([
    [{ type: 2, bits: 24 }, '010203 04'],
    [{ type: 10, bits: 24 }, '01 010203 04'],
    [{ type: 10, bits: 32, width: 8000, height: 8000 }, 'ff01020304'],
  ])('one that is cut short is damaged', async (header, data) => {
    expect((await read('a.tga', tga(header, data))).failure.kind).toBe('damaged');
  });
});

test.each(['runs.tga', 'baseline.jpg'])('%s beside a model serves as its texture', async (name) => {
  const { loader } = await libraryOf({ 'a/car.dff': new Uint8Array(), [`a/${name}`]: fixture(name) });
  const search = new TextureSearch([name.slice(0, -4)], 'a/car.dff', loader);
  await search.lookAround('near');
  expect([...search.found.values()].map(({ path }) => path)).toEqual([`a/${name}`]);
});
