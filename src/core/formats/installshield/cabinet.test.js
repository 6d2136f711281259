import { expect, test } from 'vitest';
import { MASHED_LAYOUT } from '../../../games/mashed/install/installation';
import { INSTALLED_GAME } from '../../../games/mashed/install/installed-game';
import { hash } from '../../../games/mashed/sample/noise';
import { fromHex, read, withWord } from '../../../testing/formats';
import { libraryOf, picked, sampleContents } from '../../../testing/library';
import { planExport } from '../../exporters/export-plan';
import { checkFile } from '../../inspect/check';
import { entryAt, fileRef } from '../../library/entry';
import { onlyGameIn } from '../../library/only-game';
import { bytesSource } from '../binary/source';
import { concat } from '../binary/writer';
import { Checksums } from '../checksums';
import { inflateBlock } from '../codecs/zlib';
import { BlockCache, cabinetFileSource } from './file-source';
import { writeCabinets } from './testing';

const noise = (size, salt) => new Uint8Array(size).map((_, at) => hash(at, salt) * 256);
const inFolder = (contents, folder = 'Disc') =>
  Object.fromEntries(Object.entries(contents).map(([name, bytes]) => [`${folder}/${name}`, bytes]));
const [, PIZ] = Object.entries(sampleContents())
  .filter(([path]) => /\.piz$/i.test(path))
  .sort(([, a], [, b]) => a.length - b.length)[0];

const FILES = [
  { path: 'packed.raw', bytes: noise(900, 1) },
  { path: 'A/B/stored.raw', bytes: noise(700, 2), isStored: true },
  { path: 'A/scrambled.raw', bytes: noise(2500, 3), isScrambled: true },
  { path: 'A/both.raw', bytes: noise(1200, 4), isScrambled: true, isStored: true },
  { path: 'twin.raw', bytes: noise(2500, 3), link: 2 },
  { path: 'Zwilling ä.raw', bytes: noise(2500, 3), link: 4 },
  { path: 'empty.raw', bytes: new Uint8Array() },
];
const SPLIT = { volumeSize: 1000, blockSizes: [300, 77] };

test.each([
  ['one volume', {}],
  ['many volumes', SPLIT],
  ['version 12', { version: 0x020004b0 }],
  ['version 18, whose names are UTF-16', { version: 0x04000708 }],
])('every kind of file is read from %s', async (_, options) => {
  const skipped = { path: 'skipped.raw', bytes: noise(9), isSkipped: true };
  const { loader, files, file } = await libraryOf(inFolder(writeCabinets([...FILES, skipped], options)));
  expect(files.filter(({ path }) => path.includes('HDR/')).length).toBe(FILES.length);
  for (const { path, bytes } of FILES) {
    const found = file(`DATA1.HDR/${path}`);
    expect(await loader.bytes(found)).toEqual(bytes);
    expect(await (await loader.source(found)).read(333, 444)).toEqual(bytes.subarray(333, 777));
    expect(await new Checksums().verify(found.address, loader)).toBeUndefined();
  }
});

test('scrambled bytes, worked out by hand', async () => {
  // 0x41 + 0 rotates left to 0x05, and 0x42 + 1 to 0x0D. Each is then XORed with 0xD5.
  const source = cabinetFileSource(bytesSource(fromHex('d0 d8')), { size: 2, isScrambled: true });
  expect(await source.read(0, 2)).toEqual(fromHex('41 42'));
});

test('a browser unpacks a block, and refuses one that is cut short or too large', () => {
  const block = fromHex('01 0300 fcff 616263');
  expect(inflateBlock(block, 3)).toEqual(fromHex('616263'));
  expect([inflateBlock(block, 2), inflateBlock(block.subarray(0, 6), 3)]).toEqual([undefined, undefined]);
});

test('a read takes the blocks up to it, and a later one only its own', async () => {
  const bytes = new Uint8Array(2_000_000).map((_, at) => Math.imul(at, at * 2654435761) >>> 13);
  const stored = writeCabinets([{ path: 'a', bytes }], { blockSizes: [30_000] })['DATA1.CAB'].subarray(0x200);
  let bytesRead = 0;
  const counting = {
    size: stored.length,
    read: (at, size) => ((bytesRead += size), bytesSource(stored).read(at, size)),
  };
  const cache = new BlockCache();
  const open = () => cabinetFileSource(counting, { size: bytes.length, isPacked: true, id: 1 }, cache);
  expect(stored.length).toBeGreaterThan(1_000_000);
  await open().read(0, 4096);
  expect(bytesRead).toBeLessThan(80_000);
  await open().read(1_999_000, 10);
  [bytesRead, cache.blocks] = [0, new BlockCache().blocks];
  expect(await open().read(1_500_010, 10)).toEqual(bytes.subarray(1_500_010, 1_500_020));
  expect(bytesRead).toBeLessThan(80_000);
});

test('a missing volume is named, and the files in the others are read', async () => {
  const { 'DATA3.CAB': _, ...rest } = writeCabinets(FILES, SPLIT);
  const { top, loader, file } = await libraryOf(inFolder(rest));
  const { warnings } = await loader.read(fileRef(entryAt(top, 'Disc/DATA1.HDR')));
  expect(warnings).toEqual([{ kind: 'missing', message: expect.stringContaining('DATA3.CAB') }]);
  await expect(loader.bytes(file('/scrambled.raw'))).rejects.toThrow(/^Missing.*DATA3\.CAB/);
  expect(await loader.bytes(file('stored.raw'))).toEqual(FILES[1].bytes);
  expect((await loader.read(file('DATA2.CAB'))).failure).toBeUndefined();
  expect((await read('data2.cab', rest['DATA2.CAB'])).failure.message).toContain('data1.hdr');
});

test.each([
  ['whole files', 'DATA1.CAB', {}],
  ['a part of a split file', 'DATA3.CAB', SPLIT],
])('the header names, once, a volume that is cut short in %s', async (_, name, options) => {
  const cabinets = writeCabinets(FILES, options);
  const { top, loader } = await libraryOf(inFolder({ ...cabinets, [name]: cabinets[name].subarray(0, 0x210) }));
  const { warnings } = await loader.read(fileRef(entryAt(top, 'Disc/DATA1.HDR')));
  expect(warnings).toEqual([{ kind: 'damaged', message: expect.stringContaining(`past the end of ${name}`) }]);
});

test('volumes that are opened after their header give its files', async () => {
  const { 'DATA1.HDR': header, 'DATA1.CAB': volume } = writeCabinets(GAME);
  const { workspace, top, loader } = await libraryOf({ 'DATA1.HDR': header });
  expect((await workspace.open(picked({ 'other1.cab': volume }))).discs).toEqual([]);
  const { discs } = await workspace.open(picked({ 'data1.cab': volume }));
  expect(discs.map(({ path }) => path)).toEqual(['DATA1.HDR']);
  const piz = entryAt(top, 'DATA1.HDR/TOASTART/TRACKS/a.piz');
  expect(piz.children.length).toBeGreaterThan(0);
  expect(await loader.bytes(fileRef(piz))).toEqual(PIZ);
});

test('the check lists a file in a missing volume once', async () => {
  const { loader, file } = await libraryOf(inFolder({ 'DATA1.HDR': writeCabinets(FILES)['DATA1.HDR'] }));
  const { findings } = await checkFile(file('packed.raw'), loader);
  expect(findings).toMatchObject([{ kind: 'missing', message: expect.stringContaining('DATA1.CAB') }]);
});

test('damage to any byte of the volumes gives the right bytes or a problem', async () => {
  const cabinets = writeCabinets(FILES.slice(0, 3), SPLIT);
  const names = Object.keys(cabinets).slice(1);
  for (let round = 0; round < 40; round++) {
    const name = names[round % names.length];
    const bytes = cabinets[name].slice();
    bytes[round % 3 ? 0x200 + Math.floor(hash(round) * (bytes.length - 0x200)) : round * 2] ^= 1 << (round % 8);
    const { loader, file } = await libraryOf(inFolder({ ...cabinets, [name]: bytes }));
    for (const { path, bytes: expected } of FILES.slice(0, 3)) {
      const problem = await new Checksums().verify(file(`/${path}`).address, loader);
      if (problem) expect(problem.kind).toBe('damaged');
      else expect(Buffer.from(await loader.bytes(file(`/${path}`))).equals(expected)).toBe(true);
    }
  }
});

test('an older version is named, with advice', async () => {
  const { failure } = await read('data1.hdr', writeCabinets(FILES, { version: 0x01005201 })['DATA1.HDR']);
  expect(failure).toMatchObject({ kind: 'unsupported', message: expect.stringMatching(/version 5\..*unshield/) });
});

test('links in a circle are reported, and the other files are listed', async () => {
  const files = [FILES[0], { ...FILES[1], link: 2 }, { ...FILES[2], link: 1 }];
  const { assets, warnings } = await read('DATA1.HDR', writeCabinets(files)['DATA1.HDR']);
  expect(assets[0].members.map(({ name }) => name)).toEqual(['packed.raw']);
  expect(warnings.filter(({ message }) => message.includes('leads to no file')).length).toBe(2);
});

test('a file that the installer leaves loose is found beside the cabinets', async () => {
  const cabinets = writeCabinets([FILES[1]]);
  cabinets['DATA1.CAB'] = cabinets['DATA1.CAB'].subarray(0, 0x200);
  const { loader, file } = await libraryOf(inFolder({ ...cabinets, [FILES[1].path]: FILES[1].bytes }));
  expect(await loader.bytes(file('HDR/A/B/stored.raw'))).toEqual(FILES[1].bytes);
});

test('a first volume that has the table is listed when there is no header', async () => {
  const { 'DATA1.HDR': header, 'DATA1.CAB': volume } = writeCabinets([FILES[0]]);
  const offsetAt = Buffer.from(header).indexOf(fromHex('0400 8403')) + 18;
  const both = concat([withWord(header, offsetAt, header.length), volume.subarray(0x200)]);
  const { loader, file } = await libraryOf({ 'data1.cab': both });
  expect(await loader.bytes(file('data1.cab/packed.raw'))).toEqual(FILES[0].bytes);
});

test('a wrong MD5 is found in a file, and in what an archive holds', async () => {
  const cabinets = writeCabinets([{ path: 'a.piz', bytes: PIZ, isStored: true }]);
  cabinets['DATA1.CAB'][0x200 + PIZ.length - 1] ^= 1;
  const { top, loader, file, files } = await libraryOf(inFolder(cabinets));
  const piz = fileRef(entryAt(top, 'Disc/DATA1.HDR/a.piz'));
  const member = files.find(({ path }) => path.includes('a.piz/'));
  expect((await new Checksums().verify(member.address, loader)).message).toMatch(/^it comes from.*its cabinet/);
  expect(JSON.stringify((await checkFile(piz, loader)).findings)).toContain('do not match the checksum in its cabinet');
  const checksums = new Checksums();
  await (await checksums.openToCopy(piz.address, loader)).read(0, piz.size);
  // The copy has given the MD5, so nothing needs opening.
  expect((await checksums.verify(piz.address, undefined)).code).toBe('wrong checksum');
  expect(await checksums.verify(file('DATA1.CAB').address, loader)).toBeUndefined();
});

const GAME = [
  { path: 'setup.inx', bytes: noise(9), group: '<Support>Script' },
  { path: 'MFL.exe', bytes: noise(9) },
  { path: 'TOASTART/TRACKS/a.piz', bytes: PIZ },
];

test('the one game is found wherever it lies, and is saved with its archives whole', async () => {
  const { top } = await libraryOf(inFolder(writeCabinets(GAME), 'Downloads/Disc'));
  const game = onlyGameIn(top.children, MASHED_LAYOUT);
  expect(game.path).toBe('Downloads/Disc/DATA1.HDR');
  const { files, manifests } = planExport(game, INSTALLED_GAME.mode, INSTALLED_GAME.topName);
  expect([...files, ...manifests].map(({ path }) => path).sort()).toEqual([
    'Mashed/InstallShield/Support Script/setup.inx',
    'Mashed/MFL.exe',
    'Mashed/TOASTART/TRACKS/a.piz',
  ]);
});

test('of two games, neither is the only one', async () => {
  const { top } = await libraryOf({ ...inFolder(writeCabinets(GAME), 'All/Disc'), 'All/Copy/TOASTART/a.piz': PIZ });
  expect(onlyGameIn(top.children, MASHED_LAYOUT)).toBeUndefined();
});

test('a run of empty blocks is refused at the first', async () => {
  const packed = bytesSource(fromHex('0200 0300 0200 0300 0800 01 0300 fcff 616263'));
  await expect(cabinetFileSource(packed, { size: 3, isPacked: true }).read(0, 3)).rejects.toThrow('breaks off after 0');
});
