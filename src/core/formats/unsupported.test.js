import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fromHex, read } from '../../testing/formats';
import { Writer } from './binary/writer';
import { rawDisc } from './playstation/testing';

const at = (offset, text) => new Writer().zeros(offset).name(text, 2048).finish();

test.each([
  ['game.bin', at(0, 'MComprHD'), /CHD.*chdman/],
  ['EBOOT.PBP', fromHex('00504250 00000100'), /PBP.*extract/],
  ['mod.zip', fromHex('377abcaf271c 0004'), /7z.*7-Zip/],
  ['old.rar', fromHex('526172211a07 00'), /RAR.*7-Zip/],
  ['new.rar', fromHex('526172211a07 0100'), /RAR.*7-Zip/],
  ['game.bin.ecm', at(0, 'ECM'), /ECM.*unecm/],
  ['game.iso', at(0, 'CISO'), /CSO.*maxcso/],
  ['game.iso.gz', gzipSync('abc'), /gzip/],
  ['mod.tar', at(257, 'ustar  '), /tar archive/],
  ['game.mds', at(0, 'MEDIA DESCRIPTOR'), /MDF file/],
  ['game.nrg', new Uint8Array(50_000), /Nero.*Convert/],
  ['game.zip.001', zipSync({ a: new Uint8Array(9) }).subarray(0, 40), /all the parts/],
  ['flag.xmv', at(12, 'xobX'), /Xbox movie.*ffmpeg/],
  ['default.xbe', at(0, 'XBEH'), /Xbox program/],
  ['SLES_531.52', at(0, `${'\x7fELF'.padEnd(18, '\0')}\x08`), /PS2 game/],
  ['IOPRP280.IMG', at(0, 'RESET'), /PS2 driver/],
])('%s is named, with advice', async (name, bytes, message) => {
  expect((await read(name, bytes)).failure).toEqual({
    kind: 'unsupported',
    code: 'not opened',
    message: expect.stringMatching(message),
  });
});

test('what can be opened is not refused for its name, or for a word in its text', async () => {
  expect((await read('game.mdf', rawDisc(new Uint8Array(3000), 2))).format.id).toBe('disc');
  expect((await read('a.txt', Buffer.from(`${' '.repeat(256)}mustard`))).format.id).toBe('text');
});

test('an ISO of nothing but zeros is damaged', async () => {
  expect((await read('game.iso', new Uint8Array(70_000))).failure.kind).toBe('damaged');
});
