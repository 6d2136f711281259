import { latin1 } from '../binary/reader';
import type { Probe } from '../format';

export const RAW_SECTOR = 2352;
/** A raw sector, and then 96 bytes of subchannel data. */
export const SUBCHANNEL_SECTOR = 2448;
export const DATA_SECTOR = 2048;
const WINDOWS_HEADER = 44;

export interface SectorLayout {
  /** Where the first sector starts. */
  start: number;
  size: number;
  /** Where a sector's data starts within it. A Mode 2 subheader is the 8 bytes before. */
  dataAt: number;
  hasSubheader: boolean;
}

const DATA_ONLY: SectorLayout = { start: 0, size: DATA_SECTOR, dataAt: 0, hasSubheader: false };

/** The layouts that a file's first bytes allow, likeliest first. Its length cannot settle it. */
export function sectorLayouts({ head, word }: Pick<Probe, 'head' | 'word'>): SectorLayout[] {
  const start = latin1(head.subarray(0, 4)) === 'RIFF' && latin1(head.subarray(8, 12)) === 'CDXA' ? WINDOWS_HEADER : 0;
  const hasSync = (at: number): boolean =>
    word(at) === 0xffffff00 && word(at + 4) === 0xffffffff && word(at + 8) === 0x00ffffff;
  if (hasSync(start)) {
    const size = hasSync(start + SUBCHANNEL_SECTOR) ? SUBCHANNEL_SECTOR : RAW_SECTOR;
    const hasSubheader = head[start + 15] !== 1;
    return [{ start, size, dataAt: hasSubheader ? 24 : 16, hasSubheader }];
  }
  return word(0) === word(4) ? [{ start, size: 2336, dataAt: 8, hasSubheader: true }, DATA_ONLY] : [DATA_ONLY];
}

export const dataOffset = ({ start, size, dataAt }: SectorLayout, sector: number): number =>
  start + sector * size + dataAt;

/** The same probe with a head of at least 17 sectors, whatever their size. */
export const withFirstSectors = (probe: Probe): Promise<Probe> => probe.from(0, 18 * SUBCHANNEL_SECTOR);
