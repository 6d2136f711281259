import { expect, test } from 'vitest';
import { rawDisc } from '../../core/formats/playstation/testing';
import { entryAt } from '../../core/library/entry';
import { libraryOf } from '../../testing/library';
import { matching, visibleRows } from './tree-rows';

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
