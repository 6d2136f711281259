// The table of an InstallShield installer's files. See docs/formats/installshield.md.
import { bytesToHex } from '@noble/hashes/utils.js';
import { checkLimit } from '../binary/limits';
import { nulEnded, type Reader } from '../binary/reader';

export const FLAGS = { SPLIT: 1, SCRAMBLED: 2, PACKED: 4, SKIPPED: 8 };

const RECORD_SIZE = 0x57;
const GROUP_LISTS = 71;
const LINKS_TO_PREVIOUS = 1;
const FIRST_VERSION = 6;
const FIRST_UNICODE_VERSION = 17;
/** Windows allows no longer path, and the bound keeps a table without NULs from being read once for each name. */
const LONGEST_NAME = 260;

export interface FileRecord {
  index: number;
  path: string;
  flags: number;
  size: number;
  /** How many bytes it takes in the volumes. */
  storedSize: number;
  volume: number;
  offset: number;
  md5: string;
  /** The index of the record whose bytes it shares. */
  link?: number;
}

export const u64 = (reader: Reader, name: string): number => reader.u32(name) + reader.u32(`${name}, high`) * 2 ** 32;

function majorVersion(word: number): number {
  const scheme = word >>> 24;
  if (scheme === 1) return (word >>> 12) & 15;
  return scheme === 2 || scheme === 4 ? Math.floor((word & 0xffff) / 100) : 0;
}

/** Reads the fields that a header and a volume both begin with. */
export function readStart(reader: Reader): { version: number; descriptor: number } {
  reader.name(4, 'signature');
  const version = majorVersion(reader.u32('version'));
  if (version < FIRST_VERSION) {
    const which = version > 0 ? `version ${version}` : 'an early version';
    throw reader.unsupported(
      `InstallShield cabinet of ${which}. The viewer reads version ${FIRST_VERSION} and later. Install the game, or unpack the cabinet with a tool such as unshield, and open that folder.`,
    );
  }
  reader.u32('volume information');
  const descriptor = reader.u32('descriptor offset');
  reader.u32('descriptor size');
  return { version, descriptor };
}

const utf16 = new TextDecoder('utf-16le');

function nameAt(reader: Reader, position: number, isUnicode: boolean, what: string): string {
  const unit = isUnicode ? 2 : 1;
  const bytes = reader.seek(position, what).data.subarray(position, position + LONGEST_NAME * unit);
  const name = isUnicode ? utf16.decode(bytes).split('\0', 1)[0] : nulEnded(bytes);
  reader.skip((name.length + 1) * unit, what);
  return reader.traced(name);
}

/**
 * The groups of files that the installer itself uses, which have names such as `<Support>Script`. Their files have no
 * folder, so they would lie among the game's. Each group is given one, by the indices of its files.
 */
function installerFolders(reader: Reader, descriptor: number, isUnicode: boolean, fileCount: number): string[] {
  const at = (offset: number): Reader => reader.seek(descriptor + offset, 'a group');
  const groups: { folder: string; first: number; last: number }[] = [];
  const seen = new Set([0]);
  for (let item of at(0x3e).u32s(GROUP_LISTS, 'lists of groups')) {
    while (!seen.has(item)) {
      checkLimit('archive entries', seen.add(item).size);
      const [, group, next] = at(item).u32s(3, 'item of a list of groups');
      const name = nameAt(reader, descriptor + at(group).u32('group name offset'), isUnicode, 'group name');
      const [first, last] = at(group + 0x16).u32s(2, 'first and last files');
      if (name.startsWith('<'))
        groups.push({ folder: `InstallShield\\${name.slice(1).replace('>', ' ')}`, first, last });
      item = next;
    }
  }
  const folders: string[] = [];
  for (const { folder, first, last } of groups.sort((a, b) => a.first - b.first))
    for (let index = Math.max(first, folders.length); index <= last && index < fileCount; index++)
      folders[index] = folder;
  return folders;
}

/** Gives nothing for a record that the installer skips. */
function readRecord(
  record: Reader,
  index: number,
  pathOf: (folder: number, name: number) => string,
): FileRecord | undefined {
  const flags = record.u16('flags');
  const [size, packedSize, offset] = ['size', 'packed size', 'offset'].map((name) => u64(record, name));
  const md5 = record.traced(bytesToHex(record.bytes(16, 'MD5')));
  record.skip(16, 'unknown');
  const [name, folder] = [record.u32('name offset'), record.u16('folder')];
  record.skip(12, 'unknown');
  const previous = record.u32('previous link');
  record.u32('next link');
  const link = record.u8('links') & LINKS_TO_PREVIOUS ? previous : undefined;
  const volume = record.u16('volume');
  if (flags & FLAGS.SKIPPED || name === 0 || offset === 0) return undefined;
  const storedSize = flags & FLAGS.PACKED ? packedSize : size;
  return { index, path: pathOf(folder, name), flags, size, storedSize, volume, offset, md5, link };
}

/** The records are by their index, with a gap for each that is skipped or cannot be read. */
export function readTable(reader: Reader): { version: number; records: (FileRecord | undefined)[] } {
  const { version, descriptor } = readStart(reader);
  const field = (offset: number, name: string): number => reader.seek(descriptor + offset, 'the descriptor').u32(name);
  const table = descriptor + field(0x0c, 'table offset');
  const [folderCount, fileCount] = [field(0x1c, 'folder count'), field(0x28, 'file count')];
  const firstRecord = table + field(0x2c, 'records offset');
  checkLimit('archive entries', Math.max(folderCount, fileCount));

  const isUnicode = version >= FIRST_UNICODE_VERSION;
  const groupFolders = reader.attempt('the groups', () => installerFolders(reader, descriptor, isUnicode, fileCount));
  const name = (offset: number, what: string): string => nameAt(reader, table + offset, isUnicode, what);
  const folderOffsets = reader.seek(table, 'the table').u32s(folderCount, 'folder name offsets');
  const folders = Array.from(folderOffsets, (offset) => name(offset, 'folder name'));
  const all = reader.seek(firstRecord, 'the first record').section(fileCount * RECORD_SIZE, 'records');
  const records = all.list(fileCount, (index) => {
    const record = all.section(RECORD_SIZE, `record ${index}`);
    const pathOf = (folder: number, nameOffset: number): string => {
      if (folder >= folderCount)
        throw record.damaged(`it is in folder ${folder}, of only ${folderCount}.`, record.base);
      return [groupFolders?.[index], folders[folder], name(nameOffset, 'file name')].filter(Boolean).join('\\');
    };
    return reader.attempt(`record ${index}`, () => readRecord(record, index, pathOf));
  });
  return { version, records };
}
