// InstallShield cabinets, in which the PC discs hold the game. See docs/formats/installshield.md.
import type { Step } from '../../assets/address';
import type { Archive, Member } from '../../assets/archive';
import { viewOf } from '../binary/reader';
import type { Format, FormatFile } from '../format';
import { type FileRecord, FLAGS, readTable } from './table';
import { readVolumeHeader, siblingName, VOLUME_HEADER_SIZE, Volumes } from './volumes';

const SIGNATURE = 0x28635349;
const DESCRIPTOR_SIZE_AT = 16;

/** For each record, the one at the end of its chain of links, which has the bytes. A broken chain gives none. */
function followLinks(records: (FileRecord | undefined)[]): Map<FileRecord, FileRecord | undefined> {
  const ends = new Map<FileRecord, FileRecord | undefined>();
  for (const record of records) {
    const chain: FileRecord[] = [];
    let next = record;
    // Each link is marked as it is passed, so a circle ends where it began, and no link is followed twice.
    for (; next && !ends.has(next); next = records[next.link ?? next.index]) {
      ends.set(next, next.link === undefined ? next : undefined);
      chain.push(next);
    }
    const end = next && ends.get(next);
    for (const link of chain) ends.set(link, end);
  }
  return ends;
}

async function readCabinet(file: FormatFile): Promise<Archive[]> {
  // An installer that has a header takes its table from there, even if the first volume has one too.
  if (/\.cab$/i.test(file.name) && (await file.beside(siblingName(file.name, 1, 'hdr'))).source) return [];
  const { version, records } = readTable(await file.reader());
  const volumes = new Volumes(file);
  const members: Member[] = [];
  for (const [{ path: name }, held] of followLinks(records)) {
    if (!held) {
      file.warn({ kind: 'damaged', message: `${name} is a link that leads to no file.` });
      continue;
    }
    const { size, flags, md5 } = held;
    const [isPacked, isScrambled] = [Boolean(flags & FLAGS.PACKED), Boolean(flags & FLAGS.SCRAMBLED)];
    const steps: Step[] = [
      { kind: 'stretches', stretches: await volumes.stretchesOf(held) },
      { kind: 'cabinet file', size, isPacked, isScrambled, md5 },
    ];
    members.push({ name, size, steps });
  }
  return [{ kind: 'archive', members, facts: { Version: String(version), Volumes: volumes.names.join(', ') } }];
}

/**
 * For someone who has unpacked a volume, and got only a copy: where its files are. `start` is its first four bytes.
 * It was either named by itself, or met in a folder that lacks its header.
 */
export function volumeAdvice(name: string, start: Uint8Array, isNamed: boolean): string | undefined {
  if (start.length < 4 || viewOf(start).getUint32(0, true) !== SIGNATURE) return undefined;
  const header = siblingName(name, 1, 'hdr');
  const advice = isNamed
    ? `name ${header} instead`
    : `copy ${header} from the disc into the same folder, and name that`;
  return `${isNamed ? 'it' : name} is one volume of an installer, and can only be copied. For the files inside, ${advice}.`;
}

export const cabinet: Format = {
  id: 'cabinet',
  label: 'InstallShield cabinet',
  kind: 'archive',
  names: /\d\.hdr$/i,
  hasGenericNames: true,
  vagueNames: { names: /\D1\.cab$/i, smallestSize: VOLUME_HEADER_SIZE },
  gapName: 'the installer’s own data',
  hasSignature: ({ word }) => word(0) === SIGNATURE && word(DESCRIPTOR_SIZE_AT) !== 0,
  read: readCabinet,
};

/** A volume has no table of its own. Its files are listed beneath the header. */
export const cabinetVolume: Format = {
  id: 'cabinet-volume',
  label: 'InstallShield volume (its files are beneath the HDR file)',
  kind: 'unknown',
  names: /$^/,
  gapName: 'the files’ data',
  hasSignature: ({ word }) => word(0) === SIGNATURE && word(DESCRIPTOR_SIZE_AT) === 0,
  async read(file) {
    readVolumeHeader(await file.reader(0, VOLUME_HEADER_SIZE));
    const header = siblingName(file.name, 1, 'hdr');
    for (const name of [header, siblingName(file.name, 1, 'cab')]) {
      const start = await (await file.beside(name)).source?.read(DESCRIPTOR_SIZE_AT, 4);
      if (start?.some(Boolean)) return [];
    }
    const message = `the table of its files is in ${header}, which is not open beside it. Open them together.`;
    file.fail({ kind: 'missing', message });
    return [];
  },
};
