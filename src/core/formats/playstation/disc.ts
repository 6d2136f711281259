import type { Step } from '../../assets/address';
import type { Archive, Member } from '../../assets/archive';
import { ProblemError } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import { latin1, type Reader } from '../binary/reader';
import { type Format, type FormatFile, memberSpans, type Probe } from '../format';
import { DATA_SECTOR, dataOffset, type SectorLayout, sectorLayouts, withFirstSectors } from './sectors';

const VOLUME_SECTOR = 16;
const IS_FOLDER = 2;
/** Form 2 or interleaved: such a file needs its whole sectors. */
const IS_STREAM = 0x3000;
const IS_CD_AUDIO = 0x4000;
/** Where an Xbox disc names its own file system: in an image of the game alone, and in one of the whole disc. */
const XBOX_VOLUMES = [0x10000, 0x18310000];
const XBOX_MAGIC = 'MICROSOFT*XBOX*MEDIA';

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

function memberOf(path: string, { name, sector, size, attributes }: DiscRecord, layout: SectorLayout): Member {
  const offset = dataOffset(layout, sector);
  const isStream = layout.hasSubheader && ((attributes & IS_STREAM) !== 0 || /\.(str|xa)$/i.test(name));
  const rawSize = Math.ceil(size / DATA_SECTOR) * layout.size;
  const step: Step = isStream
    ? { kind: 'range', offset: offset - layout.dataAt, size: rawSize }
    : layout.size === DATA_SECTOR
      ? { kind: 'range', offset, size }
      : { kind: 'sectors', offset, size, sectorSize: layout.size };
  return { name: path, offset, size: isStream ? rawSize : size, steps: [step] };
}

async function readDisc(file: FormatFile, layout: SectorLayout): Promise<Archive> {
  const sectorAt = (sector: number): Promise<Reader> => file.reader(dataOffset(layout, sector), DATA_SECTOR);
  const volume = await sectorAt(VOLUME_SECTOR);
  volume.skip(156, 'volume descriptor');
  const folders = [{ path: '', depth: 0, ...readRecord(volume, 34) }];
  const visited = new Set<number>();
  const members: Member[] = [];
  for (const { path, depth, sector: first, size } of folders) {
    checkLimit('nesting depth', depth);
    for (let sector = first; sector < first + size / DATA_SECTOR; sector++) {
      const reader = await sectorAt(sector);
      if (visited.has(sector) || reader.remaining < DATA_SECTOR) {
        reader.warn({
          kind: 'damaged',
          offset: reader.base,
          message: `the folder /${path} lies past the end of the image, or inside another.`,
        });
        break;
      }
      checkLimit('archive entries', Math.max(members.length, visited.add(sector).size));
      reader.attempt(`the folder /${path}`, () => {
        for (let length = reader.data[0]; length > 0; length = reader.data[reader.position]) {
          const record = readRecord(reader, length);
          if (record.name <= '\x01' || record.attributes & IS_CD_AUDIO) continue;
          if (record.isFolder) folders.push({ ...record, path: `${path}${record.name}/`, depth: depth + 1 });
          else members.push(memberOf(path + record.name, record, layout));
        }
      });
    }
  }
  const cut = members.filter(({ offset = 0, size }) => size > 0 && offset + size - layout.dataAt > file.source.size);
  if (cut.length > 0)
    file.warn({
      kind: 'damaged',
      offset: file.source.size,
      message: `the image is cut short, which costs ${cut.length} of its files, such as ${cut[0].name}.`,
    });
  return { kind: 'archive', members };
}

/** An Xbox disc's ISO 9660 part, if it has one, holds none of the game. */
async function refuseXboxDisc({ source }: FormatFile): Promise<void> {
  for (const offset of XBOX_VOLUMES.filter((start) => start < source.size)) {
    if (latin1(await source.read(offset, XBOX_MAGIC.length)) !== XBOX_MAGIC) continue;
    const message = 'an Xbox disc image. Unpack it with a tool such as extract-xiso, and open that folder.';
    throw new ProblemError({ kind: 'unsupported', message });
  }
}

export const disc: Format = {
  id: 'disc',
  label: 'Disc image',
  kind: 'archive',
  gapName: 'system area, sector headers and padding',
  names: /\.iso$/i,
  vagueNames: { names: /\.(bin|img)$/i, smallestSize: (VOLUME_SECTOR + 1) * DATA_SECTOR },
  hasSignature: ({ name, word }) => disc.names.test(name) && word(0) === 0,
  hasDistantSignature: async (probe) => (await volumeLayout(probe)) !== undefined,
  unvisitedSpans: memberSpans,
  async read(file) {
    await refuseXboxDisc(file);
    const layout = await volumeLayout(file.probe);
    if (layout) return [await readDisc(file, layout)];
    const message = 'it has no ISO 9660 volume descriptor.';
    throw new ProblemError({ kind: 'damaged', offset: VOLUME_SECTOR * DATA_SECTOR, message });
  },
};
