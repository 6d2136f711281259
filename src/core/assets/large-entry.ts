// A ZIP entry that is too large to unpack in memory is unpacked once, into a copy on disk.
import type { Address, Origin } from './address';

/** Anything smaller fits a worker's cache of unpacked files, with room for its neighbours. */
export const LARGE_ENTRY_SIZE = 32 << 20;

export interface LargeEntry {
  name: string;
  /** Where its unpacked bytes are. */
  address: Address;
  /** Where the ZIP is, and where the entry's header is in it. */
  zip: Address;
  offset: number;
  isDeflate64: boolean;
  /** What the ZIP states of the unpacked bytes. */
  size: number;
  crc: number;
}

/** The unpacked bytes of a large entry, and the CRC-32 that they proved to have. */
export interface UnpackedCopy {
  origin: Origin;
  crc: number;
}

/** The innermost large entry that an address leads through or ends at. */
export function largeEntryOn({ origin, steps }: Address): LargeEntry | undefined {
  const upTo = (end: number): Address => ({ origin, steps: steps.slice(0, end) });
  for (let index = steps.length - 1; index > 0; index--) {
    const [stored, step] = [steps[index - 1], steps[index]];
    if (stored.kind !== 'zip entry' || step.kind !== 'unpack') continue;
    const { packing, size = 0, name = '' } = step;
    const { offset, crc } = stored;
    if (size > LARGE_ENTRY_SIZE)
      return {
        name,
        address: upTo(index + 1),
        zip: upTo(index - 1),
        offset,
        isDeflate64: packing === 'deflate64',
        size,
        crc,
      };
  }
  return undefined;
}

/**
 * Text that is equal for two addresses of the same bytes. A Blob is a new object each time that it crosses threads, and
 * a step gets a new id each time that its archive is listed, so neither can serve.
 */
export const addressKey = (address: Address | Origin): string =>
  JSON.stringify(address, (name, value: unknown) => {
    if (value instanceof File) return [value.size, value.name, value.lastModified];
    if (value instanceof Blob) return value.size;
    return name === 'id' ? undefined : value;
  });
