import { expect, test } from 'vitest';
import { encodeCsv } from '../exporters/tables';
import { readStringsCsv } from './strings-csv';

const CURRENT = ['=1', "'=2", '\b a\n', 'x,"y";z', '', '{icon 08}'];
const imported = (text, encoding) => [...readStringsCsv(Buffer.from(text, encoding), 'FRENCH', CURRENT)];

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
])('a CSV saved as %j reads the same', (text) => expect(imported(text)).toEqual([[1, 'é, \t']]));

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
