import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formats, fromHex, read, readAsset, withWord } from '../../../testing/formats';
import { survey } from '../../inspect/scan';
import { blobFiles, bytesSource, readWhole } from '../binary/source';
import { concat, Writer } from '../binary/writer';
import { packLzss, unpackLzss } from '../codecs/lzss';
import { toRgba } from '../codecs/pixels';
import { decodeClip } from '../decode-clip';
import { frameDecoder } from '../decode-movie';
import { openAddress } from '../open-address';
import { writeLzssTable } from './lzss-archive';
import { discSectors, rawDisc, rawSector, strFrame } from './testing';

async function unpackAll(name, bytes) {
  const { members } = await readAsset(name, bytes);
  const textOf = async ({ steps }) =>
    Buffer.from(await readWhole(await openAddress({ origin: new Blob([bytes]), steps }, blobFiles))).toString('latin1');
  return Object.fromEntries(await Promise.all(members.map(async (member) => [member.name, await textOf(member)])));
}

test('LZSS gives the real disc’s opening bytes, and undoes our own packing', () => {
  expect(unpackLzss([{ packed: fromHex('DF 10 00 00 00 09 EF F0 0C 02') }])).toEqual(
    fromHex('10 00 00 00 09 00 00 00 0C 02'),
  );
  fc.assert(
    fc.property(fc.uint8Array({ max: 3, maxLength: 9000, size: 'max' }), (bytes) =>
      Buffer.from(unpackLzss([{ packed: packLzss(bytes) }])).equals(bytes),
    ),
    { seed: 1, numRuns: 20 },
  );
});

test('a chain carries its ring across blocks, beside a table, used padding and leftovers', async () => {
  const file = new Writer()
    .u32(2)
    .u16(12, 3)
    .u8(7)
    .name('abc')
    .name('old source')
    .padTo(1024)
    .u32(1)
    .u16(11, 6)
    .u8(0, 0xee, 0xf3)
    .padTo(2048);
  file.bytes(writeLzssTable([Buffer.from('one'), Uint8Array.of(0, 1)]).subarray(0, 1024)).name('what is this', 1024);
  expect(await unpackAll('a.npk', file.finish())).toEqual({
    '000.txt': 'abcabcabc',
    '001.txt': 'one',
    '002.bin': '\0\x01',
    'unknown at 0x817.bin': `${'\0'.repeat(1001)}${'what is this'.padEnd(1024, '\0')}`,
    'leftovers.txt': 'old source',
  });
});

test.each([
  ['ISO', (content) => concat(discSectors(content))],
  ['Mode 1', (content) => rawDisc(content, 1)],
  ['Mode 2', (content) => rawDisc(content, 2)],
])('a file of several sectors is read from %s', async (_, make) => {
  const text = 'abcdefg'.repeat(700);
  expect(await unpackAll('image', make(Buffer.from(text)))).toEqual({ 'DATA/FILE.BIN': text });
});

test('only 0x0000 is clear in a TIM, whose stated length may be wrong', async () => {
  const [{ levels, paletteRows }] = (
    await readAsset('a.s1g', new Writer().u32(0x10, 2, 999, 0).u16(3, 1, 0, 0x8000, 0x0010).finish())
  ).pictures;
  expect([...toRgba(levels[0]).data]).toEqual([0, 0, 0, 0, 0, 0, 0, 255, 132, 0, 0, 255]);
  expect([...paletteRows[0].semiTransparent.data].filter((_, at) => at % 4 === 0)).toEqual([0, 255, 0]);
});

/** Four pixels of colour 1, under `rows` rows of `width` colours that count up from 1. */
const indexedTim = (flags, width, rows = 1) =>
  new Writer()
    .u32(0x10, flags, 12 + width * rows * 2, 0)
    .u16(width, rows, ...Array.from({ length: width * rows }, (_, at) => at))
    .u32(16, 0)
    .u16(1, 2, ...Array(2).fill(flags & 1 ? 0x0101 : 0x1111))
    .finish();

test.each([
  [0x0028f609, 256, '8-bit indexed'],
  [0x00006188, 16, '4-bit indexed'],
])('a TIM with the flags %i is read by their low four bits, wherever it lies', async (flags, width, depth) => {
  const file = indexedTim(flags, width);
  expect((await readAsset('nameless', file)).pictures[0].depth).toBe(depth);
  expect((await readAsset('a.tim', withWord(file, 8, 0))).pictures[0].depth).toBe(depth);
  expect((await readAsset('a.lpk', writeLzssTable([file]))).members[0].name).toBe('000.tim');
  const { hits } = await survey(bytesSource(concat([new Uint8Array(5), file, packLzss(file)])), formats);
  expect(hits.map(({ name }) => name.slice(11))).toEqual(['picture.tim', 'in LZSS.tim']);
});

test('a first word of 0x10 alone does not make a TIM', async () => {
  const wrongLength = withWord(indexedTim(0x0028f609, 256), 8, 500);
  const clump = new Writer()
    .u32(0x10, 0x129, 0x1c020037, 1, 12, 0x1c020037)
    .zeros(0x129 - 12)
    .finish();
  expect((await read('nameless', wrongLength)).format).toBeUndefined();
  expect((await survey(bytesSource(wrongLength), formats)).hits).toEqual([]);
  expect((await read('a.tim', clump)).format.id).toBe('dff');
});

test.each([
  [8, 64, 1, [1, 17, 33, 49]],
  [8, 32, 2, [1, 17, 33, 49]],
  [8, 20, 2, [1, 17, 21, 37]],
  [9, 512, 1, [1, 257]],
])('a TIM with the flags %i and %i × %i colours has every palette', async (flags, width, rows, expected) => {
  const [{ paletteRows }] = (await readAsset('a.tim', indexedTim(flags, width, rows))).pictures;
  const colours = paletteRows.map(({ level }) => toRgba(level).data);
  expect(colours.map(([red, green]) => (red >> 3) | ((green >> 3) << 5))).toEqual(expected);
});

const raws = [rawSector(strFrame(1, 40, 1)), rawSector(strFrame(2, 40, 9)), rawSector(strFrame(3, 80))];
test.each([
  ['raw', concat(raws)],
  ['2,336-byte', concat(raws.map((sector) => sector.subarray(16)))],
  ['2,048-byte', concat(raws.map((sector) => sector.subarray(24, 2072)))],
  ['Windows', concat([new Writer().name('RIFF', 8).name('CDXA', 36).finish(), ...raws])],
])('in a %s STR, a frame of unknown version does not hide its neighbours', async (_, file) => {
  const decoder = frameDecoder(bytesSource(file), await readAsset('movie', file));
  const frames = [await decoder.frame(0), await decoder.frame(1), await decoder.frame(2)];
  expect(frames.map(({ data, fault }) => fault ?? data[0][0])).toEqual([
    138,
    expect.stringContaining('version 9'),
    148,
  ]);
});

test('an XA file has a clip for each channel', async () => {
  const sector = (channel, coding) =>
    rawSector(new Writer().zeros(4).u8(4, 4).zeros(10).u8(0xf1).finish(), { submode: 0x64, channel, coding });
  const file = concat([sector(0, 1), sector(1, 4), sector(0, 1)]);
  const { clips } = await readAsset('a.xa', file);
  expect(clips.map(({ rate, channels, frames }) => [rate, channels, frames])).toEqual([
    [37_800, 2, 4032],
    [18_900, 1, 4032],
  ]);
  expect([...(await decodeClip(bytesSource(file), clips[0], 0, 1))]).toEqual([256, -256]);
});

test('a cabinet says to install it first', async () => {
  expect((await read('data1.cab', Buffer.from('ISc(0000'))).failure.message).toContain('Install the game');
});

test.each([0, 1, 2])('a chain whose block %i is damaged is reported, and its rest is no member', async (damaged) => {
  const chain = (blocks) =>
    concat(
      Array.from({ length: blocks }, (_, at) =>
        new Writer()
          .u32(blocks - at)
          .u16(12, 3)
          .u8(7)
          .name('abc')
          .padTo(1024)
          .finish(),
      ),
    );
  const { assets, warnings } = await read('a.npk', withWord(concat([chain(6), chain(2)]), damaged * 1024, 77));
  expect(warnings).toMatchObject([{ kind: 'damaged' }]);
  const sizes = assets[0].members.filter(({ name }) => name.endsWith('.txt')).map(({ size }) => size);
  expect(sizes).toEqual([damaged * 3, 6].filter(Boolean));
});

test('ordinary bytes are not taken for XA sectors', async () => {
  expect((await read('one.txt', Buffer.from('one'))).format.id).toBe('text');
  expect((await read('grey.raw', new Uint8Array(9000).fill(0x64, 512))).format).toBeUndefined();
});

test('a disc image that is cut short says so', async () => {
  const { warnings } = await read('a.iso', concat(discSectors(new Uint8Array(5000)).slice(0, -1)));
  expect(warnings[0].message).toMatch(/cut short.*DATA\/FILE\.BIN/);
  const sectors = discSectors(new Uint8Array(5000));
  expect((await read('a.iso', concat(sectors.slice(0, 18)))).warnings[0].message).toMatch(/cut short.*folder \/DATA/);
  expect((await read('a.iso', concat(sectors).subarray(0, 33_000))).failure.message).toContain('cut short');
});

test('a disc’s folders count towards the limit on entries', async () => {
  const sectors = discSectors(new Uint8Array());
  const folders = concat([...Array(53).fill(sectors[17].subarray(34, 72)), new Uint8Array(34)]);
  const image = concat([...sectors.slice(0, 17), sectors[17], ...Array(2000).fill(folders)]);
  const { failure } = await read('a.iso', withWord(image, 16 * 2048 + 166, 2001 * 2048));
  expect(failure).toMatchObject({ code: 'viewer limit' });
});
