import { expect, test } from 'vitest';
import { entryAt } from '../../../core/library/entry';
import { SearchIndex } from '../../../core/workspace/search-index';
import { libraryOf, sampleContents } from '../../../testing/library';
import { carOf } from './installation';
import { savedStem, titleText } from './titles';

const sample = (end) => Object.entries(sampleContents()).find(([path]) => path.endsWith(end))[1];
const [CITY, HAMMERHEAD, VENOM] = ['TRACKS/CITY.PIZ', 'VEHICLES/Advantag.piz', 'VEHICLES/Atmos.piz'].map(
  (path) => `Game/TOASTART/${path}`,
);
const { workspace, top } = await libraryOf({
  [CITY]: sample('Bay.piz'),
  [HAMMERHEAD]: sample('Pebble.piz'),
  [VENOM]: sample('Pebble.piz'),
  'Game/toastaudio/cdaudio.rws': sample('cdaudio.rws'),
  'Game/toastaudio/city.rws': sample('permdict.rws'),
  'Other/city.rws': sample('permdict.rws'),
  'Other/Forest/a.txt': 'a',
  'Other/Bullet/a.txt': 'a',
});
const of = (describe, ...paths) => paths.map((path) => describe(entryAt(top, path)));

test('tracks, cars and sounds have the game’s names, and a guess says that it is one', () => {
  expect(of(titleText, CITY, HAMMERHEAD, VENOM, 'Game/toastaudio/cdaudio.rws', 'Game/toastaudio/city.rws')).toEqual([
    'Hattan City',
    'Hammerhead',
    'Venom (unconfirmed)',
    'Music',
    'Hattan City sounds',
  ]);
});

test('what only shares a name with a track or a car has no title', () => {
  expect(of(titleText, 'Other/Forest', 'Other/Bullet', 'Other/city.rws').filter(Boolean)).toEqual([]);
});

test('an archive’s car is its first paint', () => {
  expect(of((entry) => carOf(entry)?.name, VENOM, CITY, 'Game')).toEqual(['PEBBLE0.DFF', undefined, undefined]);
});

test('a saved file takes only a confirmed name', () => {
  const paths = [`${CITY}/COURSE.LUA`, `${CITY}/BAY.TXD`, `${HAMMERHEAD}/PEBBLE1.DFF`, `${VENOM}/PEBBLE1.DFF`];
  expect(of(savedStem, ...paths, 'Game/toastaudio/cdaudio.rws', '')).toEqual([
    'Hattan City',
    'Hattan City_BAY.TXD',
    'Hammerhead_PEBBLE1.DFF',
    'Atmos_PEBBLE1.DFF',
    'Music',
    'Library',
  ]);
});

test('the search finds a title first, and takes it as the name of a place', async () => {
  const index = new SearchIndex(workspace, { titleOf: titleText });
  await index.refresh();
  expect(['Hattan', 'hammerhead', 'music', 'hattan banner'].map((query) => index.search(query, 5)[0].path)).toEqual([
    CITY,
    HAMMERHEAD,
    'Game/toastaudio/cdaudio.rws',
    `${CITY}/BAY.TXD`,
  ]);
});
