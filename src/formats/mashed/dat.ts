import type { Bytes } from '../../assets/address';
import { type Tables, tablesOf, textColumn } from '../../assets/tables';
import { checkLimit } from '../binary/limits';
import type { Reader } from '../binary/reader';
import { Writer } from '../binary/writer';
import { type Format, type Probe, whole } from '../format';

const UTF16 = new TextDecoder('utf-16le', { ignoreBOM: true });

function readStrings(reader: Reader): Tables {
  const offsets = reader.u32s((reader.peekU32() ?? 0) >>> 2, 'offsets');
  checkLimit('table rows', offsets.length);
  let unpacked = 0;
  const rows = Array.from(offsets, (offset, id) => {
    const text = reader.attempt(`string ${id}`, () => {
      const length = reader.seek(offset, 'it').u16('length');
      return UTF16.decode(reader.bytes(length * 2, 'text'));
    });
    // Offsets may share a string, so a small file could stand for a great deal of text.
    unpacked += (text?.length ?? 0) * 2;
    checkLimit('text bytes', unpacked);
    return [id, text ?? null];
  });
  return tablesOf({ name: 'Strings', columns: [{ name: 'Id' }, textColumn('Text')], rows });
}

export const writeStringRecord = (text: string): Bytes =>
  new Writer()
    .u16(text.length)
    .bytes(Uint16Array.from({ length: text.length }, (_, at) => text.charCodeAt(at)))
    .finish();

export function writeStrings(strings: string[]): Bytes {
  const [offsets, records] = [new Writer(), new Writer()];
  for (const text of strings) {
    offsets.u32(strings.length * 4 + records.length);
    records.bytes(writeStringRecord(text));
  }
  return offsets.bytes(records.finish()).finish();
}

/** There is no signature, but the table opens with its own length and climbs in small even steps. */
function hasOffsetTable({ name, size, word }: Probe): boolean {
  const count = word(0) / 4;
  if (!Number.isInteger(count) || count < 1) return false;
  const steps = Array.from({ length: Math.min(count, 16) - 1 }, (_, id) => word(id * 4 + 4) - word(id * 4));
  const climbs = steps.every((step) => step >= 2 && step < 0x2000 && step % 2 === 0);
  return /\.dat$/i.test(name) ? climbs || word(0) < size : climbs && count >= 16 && word(0) < size;
}

export const dat: Format = {
  id: 'dat',
  label: 'Language strings',
  kind: 'table',
  names: /\.dat$/i,
  hasSignature: hasOffsetTable,
  read: whole(readStrings),
};
