import type { Bytes } from '../../../core/assets/address';
import { assetOf } from '../../../core/assets/asset';
import { type Tables, tablesOf, textColumn } from '../../../core/assets/tables';
import { checkLimit } from '../../../core/formats/binary/limits';
import { type Reader, readerOf } from '../../../core/formats/binary/reader';
import { Writer } from '../../../core/formats/binary/writer';
import { type Format, type Probe, whole } from '../../../core/formats/format';

/** A string's length is stored in 16 bits. */
export const LONGEST_STRING = 0xffff;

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
  return tablesOf({ name: 'Strings', columns: [{ name: 'Id' }, textColumn('Text')], rows, isGameText: true });
}

const writeStringRecord = (text: string): Bytes =>
  new Writer()
    .u16(text.length)
    .bytes(Uint16Array.from({ length: text.length }, (_, at) => text.charCodeAt(at)))
    .finish();

/** A copy of the file with these strings, keyed by id and of any length. Spare bytes between and after the strings stay. */
export function putStrings(file: Bytes, texts: Map<number, string>): Bytes {
  const reader = readerOf(file);
  const offsets = reader.u32s((reader.peekU32() ?? 0) >>> 2, 'offsets');
  const order = [...offsets.keys()].sort((a, b) => offsets[a] - offsets[b]);
  const moved = offsets.slice();
  const body = new Writer();
  const shared: number[] = [];
  let [copied, reached] = [offsets.length * 4, offsets.length * 4];
  for (const [place, id] of order.entries()) {
    const [start, text] = [offsets[id], texts.get(id)];
    const end = start + 2 + reader.seek(start, `string ${id}`).u16('length') * 2;
    moved[id] = offsets.length * 4 + body.length + start - copied;
    if (text !== undefined && text.length > LONGEST_STRING)
      throw new RangeError(`String ${id} has ${text.length} letters, and may have 65,535.`);
    // Bytes that another id also reads must stay, so the new text goes to the end.
    if (text !== undefined && (start < reached || end > (offsets[order[place + 1]] ?? file.length))) shared.push(id);
    else if (text !== undefined) {
      body.bytes(file.subarray(copied, start), writeStringRecord(text));
      copied = end;
    }
    reached = Math.max(reached, end);
  }
  body.bytes(file.subarray(copied));
  // The first offset also gives the table's length, so it cannot move: those that shared its bytes move instead.
  if (shared.includes(0)) return putStrings(putStrings(file, sharersOfFirst(file, offsets)), texts);
  for (const id of shared) {
    moved[id] = offsets.length * 4 + body.padTo(2).length;
    body.bytes(writeStringRecord(texts.get(id) ?? ''));
  }
  return new Writer().bytes(moved, body.finish()).finish();
}

function sharersOfFirst(file: Bytes, offsets: Uint32Array): Map<number, string> {
  const { rows } = readStrings(readerOf(file)).tables[0];
  const end = offsets[0] + 2 + String(rows[0][1]).length * 2;
  const sharers = new Map(
    rows.flatMap(([, text], id) => (id > 0 && offsets[id] < end ? [[id, String(text)] as const] : [])),
  );
  if (sharers.size === 0) throw new RangeError('String 0 runs past the end of the file.');
  return sharers;
}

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
  hasGenericNames: true,
  isSearchable: true,
  gapName: 'spare bytes',
  hasWeakSignature: true,
  hasSignature: hasOffsetTable,
  editor: 'strings',
  read: whole(readStrings),
  rewrite: (bytes, contents) =>
    putStrings(bytes, new Map(assetOf(contents, 'tables')?.tables[0].rows.map(([, text], id) => [id, String(text)]))),
};
