import { expect, test } from 'vitest';
import { libraryOf, sampleLibrary } from '../../testing/library';
import { planExport } from '../exporters/export-plan';
import { rawDisc } from '../formats/playstation/testing';
import { entryAt } from '../library/entry';
import { snapshotOfSeveral, tallyExport } from './export-several';

test('several entries are exported from the folder that they share, each of them once', async () => {
  const { workspace, top } = await sampleLibrary();
  async function planOf(mode, ...paths) {
    const entries = paths.map((path) => entryAt(top, `Sample/TOASTART/${path}`));
    const { files, manifests } = planExport((await snapshotOfSeveral(workspace, entries)).entry, mode);
    return [...files, ...manifests].map(({ path }) => path).sort();
  }
  const [texture, script] = ['TRACKS/Bay.piz/BAY.TXD', 'TRACKS/Bay.piz/COURSE.LUA'];
  expect(await planOf('originals', texture, script)).toEqual(['BAY.TXD', 'COURSE.LUA']);
  expect(await planOf('originals', texture, 'VEHICLES/Pebble.piz/PEBBLE0.DFF')).toEqual([
    'TRACKS/Bay/BAY.TXD',
    'VEHICLES/Pebble/PEBBLE0.DFF',
  ]);
  expect(await planOf('installed', 'TRACKS/Bay.piz', script, 'VEHICLES/Pebble.piz')).toEqual([
    'TRACKS/Bay.piz',
    'VEHICLES/Pebble.piz',
  ]);
});

test('a disc is counted by its files, whether its sheet or its BIN is selected', async () => {
  const { top } = await libraryOf({
    'a.cue': 'FILE 1.bin BINARY\nTRACK 1 MODE2/2352\nINDEX 1 0:0:0\nFILE 2.bin BINARY\nTRACK 2 AUDIO\nINDEX 1 0:0:0',
    '1.bin': rawDisc(new Uint8Array(9), 2),
    '2.bin': new Uint8Array(2352),
  });
  const [sheet, image] = ['a.cue', '1.bin'].map((name) => tallyExport([entryAt(top, name)], 'originals'));
  expect(sheet).toEqual({ count: 2, size: 9 + 2352 });
  expect(image).toEqual(sheet);
});
