import { expect, test } from 'vitest';
import { encodeCsv } from '../exporters/tables';
import { readStringsCsv } from './strings-csv';

const CURRENT = ['=1', "'=2", '\b a\n', 'x,"y";z', '', '{icon 08}'];
function imported(text, encoding) {
  const { texts, fault } = readStringsCsv(Buffer.from(text, encoding), 'FRENCH.DAT', CURRENT);
  if (fault) throw new Error(fault);
  return [...texts];
}

test('importing our own CSV changes nothing', () => {
  expect(imported(encodeCsv({ columns: [{ name: 'Id' }, { name: 'Text' }], rows: [...CURRENT.entries()] }))).toEqual(
    [],
  );
});

test.each([
  'Id,Text\n1,"é, {icon 09}"',
  '\uFEFFID;TEXT\r\n;\r\n1;é, {icon 09}\r\n\r\n',
  'My strings\r\rtext\tid\r"é, {icon 09}"\t1',
  '"Best" mod ever\nId,Text\n1,"é, {icon 09}"',
  'sep=|\nId|English|French\n1|x|é, {ICON 09}',
])('a CSV saved as %j reads the same', (text) =>
  expect(imported(text)).toEqual([[1, expect.stringMatching(/^é, \{icon 09\}$/i)]]),
);

test.each([
  ['Id,Text\n1,é', 'latin1', 'CSV UTF-8'],
  ['\uFEFFId,Text\n1,a', 'utf16le', 'CSV UTF-8'],
  ['Id,Text\n1,a,b', 'utf8', 'Row 2 has more cells'],
  ['Id,Text\n1,a\n1,b', 'utf8', 'Row 3 repeats'],
  ['Id,Text\n9,a', 'utf8', 'Row 2 has the id'],
  ['Id,Text\n1,"a\n2,b', 'utf8', 'quotation mark'],
  ['1,a', 'utf8', 'headings'],
  ['Id, Text\n1, a', 'utf8', 'space after its separator'],
])('a CSV that is %j in %s names its fault', (text, encoding, cause) =>
  expect(() => imported(text, encoding)).toThrow(cause),
);

test('the file’s own language is taken before Text, and any column can be chosen', () => {
  const read = (name, column) => readStringsCsv(Buffer.from('Id,Text,German\n0,Go,Los'), name, ['x'], column);
  const choices = [
    [1, 'Text'],
    [2, 'German'],
  ];
  expect(read('GERMAN.DAT')).toEqual({ choices, column: 2, texts: new Map([[0, 'Los']]) });
  expect(read('USA.DAT')).toEqual({ choices, column: 1, texts: new Map([[0, 'Go']]) });
  expect(read('USA.DAT', 2).texts).toEqual(new Map([[0, 'Los']]));
  expect(readStringsCsv(Buffer.from('Id,Polish\n0,Jazda'), 'USA.DAT', ['x'])).toEqual({
    choices: [[1, 'Polish']],
    fault: 'No column has the heading USA or Text.',
  });
});

test('languages side by side import into each, though one has fewer strings', () => {
  const columns = ['Id', 'ENGLISH', 'JAPANESE'].map((name) => ({ name }));
  const csv = encodeCsv({
    columns,
    rows: [
      [0, 'Go', 'ゴー'],
      [1, 'Stop', null],
    ],
  });
  expect(readStringsCsv(csv, 'JAPANESE.DAT', ['x']).texts).toEqual(new Map([[0, 'ゴー']]));
  expect(readStringsCsv(csv, 'ENGLISH.DAT', ['Go', 'x']).texts).toEqual(new Map([[1, 'Stop']]));
  expect(readStringsCsv(csv, 'ENGLISH.DAT', ['Go']).fault).toMatch('Row 3 has the id “1”');
});
