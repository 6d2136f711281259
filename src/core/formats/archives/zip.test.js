import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { read, readAsset } from '../../../testing/formats';
import { bytesSource, readWhole } from '../binary/source';
import { concat, Writer } from '../binary/writer';
import { crc32 } from '../codecs/crc32';
import { openAddress } from '../open-address';

const ABC = Uint8Array.of(97, 98, 99);
const latin1 = (text) => Uint8Array.from(Buffer.from(text, 'latin1'));
const bytesOf = async (zip, { steps }) =>
  readWhole(await openAddress({ steps }, { open: () => bytesSource(Uint8Array.from(zip)) }));

/** One entry, laid out by hand from the specification. Offsets count from `base` bytes before it. */
function zipOf({ name = latin1('a.txt'), flags = 0, method = 0, extra = new Uint8Array(), base = 0, disk = 0 }) {
  const fields = new Writer().u16(20, flags, method).u32(0, crc32(ABC), 3, 3).u16(name.length, extra.length).finish();
  const zip = new Writer().u32(0x04034b50).bytes(fields, name, extra, ABC);
  const start = zip.length;
  zip.u32(0x02014b50).u16(20).bytes(fields).zeros(10).u32(base).bytes(name, extra);
  const size = zip.length - start;
  return zip
    .u32(0x06054b50)
    .u16(disk, disk, 1, 1)
    .u32(size, base + start)
    .u16(0)
    .finish();
}

function unicodePath(legacyName, name) {
  const text = new TextEncoder().encode(name);
  return new Writer()
    .u16(0x7075, 5 + text.length)
    .u8(1)
    .u32(crc32(latin1(legacyName)))
    .bytes(text)
    .finish();
}

test.each([
  ['code page 437, as Windows writes it', { name: latin1('Gr\x81n.txt') }, 'Grün.txt'],
  ['UTF-8 with its flag', { name: latin1('Gr\xc3\xbcn.txt'), flags: 0x800 }, 'Grün.txt'],
  ['UTF-8 without its flag, as macOS writes it', { name: latin1('Gr\xc3\xbcn.txt') }, 'Grün.txt'],
  ['the Unicode path field', { name: latin1('\x8f.txt'), extra: unicodePath('\x8f.txt', 'П.txt') }, 'П.txt'],
  ['its own field, where the Unicode path is stale', { extra: unicodePath('old.txt', 'П.txt') }, 'a.txt'],
  ['a path that leads upward', { name: latin1('../a.txt') }, '../a.txt'],
])('a name is read from %s', async (_, entry, name) => {
  expect((await readAsset('a.zip', zipOf(entry))).members.map((member) => member.name)).toEqual([name]);
});

test('Deflate64 from 7-Zip is unpacked, and damage to it is named', async () => {
  const zip = readFileSync('e2e/fixtures/outside/deflate64.zip');
  const [member] = (await readAsset('a.zip', zip)).members;
  const part = Uint8Array.from({ length: 300 }, (_, at) => (at * at) >> 3);
  expect(await bytesOf(zip, member)).toEqual(concat([part, new Uint8Array(40_000), part]));
  await expect(bytesOf(zip.fill(255, 40, 60), member)).rejects.toThrow(/^Damaged/);
});

test.each([
  ['setup.exe', 'MZ\x90'],
  ['renamed', 'MZ\x90'],
  ['setup', '\x7fELF'],
  ['setup.sh', '#!/bin/sh\n'],
  ['mod.zip', 'anything'],
])('%s is read past its stub, whether or not the offsets count it', async (name, start) => {
  const stub = new Writer().name(start, 70_000).finish();
  for (const base of [0, stub.length]) {
    const file = concat([stub, zipOf({ base })]);
    expect(await bytesOf(file, (await readAsset(name, file)).members[0])).toEqual(ABC);
  }
});

test('a self-extractor that is named as a ZIP is called one', async () => {
  expect((await read('a.zip', concat([latin1('MZ\0'), zipOf({})]))).format.label).toBe('ZIP archive');
});

test('a program with no ZIP in it is no archive, and is not damaged', async () => {
  const contents = await read('MASHED.exe', new Writer().name('MZ', 999).finish());
  expect(contents).toEqual({ format: { id: 'program', label: 'Program' }, assets: [], warnings: [] });
});

test.each([
  [{ flags: 1 }, /password.*7-Zip/],
  [{ method: 14 }, /LZMA.*7-Zip/],
])('an entry that cannot be unpacked is listed, and says what to do', async (entry, message) => {
  const zip = zipOf(entry);
  await expect(bytesOf(zip, (await readAsset('a.zip', zip)).members[0])).rejects.toThrow(message);
});

test('the last part of a split ZIP is not called damaged', async () => {
  expect((await read('a.zip', zipOf({ disk: 1 }))).failure.kind).toBe('unsupported');
});

test('a ZIP that is cut short says so, even where a ZIP stored in it is whole', async () => {
  expect((await read('a.zip', zipOf({}).subarray(0, 50))).failure.message).toMatch(/cut short/);
  const outer = zipSync({ 'inner.zip': zipOf({}), more: new Uint8Array(500) }, { level: 0 });
  expect((await read('a.zip', outer.subarray(0, 400))).warnings[0].message).toMatch(/cut short/);
});

test('the entries before a break in the directory are listed', async () => {
  const zip = Buffer.from(zipSync({ a: ABC, b: ABC }));
  zip[zip.lastIndexOf('PK\x01\x02')] = 0;
  const { assets, warnings } = await read('a.zip', zip);
  expect([assets[0].members.length, warnings[0].message]).toEqual([1, 'its directory breaks off after entry 1.']);
});
