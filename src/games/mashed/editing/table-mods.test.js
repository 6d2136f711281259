import { expect, test } from 'vitest';
import { editParts } from '../../../core/workspace/edits';
import { addMod, modFiles, readModFor, unsavedAsMod } from '../../../core/workspace/mod-list';
import { convertInMemory } from '../../../testing/convert';
import { newDisk, visit } from '../../../testing/disk';
import { picked, sampleContents, sampleLibrary } from '../../../testing/library';

const fromTop = (path) => path.slice('Sample/'.length);
const newTab = () =>
  visit(newDisk(Object.fromEntries(Object.entries(sampleContents()).map(([path, bytes]) => [fromTop(path), bytes]))));
async function modOf({ workspace, game }, items) {
  const files = Object.fromEntries(items.map(({ path, bytes }) => [`Mod/${path}`, bytes]));
  return readModFor(game, (await workspace.roots.read(picked(files)))[0]);
}

test('the unedited tables of a Converted export give no change and no note', async () => {
  const { files, loader } = await sampleLibrary();
  const items = [];
  for (const file of files.filter(({ name }) => /\.(dat|led|mts|ai)$/i.test(name)))
    for (const { name, bytes } of (await convertInMemory(file, loader, { models: 'GLB' })).outputs)
      items.push({ path: fromTop(file.path).replace(/\.piz\//i, '/') + name, bytes });
  const { mod, notes } = await modOf(await newTab(), items);
  expect(items.length).toBeGreaterThan(12);
  expect([mod.changes, notes]).toEqual([[], []]);
});

test('strings, numbers and bot data are saved as a mod, which gives another user the same bytes', async () => {
  const edits = {
    'TOASTART/Common/Font36.piz/ENGLISH.DAT': [{ kind: 'string', name: '1', value: '{icon 08} Go' }],
    'TOASTART/Common/LED.piz/LE40.LED': [{ kind: 'number', name: 'Camera angles, row 2, Height', value: 0.1 }],
    'TOASTART/Common/AI.piz/AI40.AI': [
      { kind: 'line', name: 'Slow 2', value: [[1, 2.5]] },
      { kind: 'danger cell', name: 'row 1, column 2', value: '02 '.repeat(64).trim() },
    ],
  };
  const [mine, theirs] = [await newTab(), await newTab()];
  for (const [path, parts] of Object.entries(edits)) await editParts(mine.editing, `Game/${path}`, 'edit', parts);
  const { items } = await modFiles(mine.editing, mine.game, unsavedAsMod(mine.game, { name: 'Tables' }));
  expect(items.map(({ path }) => path)).toEqual(['mod.json', 'TOASTART/Common/Font36/ENGLISH.DAT.csv']);

  const read = await modOf(theirs, items);
  expect([read.mod.changes.length, read.notes]).toEqual([4, []]);
  await addMod(theirs.editing, theirs.game, read);
  for (const path of Object.keys(edits))
    expect((await theirs.bytesAt(path)).equals(await mine.bytesAt(path)), path).toBe(true);
});
