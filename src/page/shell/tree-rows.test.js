import { expect, test } from 'vitest';
import { rawDisc } from '../../core/formats/playstation/testing';
import { entryAt } from '../../core/library/entry';
import { libraryOf } from '../../testing/library';
import { bestMatch, innermost, matching, visibleRows } from './tree-rows';

test('a sheet and its BINs are one row, which is the file that a link or the filter leads through', async () => {
  const files = {
    'a.cue': 'FILE 1.bin BINARY\nTRACK 1 MODE2/2352\nINDEX 1 0:0:0\nFILE 2.bin BINARY\nTRACK 2 AUDIO\nINDEX 1 0:0:0',
    '1.bin': rawDisc(new Uint8Array(9), 2),
    '2.bin': new Uint8Array(2352),
  };
  const { top } = await libraryOf(files);
  const rows = (...rest) => visibleRows(top, new Map(), ...rest).map(({ entry, size }) => [entry.name, size]);
  const size = 21 * 2352 + files['a.cue'].length;
  expect(rows()).toEqual([['1.bin', size]]);
  expect(rows(undefined, entryAt(top, 'a.cue/DATA'))).toEqual([['a.cue', size]]);
  expect(rows(matching(top, '2.bin'))).toEqual([['2.bin', 2352]]);
});

test('Enter opens what the filter matches, and not a folder that leads to it', async () => {
  const { top } = await libraryOf({ 'a/City/city.txt': '', 'a/City/old road.txt': '', 'a/City/road.txt': '' });
  const opened = ['city txt', 'city road', 'city/road.txt', 'cit', 'none'].map((text) => bestMatch(top, text)?.name);
  expect(opened).toEqual(['city.txt', 'old road.txt', 'road.txt', 'City', undefined]);
});

test('selecting all of a filtered tree takes the matches, and not their folders', async () => {
  const { top } = await libraryOf({ 'a/b/1.txt': '', 'a/b/2.lua': '', 'a/3.txt': '' });
  const rows = visibleRows(top, new Map(), matching(top, '.txt'));
  expect(innermost(rows.map(({ entry }) => entry)).map(({ name }) => name)).toEqual(['1.txt', '3.txt']);
});
