import { numberColumns, type Tables, tablesOf, textColumn } from '../../../core/assets/tables';
import { checkLimit } from '../../../core/formats/binary/limits';
import type { Reader } from '../../../core/formats/binary/reader';
import { type Format, whole } from '../../../core/formats/format';

const AID_FLOATS = 18;

function readAid(reader: Reader): Tables {
  const rows = reader.list(reader.count('record count', AID_FLOATS * 4), (index) => [
    index,
    ...reader.f32s(AID_FLOATS, `record ${index}`),
  ]);
  const vectors = [1, 2, 3, 4, 5, 6].flatMap((vector) => ['X', 'Y', 'Z'].map((axis) => `Unknown ${vector} ${axis}`));
  const note =
    'The game does not use this file. Each record is six vectors of unknown meaning, and belongs to a gate (unconfirmed).';
  return tablesOf({ name: 'Records', columns: numberColumns('Record', ...vectors), rows, note });
}

function readGsd(reader: Reader, name: string): Tables {
  checkLimit('table rows', reader.remaining / 4);
  const words = reader.u32s(reader.remaining >> 2, 'words of unknown meaning');
  if (reader.remaining > 0) reader.warn(reader.damaged('it ends within a word.').problem);
  const meaning = (index: number): string =>
    /^snow/i.test(name) && index >= 4 && index <= 6 ? 'part of a colour (unconfirmed)' : 'unknown';
  return tablesOf({
    name: 'Words',
    columns: [...numberColumns('Word', 'Value'), { name: 'In hex', format: 'hex' }, textColumn('Meaning')],
    rows: Array.from(words, (word, index) => [index, word, word, meaning(index)]),
    note: 'The game does not use this file.',
  });
}

export const aid: Format = {
  id: 'aid',
  label: 'Unused gate data',
  kind: 'table',
  names: /\.aid$/i,
  read: whole(readAid),
};
export const gsd: Format = {
  id: 'gsd',
  label: 'Unused effect settings',
  kind: 'table',
  names: /\.gsd$/i,
  read: whole(readGsd),
};
