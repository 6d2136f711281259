import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { formats, read, readSource } from '../../testing/formats';
import { FormatCatalogue } from '../assets/catalogue';
import { bytesSource } from './binary/source';
import { concat, Writer } from './binary/writer';
import { writeChunk } from './renderware/chunk';
import { writePcDictionary } from './renderware/textures/pc-dictionary';

const formatOf = async (name, ...parts) => (await read(name, concat(parts))).format?.id;

test('a file whose name and head agree is recognised from one small read', async () => {
  const file = bytesSource(concat([writePcDictionary([]), new Uint8Array(100_000)]));
  const lengths = [];
  const source = { ...file, read: (offset, length) => (lengths.push(length), file.read(offset, length)) };
  const { format } = await readSource('a.txd', source, { only: () => false });
  expect([format.id, lengths]).toEqual(['txd', [4096]]);
});

test('content is found behind long chunks, whatever the name', async () => {
  const long = writeChunk(0x777, [new Uint8Array(70_000)]);
  expect(await formatOf('a.xyz', long, long, writePcDictionary([]))).toBe('txd');
  expect(await formatOf('a.xyz', long, long)).toBeUndefined();
});

test('a ZIP is found behind a script that is longer than the head', async () => {
  const script = Buffer.from(`#!/bin/sh\n${'# A comment.\n'.repeat(5000)}`);
  const zip = zipSync({ 'a.txt': new Uint8Array(1) });
  expect([await formatOf('a.zip', script, zip), await formatOf('a.run', script, zip)]).toEqual([
    'zip-after-stub',
    'program',
  ]);
  expect(await formatOf('a.sh', script)).toBe('text');
});

test('an MPEG is found behind zeros that fill the head', async () => {
  expect(await formatOf('a.mpg', new Writer().zeros(30_000).u8(1, 0xba, 0x21).finish())).toBe('mpg');
});

test('the descriptions of the formats can be sent to another thread', () => {
  const catalogue = new FormatCatalogue(structuredClone(formats.describe()));
  const saves = catalogue.namesOf(({ id }) => id === 'gamesave');
  expect(['gamesave.bin', 'A/gamesave.bin', 'A/oldgamesave.bin'].map((path) => saves.test(path))).toEqual([
    true,
    true,
    false,
  ]);
  expect(catalogue.namesSupplying('texture dictionary').test('A/a.txd.CMP')).toBe(true);
  expect(catalogue.namesOf(() => false).test('a')).toBe(false);
});
