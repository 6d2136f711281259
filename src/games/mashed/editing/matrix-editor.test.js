import { describe, expect, test } from 'vitest';
import { conflictsOf } from '../../../core/mods/stack';
import { replaceFile } from '../../../core/workspace/edits';
import { addMod, modFiles, readModFor, unsavedAsMod } from '../../../core/workspace/mod-list';
import { newDisk, visit } from '../../../testing/disk';
import { applied, editedFile, exportedTexts, imported } from '../../../testing/editors';
import { picked } from '../../../testing/library';
import { writePiz } from '../formats/piz';
import { matrixEditor } from './matrix-editor';
import { editRow } from './row-edits';

/** A record of version 3.5, upright but for a negative zero. */
function record(x, flags = 3, zero = -0) {
  const bytes = Buffer.alloc(76);
  [0x0d, 64, 0x1400ffff, 1, 52, 0x1400ffff].forEach((word, at) => bytes.writeUInt32LE(word, at * 4));
  [1, zero, 0, 0, 1, 0, 0, 0, 1, x, 0, 0].forEach((value, at) => bytes.writeFloatLE(value, 24 + at * 4));
  bytes.writeUInt32LE(flags, 72);
  return bytes;
}
const listOf = (...records) => Buffer.concat([Buffer.from([records.length, 0, 0, 0]), ...records, Buffer.from('tail')]);
const LIST = listOf(record(0), record(10, 1), record(20), record(30));
const part = (name, value) => ({ kind: 'matrix', name, value });
const at = (x) => [x, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
const summary = (parts) =>
  parts.map(({ name, value }) => `${name.replace(/ [\da-f]{6}$/, '')}: ${value.position?.[0] ?? value}`);

test('rows keep their original numbers, and flags, versions and other rows keep their bytes', async () => {
  const { bytes, reasons } = await applied(matrixEditor, await editedFile('A.MTS', LIST), [
    part('new 2 b', { position: [50, 0, 0] }),
    part('row 0', 'deleted'),
    part('Row 1', { position: [11, 0, 0], flags: 7 }),
    part('new 1 a', { position: [40, 0, 0], flags: 2 }),
    { kind: 'number', name: 'Matrices, row 3, X', value: 33 },
  ]);
  expect(reasons).toEqual([]);
  expect(Buffer.from(bytes)).toEqual(listOf(record(11, 1), record(20), record(33), record(40, 2, 0), record(50, 0, 0)));
});

test('a bad part is passed over with its reason', async () => {
  const { bytes, reasons } = await applied(matrixEditor, await editedFile('A.MTS', LIST), [
    part('row 4', 'deleted'),
    part('row 0', { position: [1, 2] }),
    part('new a', { position: [1e9, 0, 0] }),
    { kind: 'number', name: 'Matrices, row 0, X', value: 1e9 },
  ]);
  expect(reasons.map((reason) => reason.slice(0, 19))).toEqual([
    'It must be a number',
    'The list has 4 rows',
    'Its value must be “',
    'Its value must be “',
  ]);
  expect(Buffer.from(bytes)).toEqual(LIST);
});

test.each([
  ['Fully Loaded', 47, 48],
  ['Drive to Survive', 47, 64],
  [undefined, 47, 48],
  [undefined, 49, 64],
  ['Fully Loaded', 51, 51],
])('in %s, a list of %i grows to %i', async (edition, count, most) => {
  const file = { ...(await editedFile('A.MTS', listOf(...Array(count).fill(record(0))))), edition };
  const parts = Array.from({ length: 20 }, (_, rank) => part(`new ${rank}`, { position: [1, 2, 3] }));
  const { bytes, reasons } = await applied(matrixEditor, file, parts);
  expect([bytes[0], reasons.length]).toEqual([most, count + 20 - most]);
});

test('comparing finds the deleted, the moved and the added row', async () => {
  const after = listOf(record(10, 1), record(25), record(30), record(7, 3, 0));
  const parts = await matrixEditor.compare(await editedFile('A.MTS', LIST), await editedFile('A.MTS', after));
  expect(summary(parts)).toEqual(['row 0: deleted', 'row 2: 25', 'new 1: 7']);
});

test('a CSV or JSON moves, deletes and adds rows', async () => {
  const file = await editedFile('A.MTS', LIST);
  const sheet = await imported(matrixEditor, file, {
    '.csv': 'matrix;x;y;z\r\n1;1,5;0;0\r\n2;Delete;;\r\n;8;0;0\r\nnew;9;0;0\r\n9;1;;0',
  });
  expect(summary(sheet.parts)).toEqual(['row 1: 1.5', 'row 2: deleted', 'new 1: 8', 'new 2: 9']);
  expect(sheet.notes).toEqual(['.csv: Row 6 has “” for Y. It must be a number. The row is not added.']);

  const longer = await exportedTexts({
    name: 'A.MTS',
    bytes: listOf(record(0), record(10, 1), record(20), record(30), record(4, 2)),
  });
  for (const suffix of Object.keys(longer).filter((name) => /csv|json/.test(name))) {
    const { parts, notes } = await imported(matrixEditor, file, { [suffix]: longer[suffix] });
    expect([summary(parts), parts[0].value.flags, notes]).toEqual([['new 1: 4'], 2, []]);
  }
  const shorter = await exportedTexts({ name: 'A.MTS', bytes: listOf(record(0)) });
  expect((await imported(matrixEditor, file, { '.csv': shorter['.csv'] })).notes).toEqual([
    expect.stringContaining('write “delete”'),
  ]);
});

describe('edits of the list as it is shown', () => {
  const PATH = 'TOASTART/TRACKS/City.piz/A.MTS';
  async function newTab() {
    const archive = writePiz([{ name: 'A.MTS', bytes: Uint8Array.from(LIST) }]);
    const tab = await visit(newDisk({ 'MFL.exe': 'MZ', 'TOASTART/TRACKS/City.piz': archive }));
    return {
      ...tab,
      edit: (row, was, x, isCopy) =>
        editRow(tab.editing, `Game/${PATH}`, 'edit', {
          row,
          was: at(was),
          numbers: x === undefined ? x : at(x),
          isCopy,
        }),
      async places() {
        const bytes = await tab.bytesAt(PATH);
        return Array.from({ length: bytes[0] }, (_, row) => bytes.readFloatLE(64 + row * 76));
      },
    };
  }
  async function share(from, name, to) {
    const { items } = await modFiles(from.editing, from.game, unsavedAsMod(from.game, { name }));
    const [root] = await to.workspace.roots.read(
      picked(Object.fromEntries(items.map(({ path, bytes }) => [`${name}/${path}`, bytes]))),
    );
    await addMod(to.editing, to.game, await readModFor(to.game, root));
  }

  test('name the original’s rows, and leave no change once they are taken back', async () => {
    const tab = await newTab();
    await tab.edit(0, 0);
    await tab.edit(1, 20, 21);
    await tab.edit(0, 10, 12, true);
    await tab.edit(3, 12, 13);
    expect(await tab.places()).toEqual([10, 21, 30, 13]);
    expect(summary(tab.game.work.unsaved)).toEqual(['row 0: deleted', 'row 2: 21', 'new 1: 13']);
    await expect(tab.edit(1, 10, 5)).rejects.toThrow('changed meanwhile');
    await tab.edit(3, 13);
    await tab.edit(1, 21, 20);
    expect(summary(tab.game.work.unsaved)).toEqual(['row 0: deleted']);
  });

  test('two mods that copy the same row do not conflict, and their rows can be edited', async () => {
    const [one, two, mine] = [await newTab(), await newTab(), await newTab()];
    await one.edit(3, 30, 31, true);
    await one.edit(0, 0);
    await two.edit(3, 30, 31, true);
    await two.edit(2, 20, 22);
    await share(one, 'One', mine);
    await share(two, 'Two', mine);
    expect([await mine.places(), conflictsOf(mine.game.work.mods)]).toEqual([[10, 22, 30, 31, 31], []]);
    await mine.edit(3, 31, 32);
    await mine.edit(4, 31);
    await mine.edit(1, 22, 30);
    expect(await mine.places()).toEqual([10, 30, 30, 32]);

    const replacement = Uint8Array.from(
      listOf(record(11, 1), record(22), record(30), record(31, 3, 0), record(31, 3, 0)),
    );
    await replaceFile(mine.editing, `Game/${PATH}`, 'replace', replacement);
    expect(await mine.places()).toEqual([11, 22, 30, 31, 31]);
  });
});
