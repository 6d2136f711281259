import { expect, test } from 'vitest';
import { applied, editedFile, exportedTexts, imported } from '../../../testing/editors';
import { withWord } from '../../../testing/formats';
import { dangerAt } from '../assets/bot-data';
import { withDanger } from '../assets/bot-edits';
import { botParts } from '../assets/bot-parts';
import { writeBotData } from '../formats/ai';
import { botEditor } from './bot-editor';

const SQUARE = [
  [0, 0],
  [0.1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
];
/** The first two cells share tile 1, which blocks bots. */
const file = await editedFile(
  'AI1.AI',
  writeBotData({
    cells: new Int16Array(128 * 128).fill(1, 0, 2),
    tiles: new Uint8Array(512 * 64),
    highestTile: 1,
    lines: Array.from({ length: 12 }, (_, line) => (line < 2 ? SQUARE : [])),
  }),
);
const dataIn = async (bytes) => (await editedFile('AI1.AI', bytes)).contents.assets[0].plot.data;
const filled = (byte) => Array(64).fill(byte).join(' ');
const line = (value, name = 'Race 1') => ({ kind: 'line', name, value });
const cell = (row, column, value) => ({ kind: 'danger cell', name: `row ${row}, column ${column}`, value });
const PARTS = [line(SQUARE.slice(1)), cell(0, 1, filled('02')), cell(3, 2, filled('03'))];

test('parts change only their own line and cells, in any order, and comparing finds them again', async () => {
  const { bytes } = await applied(botEditor, file, PARTS);
  const data = await dataIn(bytes);
  expect([dangerAt(data, 0, 0), dangerAt(data, 8, 0), dangerAt(data, 16, 24), dangerAt(data, 24, 16)]).toEqual([
    0, 2, 3, 255,
  ]);
  expect(data.lines.slice(0, 3).map(({ length }) => length)).toEqual([4, 5, 0]);
  expect(Buffer.from((await applied(botEditor, file, PARTS.toReversed())).bytes).equals(bytes)).toBe(true);
  expect(await botEditor.compare(file, await editedFile('AI1.AI', bytes))).toEqual(PARTS);
  const withLeftover = withWord(bytes, bytes.length - 4, 1);
  expect(await botEditor.compare(file, await editedFile('AI1.AI', withLeftover))).toBeUndefined();
});

test('painting what is there already, or moving a point by less than a float holds, gives no part', async () => {
  const data = await dataIn(file.bytes);
  const same = { ...withDanger(data, [[1, 1]], 0), lines: data.lines.with(0, SQUARE) };
  expect(botParts(data, same)).toEqual([]);
  expect([line(SQUARE), cell(9, 9, filled('FF'))].map((part) => botEditor.isUnchanged(file, part))).toEqual([
    true,
    true,
  ]);
});

test.each([
  [line([[0, 0]], 'Race 4'), 'The lines are'],
  [line([[0, 0, 0]]), '[x, z]'],
  [line([[1e39, 0]]), 'X and Z must be'],
  [line(Array(65).fill([0, 0])), 'room for 64'],
  [cell(128, 0, filled('00')), 'from 0 to 127'],
  [cell(0, 0, filled('zz')), '64 bytes'],
])('bad part %# is skipped with its reason', async (bad, reason) => {
  const { bytes, reasons } = await applied(botEditor, file, [bad]);
  expect([Buffer.from(bytes).equals(file.bytes), reasons]).toEqual([true, [expect.stringContaining(reason)]]);
});

test('more different cells than there are tiles are skipped, and the lines still apply', async () => {
  const many = Array.from({ length: 512 }, (_, at) => cell(1 + (at >> 7), at & 127, `${at}`.padStart(128, 'a')));
  const { bytes, reasons } = await applied(botEditor, file, [line([]), ...many]);
  expect([(await dataIn(bytes)).lines[0], reasons.length, reasons[0]]).toEqual([
    [],
    512,
    expect.stringContaining('511 tiles'),
  ]);
});

test('points, cells and tiles are read from an edited export', async () => {
  const texts = await exportedTexts(file);
  expect(await imported(botEditor, file, texts)).toEqual({ parts: [], notes: [] });
  const edited = {
    ...texts,
    '.Points.csv': texts['.Points.csv'].replace('Race 1,4,-1,1', 'Race 1,4,-2,1\r\nRace 1,5,7,7'),
    '.Cells.csv': 'Row,Column,Tile\n0,0,0\n5,6,1',
    '.json': texts['.json'].replace(filled('00'), filled('02')),
  };
  expect(await imported(botEditor, file, edited)).toEqual({
    parts: [
      line([...SQUARE.with(4, [-2, 1]), [7, 7]]),
      cell(0, 0, filled('ff')),
      cell(0, 1, filled('02')),
      cell(5, 6, filled('02')),
    ],
    notes: [],
  });
});

test.each([
  ['.Points.csv', 'Line,Point,X,Z\nRace 1,2,5,5', 'Race 1 stays as it is. It has no point 0.'],
  ['.Points.csv', 'Line,Point,X,Z\nRace 1,0,5,5', 'Give every point'],
  ['.Points.csv', 'Line,Point,X,Z\nRace 3,0,five,5', 'Row 2 has “five” for X.'],
  ['.Lines.csv', 'Line,Points\nRace 1,4', 'cannot be edited'],
  ['.Cells.csv', 'Row,Column,X\n0,0,1', 'follows from Row and Column'],
  ['.Cells.csv', 'Row,Column,Tile\n0,0,512', 'Tiles run from 1 to 511'],
  ['.Tiles.csv', 'Tile,Bytes\n1,ff', '64 bytes'],
])('%s saved as %j names its fault', async (suffix, text, reason) =>
  expect(await imported(botEditor, file, { [suffix]: text })).toEqual({
    parts: [],
    notes: [expect.stringContaining(reason)],
  }),
);
