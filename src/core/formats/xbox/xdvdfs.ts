// XDVDFS, the file system of an Xbox disc.
import type { Member } from '../../assets/archive';
import { ProblemError } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import { latin1, type Reader } from '../binary/reader';
import { cutToImage, warnOfCutFiles } from '../cut-image';
import { type Format, type FormatFile, memberSpans, type Probe } from '../format';

const SECTOR = 2048;
const VOLUME_OFFSET = 32 * SECTOR;
const MAGIC = 'MICROSOFT*XBOX*MEDIA';
/** Where the game partition starts: in an image of it alone, and in one of the whole disc, after the video partition. */
const PARTITION_STARTS = [0, 0x18300000];
const IS_FOLDER = 0x10;
const FILLER = 0xffff;
/** A link is a u16 that counts 4-byte units, so no record can end past this. */
const LARGEST_TABLE = FILLER * 4 + SECTOR;

interface FolderRecord {
  name: string;
  sector: number;
  size: number;
  isFolder: boolean;
}

async function partitionStart(probe: Probe): Promise<number | undefined> {
  for (const start of PARTITION_STARTS) {
    if (start + VOLUME_OFFSET >= probe.size) break;
    const { head } = await probe.from(start + VOLUME_OFFSET, MAGIC.length);
    if (latin1(head) === MAGIC) return start;
  }
  return undefined;
}

/** The records of one folder, which form a binary tree. A damaged branch does not hide the others. */
function readRecords(table: Reader, path: string): FolderRecord[] {
  const records: FolderRecord[] = [];
  const isEmpty = table.data.subarray(0, 14).every((byte) => byte === 0xff || byte === 0);
  // A set visits what is added while it is walked, and each place only once, however the links run.
  const links = new Set(isEmpty ? [] : [0]);
  for (const link of links)
    table.attempt(`the folder /${path}`, () => {
      table.seek(link * 4, 'a record');
      for (const next of [table.u16('left record'), table.u16('right record')])
        if (next !== 0 && next !== FILLER) links.add(next);
      const [sector, size] = [table.u32('first sector'), table.u32('size')];
      const isFolder = (table.u8('attributes') & IS_FOLDER) !== 0;
      records.push({ name: table.name(table.u8('name length'), 'name'), sector, size, isFolder });
    });
  return records;
}

async function readMembers(file: FormatFile, start: number): Promise<Member[]> {
  const volume = await file.reader(start + VOLUME_OFFSET, SECTOR);
  volume.name(MAGIC.length, 'signature');
  const folders = [{ path: '', depth: 0, sector: volume.u32('root sector'), size: volume.u32('root size') }];
  const visited = new Set<number>();
  const members: Member[] = [];
  for (const { path, depth, sector, size } of folders) {
    checkLimit('nesting depth', depth);
    if (size === 0) continue;
    const offset = start + sector * SECTOR;
    const length = Math.min(size, LARGEST_TABLE);
    const sectors = Array.from({ length: Math.ceil(length / SECTOR) }, (_, index) => sector + index);
    if (offset >= file.source.size || sectors.some((own) => visited.has(own))) {
      const where =
        offset < file.source.size ? 'inside another' : 'past the end of the image, which seems to be cut short';
      const message = `${path ? `the folder /${path}` : 'its top folder'} lies ${where}.`;
      file.warn({ kind: 'damaged', offset, message });
      continue;
    }
    for (const own of sectors) visited.add(own);
    for (const { name, isFolder, ...place } of readRecords(await file.reader(offset, length), path)) {
      if (isFolder) folders.push({ ...place, path: `${path}${name}/`, depth: depth + 1 });
      else members.push(memberOf(path + name, start + place.sector * SECTOR, place.size, file.source.size));
    }
    checkLimit('archive entries', members.length + folders.length);
  }
  return members;
}

function memberOf(name: string, offset: number, stated: number, imageSize: number): Member {
  return { name, offset, ...cutToImage(stated, imageSize - offset, (size) => ({ kind: 'range', offset, size })) };
}

export const xdvdfs: Format = {
  id: 'xdvdfs',
  label: 'Xbox disc image',
  kind: 'archive',
  gapName: 'system area, video partition and padding',
  names: /\.xiso$/i,
  hasDistantSignature: async (probe) => (await partitionStart(probe)) !== undefined,
  unvisitedSpans: memberSpans,
  async read(file) {
    const start = await partitionStart(file.probe);
    if (start === undefined)
      throw new ProblemError({
        kind: 'damaged',
        offset: VOLUME_OFFSET,
        message: 'it has no XDVDFS volume descriptor.',
      });
    const members = await readMembers(file, start);
    warnOfCutFiles(file, members);
    return [{ kind: 'archive', members }];
  },
};
