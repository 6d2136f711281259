import { crc32 } from '#zlib';
import type { Address } from '../../assets/address';
import { addressKey } from '../../assets/large-entry';
import type { Problem } from '../../assets/problem';
import type { Source } from '../binary/source';

const PIECE_SIZE = 8 << 20;
const OWN_MISMATCH: Problem = {
  kind: 'damaged',
  code: 'wrong checksum',
  message: 'its bytes do not match the checksum in its ZIP.',
};
const HOLDER_MISMATCH: Problem = {
  kind: 'damaged',
  code: 'wrong checksum',
  message: 'it comes from a file whose bytes do not match the checksum in its ZIP.',
};

interface Opener {
  source(file: { address: Address }): Promise<Source>;
}

async function crcOf(source: Source): Promise<number> {
  if (source.crc !== undefined) return source.crc;
  let crc = 0;
  for (let at = 0; at < source.size; at += PIECE_SIZE) crc = crc32(await source.read(at, PIECE_SIZE), crc);
  return crc;
}

/** The ZIP entries that an address leads through or ends at, innermost first. */
function zipEntriesOn({ origin, steps }: Address): { address: Address; crc: number }[] {
  return steps
    .flatMap((step, index) => {
      if (step.kind !== 'zip entry') return [];
      const next = steps.at(index + 1);
      const end = index + (next?.kind === 'unpack' && next.packing.startsWith('deflate') ? 2 : 1);
      return { address: { origin, steps: steps.slice(0, end) }, crc: step.crc };
    })
    .reverse();
}

/** The ZIP entries that hold the bytes at an address, including those of the other files that it draws on. */
function zipEntriesHolding(address: Address): { address: Address; crc: number }[] {
  const others = address.steps
    .flatMap((step) => (step.kind === 'stretches' ? step.stretches : []))
    .flatMap(({ file }) => file?.address ?? []);
  return [...zipEntriesOn(address), ...others.flatMap(zipEntriesHolding)];
}

/** Whether a file that is itself a ZIP's entry matches its checksum. The archives that hold it are not read. */
export async function ownChecksumProblem(
  address: Address,
  opener: Opener,
  knownCrc?: number,
): Promise<Problem | undefined> {
  const entry = zipEntriesOn(address).at(0);
  if (entry?.address.steps.length !== address.steps.length) return undefined;
  return (knownCrc ?? (await crcOf(await opener.source(entry)))) === entry.crc ? undefined : OWN_MISMATCH;
}

/** Compares files with the checksums of the ZIPs that they come from. Keep one for a whole job. */
export class ZipChecksums {
  /** An entry that holds other files, such as a PIZ, is read once for all of them. */
  private readonly holders = new Map<string, number>();

  /** Pass `knownCrc` if the checksum of the file's bytes is at hand, which saves reading them again. */
  async verify(address: Address, opener: Opener, knownCrc?: number): Promise<Problem | undefined> {
    const own = await ownChecksumProblem(address, opener, knownCrc);
    if (own) return own;
    for (const { address: holder, crc } of zipEntriesHolding(address)) {
      const isOwn = holder.origin === address.origin && holder.steps.at(-1) === address.steps.at(-1);
      if (!isOwn && (await this.holderCrc(holder, opener)) !== crc) return HOLDER_MISMATCH;
    }
    return undefined;
  }

  private async holderCrc(address: Address, opener: Opener): Promise<number> {
    const key = addressKey(address);
    const crc = this.holders.get(key) ?? (await crcOf(await opener.source({ address })));
    this.holders.set(key, crc);
    return crc;
  }
}
