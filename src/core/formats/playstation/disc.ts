import type { Bytes, Step } from '../../assets/address';
import type { Archive, Member } from '../../assets/archive';
import { ProblemError } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import { latin1, type Reader, viewOf } from '../binary/reader';
import { COPY_AGAIN, cutToImage, warnOfCutFiles } from '../cut-image';
import { type Format, type FormatFile, memberSpans, type Probe } from '../format';
import { DATA_SECTOR, dataOffset, type SectorLayout, sectorLayouts, withFirstSectors } from './sectors';

const VOLUME_SECTOR = 16;
const IS_FOLDER = 2;
/** Form 2 or interleaved: such a file needs its whole sectors. */
const IS_STREAM = 0x3000;
const IS_CD_AUDIO = 0x4000;
/** How far into a track its root folder is looked for. Only the descriptors and path tables come before it. */
const SECTORS_BEFORE_ROOT = 256;

interface DiscRecord {
  name: string;
  sector: number;
  size: number;
  isFolder: boolean;
  attributes: number;
}

/** The sector layout in which the image has an ISO 9660 volume descriptor. */
async function volumeLayout(start: Probe): Promise<SectorLayout | undefined> {
  const probe = await withFirstSectors(start);
  return sectorLayouts(probe).find(
    (layout) => latin1(probe.head.subarray(dataOffset(layout, VOLUME_SECTOR)).subarray(0, 6)) === '\x01CD001',
  );
}

function readRecord(parent: Reader, length: number): DiscRecord {
  const reader = parent.section(length, 'directory record');
  reader.skip(2, 'lengths');
  const sector = reader.u32('first sector');
  reader.skip(4, 'big-endian copy');
  const size = reader.u32('size');
  reader.skip(11, 'big-endian copy and date');
  const isFolder = (reader.u8('flags') & IS_FOLDER) !== 0;
  reader.skip(6, 'interleave and volume');
  const nameSize = reader.u8('name length');
  const name = reader.name(nameSize, 'name').replace(/\.?;\d+$/, '');
  parent.traced(name);
  const extra = reader.bytes(reader.remaining, 'XA attributes').subarray(1 - (nameSize & 1));
  return {
    name,
    sector,
    size,
    isFolder,
    attributes: latin1(extra.subarray(6, 8)) === 'XA' ? (extra[4] << 8) | extra[5] : 0,
  };
}

/** How many bytes of data the sectors from `offset` to the end of the image hold. */
function dataFrom(offset: number, imageSize: number, { size }: SectorLayout): number {
  const stored = Math.max(0, imageSize - offset);
  return Math.floor(stored / size) * DATA_SECTOR + Math.min(stored % size, DATA_SECTOR);
}

function memberOf(path: string, record: DiscRecord, layout: SectorLayout, imageSize: number): Member {
  const offset = dataOffset(layout, record.sector);
  if (offset < 0) {
    const what = 'its data lies in an earlier track of the disc.';
    return { name: path, size: record.size, steps: [{ kind: 'unsupported', what }] };
  }
  if (layout.hasSubheader && ((record.attributes & IS_STREAM) !== 0 || /\.(str|xa)$/i.test(path))) {
    const start = offset - layout.dataAt;
    const stated = Math.ceil(record.size / DATA_SECTOR) * layout.size;
    const stepFor = (size: number): Step => ({ kind: 'range', offset: start, size });
    return { name: path, offset, ...cutToImage(stated, imageSize - start, stepFor) };
  }
  const stepFor = (size: number): Step =>
    layout.size === DATA_SECTOR
      ? { kind: 'range', offset, size }
      : { kind: 'sectors', offset, size, sectorSize: layout.size };
  return { name: path, offset, ...cutToImage(record.size, dataFrom(offset, imageSize, layout), stepFor) };
}

/**
 * A track that follows others may count its sectors from the start of the disc. The root folder's first record states
 * the number of its own sector, so finding that record tells how many sectors came before the track.
 */
async function sectorsBefore({ source }: FormatFile, layout: SectorLayout, root: number): Promise<number> {
  const isRootAt = (bytes: Bytes, at: number): boolean =>
    bytes[at + 32] === 1 && bytes[at + 33] === 0 && viewOf(bytes).getUint32(at + 2, true) === root;
  if (isRootAt(await source.read(dataOffset(layout, root), DATA_SECTOR), 0)) return 0;
  const start = await source.read(0, dataOffset(layout, SECTORS_BEFORE_ROOT));
  for (let sector = VOLUME_SECTOR + 1; sector < Math.min(root, SECTORS_BEFORE_ROOT); sector++)
    if (isRootAt(start, dataOffset(layout, sector))) return root - sector;
  return 0;
}

/** Such a record only points at an audio track, which the disc's CUE sheet lists. Not every disc marks it. */
const isCdAudio = ({ name, sector, attributes }: DiscRecord, layout: SectorLayout, imageSize: number): boolean =>
  (attributes & IS_CD_AUDIO) !== 0 || (/\.da$/i.test(name) && dataOffset(layout, sector) >= imageSize);

async function readDisc(file: FormatFile, trackLayout: SectorLayout): Promise<Archive> {
  const volume = await file.reader(dataOffset(trackLayout, VOLUME_SECTOR), DATA_SECTOR);
  if (volume.remaining < DATA_SECTOR)
    throw volume.damaged(`the image is cut short before its list of files. ${COPY_AGAIN}`);
  volume.skip(156, 'volume descriptor');
  const root = readRecord(volume, 34);
  const before = await sectorsBefore(file, trackLayout, root.sector);
  const layout = { ...trackLayout, start: trackLayout.start - before * trackLayout.size };
  const sectorAt = (sector: number): Promise<Reader> =>
    sector < before ? file.reader(0, 0) : file.reader(dataOffset(layout, sector), DATA_SECTOR);
  const folders = [{ path: '', depth: 0, ...root }];
  const visited = new Set<number>();
  const members: Member[] = [];
  for (const { path, depth, sector: first, size } of folders) {
    checkLimit('nesting depth', depth);
    for (let sector = first; sector < first + size / DATA_SECTOR; sector++) {
      const reader = await sectorAt(sector);
      if (visited.has(sector) || reader.remaining < DATA_SECTOR) {
        const message = visited.has(sector)
          ? `the folder /${path} lies inside another.`
          : sector < before
            ? `the folder /${path} lies in an earlier track of the disc.`
            : `the image is cut short before the end of its folder /${path}, so files are missing. ${COPY_AGAIN}`;
        reader.warn({ kind: 'damaged', offset: reader.base, message });
        break;
      }
      checkLimit('archive entries', Math.max(members.length + folders.length, visited.add(sector).size));
      reader.attempt(`the folder /${path}`, () => {
        for (let length = reader.data[0]; length > 0; length = reader.data[reader.position]) {
          const record = readRecord(reader, length);
          if (record.name <= '\x01' || isCdAudio(record, layout, file.source.size)) continue;
          if (record.isFolder) folders.push({ ...record, path: `${path}${record.name}/`, depth: depth + 1 });
          else members.push(memberOf(path + record.name, record, layout, file.source.size));
        }
      });
    }
  }
  warnOfCutFiles(file, members);
  return { kind: 'archive', members };
}

export const disc: Format = {
  id: 'disc',
  label: 'Disc image',
  kind: 'archive',
  gapName: 'system area, sector headers and padding',
  names: /\.iso$/i,
  vagueNames: { names: /\.(bin|img)$/i, smallestSize: (VOLUME_SECTOR + 1) * DATA_SECTOR },
  hasDistantSignature: async (probe) => (await volumeLayout(probe)) !== undefined,
  unvisitedSpans: memberSpans,
  async read(file) {
    const layout = await volumeLayout(file.probe);
    if (layout) return [await readDisc(file, layout)];
    const message = 'it has no ISO 9660 volume descriptor.';
    throw new ProblemError({ kind: 'damaged', offset: VOLUME_SECTOR * DATA_SECTOR, message });
  },
};
