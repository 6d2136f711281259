import { zipSync, zlibSync } from 'fflate';
import { expect, test } from 'vitest';
import { writeLed } from '../../games/mashed/formats/led';
import { writeMatrices } from '../../games/mashed/formats/mts';
import { writePiz } from '../../games/mashed/formats/piz';
import { placed } from '../../games/mashed/sample/mesh-builder';
import { hash, range } from '../../games/mashed/sample/noise';
import { cone, sea } from '../../games/mashed/sample/props';
import { filesOfTrack, tracksPlacing } from '../../games/mashed/track/links';
import { withWord } from '../../testing/formats';
import { libraryOf, sampleLibrary } from '../../testing/library';
import { encodePng } from '../exporters/png';
import { bytesSource } from '../formats/binary/source';
import { concat, Writer } from '../formats/binary/writer';
import { packLzss } from '../formats/codecs/lzss';
import { rawSector, strFrame } from '../formats/playstation/testing';
import { writeTim } from '../formats/playstation/tim';
import { writeClump } from '../formats/renderware/models/clump';
import { writeWorld } from '../formats/renderware/models/world';
import { writePcDictionary } from '../formats/renderware/textures/pc-dictionary';
import { checkFile } from './check';
import { modelsUsing } from './links';
import { findBytes, survey } from './scan';

const clumpOf = (mesh) => writeClump([{ matrix: placed([0, 0, 0]), mesh }]);

test('the sample has no findings, so each of its bytes belongs to a field', async () => {
  const { files, loader } = await sampleLibrary();
  expect(files.length).toBeGreaterThan(20);
  for (const file of files) expect((await checkFile(file, loader)).findings, file.path).toEqual([]);
});

test.each([
  ['failure', 'a.dff', clumpOf(cone()).subarray(0, 60)],
  ['unread bytes', 'a.led', concat([writeLed([]), Uint8Array.of(1, 2, 3)])],
  ['unread bytes', 'a.dff', concat([clumpOf(cone()), Buffer.from('JUNK'.repeat(5))])],
  ['failure', 'a.str', concat([rawSector(strFrame(1, 40)), rawSector(strFrame(2, 40, 9))])],
  ['wrong checksum', 'a.zip', withWord(zipSync({ 'a.txt': [Buffer.from('hello'), { level: 0 }] }), 35, 0x41414141)],
  ['missing', 'a.dff', clumpOf(sea())],
  ['missing', 'course.lua', 'World_Bsp_Filename("gone.bsp")'],
  ['index out of range', 'a.dff', clumpOf({ ...cone(), indices: cone().indices.with(0, 9999) })],
  ['totals disagree', 'a.bsp', withWord(writeWorld(cone()), 40, 1)],
  ['game limit', 'a.mts', writeMatrices(range(65, () => placed([0, 0, 0])))],
  ['game limit', 'a.pix', writePiz(range(257, (index) => ({ name: `F${index}`, bytes: new Uint8Array(0) })))],
  ['does not rebuild', 'a.pix', withWord(writePiz([{ name: 'A', bytes: Uint8Array.of(1) }]), 0x1100, 5)],
])('a planted fault is found: %s in %s', async (kind, name, bytes) => {
  const { files, loader } = await libraryOf({ [`G/${name}`]: bytes });
  expect(new Set((await checkFile(files[0], loader)).findings.map((finding) => finding.kind))).toEqual(new Set([kind]));
});

test.each([
  ['G/TOASTART/intro.xmv', `${'\0'.repeat(12)}xobX`, ['note']],
  ['G/default.xbe', 'XBEH', ['note']],
  ['G/SLES_531.52', `${'\x7fELF'.padEnd(18, '\0')}\x08`, ['note']],
  ['G/TOASTART/CITY.TXD', 'XBEH', ['note', 'error']],
])(
  'a kind of file that the viewer does not open is no error, unless it is misnamed: %s',
  async (path, bytes, levels) => {
    const { files, loader } = await libraryOf({ [path]: bytes });
    expect((await checkFile(files[0], loader)).findings.map(({ level }) => level)).toEqual(levels);
  },
);

test.each([
  [['COURSE.LUA.glb'], ['note']],
  [['COURSE.LUA.obj/COURSE.obj'], ['note']],
  [
    ['COURSE.LUA.glb', 'other.bsp'],
    ['error', 'error'],
  ],
])('a course script that lacks two files, beside %j, gives %j', async (beside, levels) => {
  const { file, loader } = await libraryOf({
    'G/COURSE.LUA': 'World_Bsp_Filename("a.bsp")\nCollision_Bsp_Filename("b.bsp")',
    ...Object.fromEntries(beside.map((name) => [`G/${name}`, ''])),
  });
  expect((await checkFile(file('COURSE.LUA'), loader)).findings.map(({ level }) => level)).toEqual(levels);
});

test('a texture that only another archive has is still missing', async () => {
  const level = { encoding: 'rgba', width: 1, height: 1, data: new Uint8Array(4) };
  const { files, loader } = await libraryOf({
    'G/a.piz': writePiz([{ name: 'A.DFF', bytes: clumpOf(sea()) }]),
    'G/b.piz': writePiz([{ name: 'B.TXD', bytes: writePcDictionary([{ name: 'Sea', levels: [level] }]) }]),
  });
  expect((await checkFile(files[0], loader)).findings[0].message).toMatch(/has the textures Sea/);
});

test.each([
  ['stored', 0, 300],
  ['fixed', 6, 20],
  ['dynamic', 6, 3000],
])('a scan finds a zlib stream whose first block is %s', async (kind, level, size) => {
  const packed = zlibSync(
    new Uint8Array(size).map((_, at) => 97 + hash(at, 1) * 6),
    { level },
  );
  expect(['stored', 'fixed', 'dynamic'][(packed[2] >> 1) & 3]).toBe(kind);
  const { files, loader } = await libraryOf({ 'G/a.xyz': concat([new Uint8Array(99), packed, new Uint8Array(99)]) });
  expect((await survey(await loader.source(files[0]), loader.formats)).hits).toMatchObject([{ offset: 99, size }]);
});

test('a scan finds what is buried in noise, a TIM inside LZSS included, and nothing else', async () => {
  const noise = (seed) => new Uint8Array(200_001).map((_, at) => hash(at, seed) * 256);
  const tim = writeTim(
    32,
    new Uint8Array(1024).map((_, at) => at % 7),
    [range(256, (index) => index)],
  );
  const png = encodePng({ encoding: 'rgba', width: 1, height: 1, data: new Uint8Array(4) });
  const falseTim = new Writer().u32(0x10, 8, 500, 0).u16(16, 1).finish();
  const buried = [tim, packLzss(tim), png, zlibSync(tim), clumpOf(cone())];
  const { files, loader } = await libraryOf({
    'G/a.xyz': concat([noise(9), falseTim, ...buried.flatMap((bytes, seed) => [noise(seed), bytes]), noise(8)]),
  });
  const source = await loader.source(files[0]);
  const { hits, entropy } = await survey(source, loader.formats);
  expect(hits.map(({ name }) => name.slice(11))).toEqual([
    'picture.tim',
    'in LZSS.tim',
    'picture.png',
    'in zlib.bin',
    'chunk.dff',
  ]);
  for (const [index, { steps }] of hits.entries())
    expect(await loader.bytes({ address: { origin: files[0].address.origin, steps } })).toEqual(
      [tim, tim, png, tim, buried[4]][index],
    );
  expect(entropy[0]).toBeGreaterThan(7.8);
  expect(await findBytes(bytesSource(png), Buffer.from('IHDR'), 30)).toBe(12);
});

test('a ZIP lists without clutter, and its entries read, stored or deflated', async () => {
  const text = Buffer.from('hello '.repeat(50));
  const { files, loader } = await libraryOf({
    'G/a.zip': zipSync({
      'é/a.txt': text,
      'b.txt': [text, { level: 0 }],
      '__MACOSX/._b.txt': text,
      'é/Thumbs.db': text,
    }),
  });
  expect(files.map(({ path }) => path)).toEqual(['G/a.zip/é/a.txt', 'G/a.zip/b.txt']);
  for (const file of files) expect(text.equals(await loader.bytes(file))).toBe(true);
});

test('links go both ways', async () => {
  const { file, loader } = await sampleLibrary();
  expect(await modelsUsing(file('BAY.TXD'), 'frond', true, loader)).toEqual([file('PALM.DFF').path]);
  expect(await tracksPlacing(file('PALM.DFF'), loader)).toEqual([file('COURSE.LUA').path]);
  expect(await filesOfTrack(file('COURSE.LUA'), loader)).toEqual([file('AI40.AI').path, file('LE40.LED').path]);
});
