import type { Bytes } from '../../../core/assets/address';
import type { Member } from '../../../core/assets/archive';
import { assetOf } from '../../../core/assets/asset';
import { checkLimit } from '../../../core/formats/binary/limits';
import { type Reader, viewOf } from '../../../core/formats/binary/reader';
import { alignUp, Writer } from '../../../core/formats/binary/writer';
import type { Format } from '../../../core/formats/format';
import { memberSpans } from '../../../core/formats/format';
import { MANIFEST_NAME, storedName } from '../assets/edits';

const SIGNATURE = 0x005a4950;
export const PIZ_SECTOR = 0x800;
export const PIZ_ENTRY_SIZE = 0x80;
export const PIZ_NAME_SIZE = 0x74;

export interface PizHeader {
  version: number;
  /** The four filler bytes after the count, in hex. */
  tail: string;
}

const hexOf = (bytes: Bytes): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

function readEntry(table: Reader, index: number, tableEnd: number, archiveSize: number): Member {
  const reader = table.section(PIZ_ENTRY_SIZE, `entry ${index}`);
  const name = reader.name(PIZ_NAME_SIZE, 'name');
  const offset = reader.u32('offset');
  const size = reader.u32('size');
  const warn = (message: string): void => reader.warn({ kind: 'damaged', message, offset: reader.base });
  if (name === '') warn(`entry ${index} has no name, so its file may be lost.`);
  else if (size > 0 && offset < tableEnd) warn(`${name} is said to start at byte ${offset}, inside the table.`);
  else if (size > 0 && offset + size > archiveSize)
    warn(`${name} runs to byte ${offset + size}, but the archive ends at ${archiveSize}.`);
  return { name, offset, size, hash: reader.u32('hash'), steps: [{ kind: 'range', offset, size }] };
}

export const piz: Format = {
  id: 'piz',
  label: 'PIZ archive',
  kind: 'archive',
  gapName: 'padding',
  names: /\.piz$/i,
  unvisitedSpans: memberSpans,
  // The game does not check the signature, so a hand-made archive passes on its first entry.
  hasSignature: ({ name, size, head, word }) =>
    word(0) === SIGNATURE ||
    (/\.piz$/i.test(name) &&
      word(8) > 0 &&
      head[PIZ_SECTOR] > 32 &&
      word(PIZ_SECTOR + PIZ_NAME_SIZE) >= PIZ_SECTOR + word(8) * PIZ_ENTRY_SIZE &&
      word(PIZ_SECTOR + PIZ_NAME_SIZE) <= size),
  async read(file) {
    const header = await file.reader(0, PIZ_SECTOR);
    header.name(4, 'signature');
    const version = header.u32('version');
    const count = header.u32('entry count');
    const tail = hexOf(header.bytes(4, 'filler'));
    header.skipRest('padding');

    const room = Math.max(0, Math.floor((file.source.size - PIZ_SECTOR) / PIZ_ENTRY_SIZE));
    if (count > room)
      throw header.damaged(
        `the entry count is ${count}, but the file ends after ${room} of them: it is cut short, or the count is wrong.`,
        8,
      );
    checkLimit('archive entries', count);
    const table = await file.reader(PIZ_SECTOR, count * PIZ_ENTRY_SIZE);
    const tableEnd = PIZ_SECTOR + count * PIZ_ENTRY_SIZE;
    const members = table.list(count, (index) => readEntry(table, index, tableEnd, file.source.size));
    if (count === 0 && room > 0)
      file.warn({ kind: 'damaged', offset: 8, message: 'the entry count is 0, but data follows the header.' });
    const files = members.map(({ name, hash }) => ({ name, hash }));
    const repacking = {
      folder: file.name.replace(/(?<=.)\.piz$/i, ''),
      manifestName: MANIFEST_NAME,
      manifest: `${JSON.stringify({ source: file.name, version, tail, files }, null, 2)}\n`,
    };
    return [{ kind: 'archive', members, facts: { Version: String(version) }, repacking }];
  },
  rewrite(bytes, contents) {
    const entries = (assetOf(contents, 'archive')?.members ?? []).map(({ name, hash, offset = 0, size }) => ({
      name,
      hash,
      bytes: bytes.subarray(offset, offset + size),
    }));
    // Entries that share their bytes cannot be packed alike, and might take any amount of memory.
    if (entries.reduce((sum, entry) => sum + entry.bytes.length, 0) > bytes.length) return new Uint8Array(0);
    return writePiz(entries, { version: viewOf(bytes).getUint32(4, true), tail: hexOf(bytes.subarray(12, 16)) });
  },
};

export function pizHash(name: string): number {
  let sum = 0;
  for (let index = 0; index < name.length; index++) sum += index * name.charCodeAt(index);
  return sum;
}

export interface PizEntry {
  name: string;
  bytes: Bytes;
  hash?: number;
}

export function writePiz(entries: PizEntry[], { version, tail }: PizHeader = { version: 3, tail: '00000000' }): Bytes {
  let offset = alignUp(PIZ_SECTOR + entries.length * PIZ_ENTRY_SIZE, PIZ_SECTOR);
  const size = entries.reduce((sum, { bytes }) => sum + alignUp(bytes.length, PIZ_SECTOR), offset);
  const writer = new Writer(size).u32(SIGNATURE, version, entries.length);
  writer.u8(...[0, 2, 4, 6].map((at) => Number.parseInt(tail.slice(at, at + 2), 16))).padTo(PIZ_SECTOR);
  for (const { name, bytes, hash = pizHash(storedName(name)) } of entries) {
    writer.name(name, PIZ_NAME_SIZE).u32(offset, bytes.length, hash);
    offset += alignUp(bytes.length, PIZ_SECTOR);
  }
  for (const { bytes } of entries) writer.padTo(PIZ_SECTOR).bytes(bytes);
  return writer.padTo(PIZ_SECTOR).finish();
}
