import { expect, test } from 'vitest';
import { newEntry } from '../../../core/library/entry';
import { hasTileWords } from './gallery-filter';

test('whatever is printed under a tile finds it', () => {
  const entry = newEntry('BAY.TXD', newEntry('Bay.piz', newEntry('TRACKS', undefined, {}), { archive: {} }), {});
  const tile = { entry, name: 'Road', item: 'Road', width: 256, height: 64, platform: 'PC' };
  const found = ['bay.piz', 'bay.txd', 'tracks road', '256 × 64', '256x64 road', 'pc'];
  const passed = ['tracks', 'road 2', 'pebble.piz', 'bay.piz sea'];
  expect([...found, ...passed].filter((filter) => hasTileWords(tile, filter.split(' ')))).toEqual(found);
});
