// Compares files with the checksums of the ZIPs and cabinets that they come from.
import { bytesToHex } from '@noble/hashes/utils.js';
import { newMd5 } from '#md5';
import { type Address, type CabinetStep, cabinetFileOf } from '../assets/address';
import { type Problem, toProblem } from '../assets/problem';
import { ownChecksumProblem as ownZipProblem, ZipChecksums } from './archives/zip-checksums';
import type { Source } from './binary/source';

const PIECE_SIZE = 1 << 20;

interface Opener {
  source(file: { address: Address }): Promise<Source>;
}

const isCabinetFile = ({ steps }: Address): boolean => steps.at(-1)?.kind === 'cabinet file';

/** Gives `onDigest` the MD5 of `source` once all of it has been read in order. */
function hashing(source: Source, onDigest: (md5: string) => void): Source {
  const md5 = newMd5();
  let hashed = 0;
  return {
    size: source.size,
    async read(offset, length, allocate) {
      const bytes = await source.read(offset, length, allocate);
      if (offset !== hashed) return bytes;
      md5.update(bytes);
      hashed += bytes.length;
      if (hashed === source.size) {
        hashed = Number.NaN;
        onDigest(bytesToHex(md5.digest()));
      }
      return bytes;
    },
  };
}

async function md5Of(source: Source): Promise<string> {
  const md5 = newMd5();
  for (let at = 0; at < source.size; at += PIECE_SIZE) md5.update(await source.read(at, PIECE_SIZE));
  return bytesToHex(md5.digest());
}

/** Keep one for a whole job, so that a file that holds others, such as a PIZ, is read once for all of them. */
export class Checksums {
  private readonly zips = new ZipChecksums();
  /** What each file of a cabinet gave, by the id of its step: its MD5, or why it could not be read. */
  private readonly md5s = new Map<number | CabinetStep, string | Problem>();

  /** Opens a file that is about to be copied. Reading it from front to back saves `verify` from reading it again. */
  async openToCopy(address: Address, opener: Opener): Promise<Source> {
    const source = await opener.source({ address });
    const step = address.steps.at(-1);
    return step?.kind === 'cabinet file' ? hashing(source, (md5) => this.md5s.set(step.id ?? step, md5)) : source;
  }

  /** Pass `knownCrc` if the CRC-32 of the file's bytes is at hand. */
  async verify(address: Address, opener: Opener, knownCrc?: number): Promise<Problem | undefined> {
    const holder = cabinetFileOf(address);
    if (!holder) return this.zips.verify(address, opener, knownCrc);
    const key = holder.step.id ?? holder.step;
    const found = this.md5s.get(key) ?? (await opener.source(holder).then(md5Of).catch(toProblem));
    this.md5s.set(key, found);
    if (found === holder.step.md5) return undefined;
    if (typeof found !== 'string') return found;
    const whose = isCabinetFile(address) ? 'its' : 'it comes from a file whose';
    return {
      kind: 'damaged',
      code: 'wrong checksum',
      message: `${whose} bytes do not match the checksum in its cabinet.`,
    };
  }
}

/** Whether a file matches a checksum of its own. The archives that hold it are not read. */
export const ownChecksumProblem = (address: Address, opener: Opener): Promise<Problem | undefined> =>
  isCabinetFile(address) ? new Checksums().verify(address, opener) : ownZipProblem(address, opener);
