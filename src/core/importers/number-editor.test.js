import { expect, test } from 'vitest';
import { writeLed } from '../../games/mashed/formats/led';
import { writeMatrices } from '../../games/mashed/formats/mts';
import { applied, editedFile, exportedTexts, imported } from '../../testing/editors';
import { withWord } from '../../testing/formats';
import { assetOf } from '../assets/asset';
import { cellNamed, numberPart } from '../assets/table-parts';
import { numberEditor } from './number-editor';
import { numberIn } from './sheet';

const ANGLES = [
  [10, 20, 0.1],
  [-0, 500, Number.NaN],
];
const led = await editedFile('LE1.LED', writeLed(ANGLES));
const save = await editedFile('gamesave.bin', new Uint8Array(271_156));
const part = (name, value, kind = 'number') => ({ kind, name, value });
const height = (value) => part('Camera angles, row 0, Height', value);
const withHeight = (value) => writeLed(ANGLES.with(0, [10, 20, value]));

test('two files differ by their numbers, unless a number is out of range or something else differs', async () => {
  const comparedWith = async (bytes) => numberEditor.compare(led, await editedFile('LE1.LED', bytes));
  expect(await comparedWith(withHeight(0.3))).toEqual([height(0.3)]);
  for (const bytes of [withHeight(5000), withHeight(-0), withWord(led.bytes, 8, 0x1803ffff)])
    expect(await comparedWith(bytes)).toBeUndefined();
});

test('every number of a save has a name of its own, which leads back to it', () => {
  const { tables } = assetOf(save.contents, 'tables');
  const places = tables.flatMap((table) =>
    (table.slots ?? []).flatMap((slots, row) => slots.flatMap((slot, column) => (slot ? { table, row, column } : []))),
  );
  const names = places.map(({ table, row, column }) => numberPart(table, row, column, 0).name);
  expect(names).toContain('Options, row 0 (Autosave), Value');
  expect(names.map((name) => cellNamed(tables, name))).toEqual(places);
});

test.each([
  [height(1001), '-1000 to 1000'],
  [height('1'), 'must be a number'],
  [part('Camera angles, row 384, Height', 1), 'no such cell'],
  [part('Camera angles, row 0, Gate', 1), 'cannot be edited'],
  [part('0', 1, 'string'), 'the kind “number”'],
])('%j is skipped with its reason, and the others apply', async (bad, reason) => {
  expect(numberEditor.isUnchanged(led, bad)).toBe(false);
  expect(await applied(numberEditor, led, [bad, part('camera ANGLES, row 0, height', 2)])).toEqual({
    bytes: withHeight(2),
    reasons: [expect.stringContaining(reason)],
  });
});

test('an unedited export gives nothing, even of odd numbers, labels and several tables', async () => {
  for (const file of [led, save, await editedFile('videocfg.bin', new Uint8Array(512).fill(0xfe))])
    expect(await imported(numberEditor, file, await exportedTexts(file))).toEqual({ parts: [], notes: [] });
});

test.each([
  ['.csv', 'Gate,Elevation,Azimuth,Height\n1,0,500,NaN\n0,10.0,20,2.5'],
  ['.CSV', 'Angles\r\n\r\nheight;GATE\r\n2,5;0\r\n;\r\n'],
  ['.Camera angles.csv', 'Gate, Height\n0, 25E-1'],
  ['.json', '{ "camera angles": [{ "Gate": 0, "Height": 2.5 }] }'],
])('%s saved as %j gives the one number', async (suffix, text) =>
  expect(await imported(numberEditor, led, { [suffix]: text })).toEqual({ parts: [height(2.5)], notes: [] }),
);

test.each([
  ['.csv', 'Gate,Height\n0,2000', 'Row 2 has “2000” for Height. It must be a number from -1000 to 1000.'],
  ['.csv', 'Gate,Height\n0,', 'It must be a number.'],
  ['.csv', 'Gate;Height\n0;1,234', 'thousands separator'],
  ['.csv', 'Gate;Elevation;Height\n0;10,0;1.234', 'thousands separator'],
  ['.csv', 'Gate,Height\n0', 'It must be a number.'],
  ['.json', '{ "Camera angles": [{ "Gate": 0, "Height": null }] }', 'It must be a number.'],
  ['.csv', 'Gate,Height\n384,1', 'no such row'],
  ['.csv', 'Gate,Height\n0,1\n0,2', 'Row 3 repeats Gate “0”, which row 2 has.'],
  ['.csv', 'Gate,Hight\n0,1', 'no column “Hight”'],
  ['.Other.csv', 'Gate,Height\n0,1', 'which table it is'],
  ['.json', '{ "Camera angles": [{ "Gate": 0, "Height": [] }] }', '“Camera angles.0.Height” has the wrong shape'],
  ['.json', '{ "Camera angles": [', 'not valid JSON'],
  ['.png', '', 'only by a CSV or JSON'],
])('%s saved as %j names its fault', async (suffix, text, reason) =>
  expect(await imported(numberEditor, led, { [suffix]: text })).toEqual({
    parts: [],
    notes: [expect.stringContaining(reason)],
  }),
);

test('a cell that cannot be edited is listed, and the rest of its row is taken', async () => {
  const mts = await editedFile('A.MTS', writeMatrices([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]]));
  expect(await imported(numberEditor, mts, { '.csv': 'Matrix,X,Flags\n0,4,0x3' })).toEqual({
    parts: [part('Matrices, row 0, X', 4)],
    notes: [expect.stringMatching(/Row 2 has “0x3” for Flags. That cell cannot be edited/)],
  });
});

test.each(['1,234.5', '1.234,5', '1\u00A0234,5'])('%s is read as 1234.5', (text) =>
  expect(numberIn({}, text)).toBe(1234.5),
);

test('a CSV may give a number by its label, and each table is judged on its own', async () => {
  const texts = await exportedTexts(save);
  const { parts, notes } = await imported(numberEditor, save, {
    ...texts,
    '.Progress.csv': texts['.Progress.csv'].replace('locked', 'Won'),
    '.json': texts['.json'].replace('"Autosave", "Value": 0', '"Autosave", "Value": 1'),
  });
  expect([parts.map(({ value }) => value), notes]).toEqual([[2, 1], []]);
});
