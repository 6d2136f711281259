// Reads one file of a cabinet by range, unpacking no more of it than is needed.
import { inflateBlock } from '#zlib';
import type { Bytes, CabinetStep } from '../../assets/address';
import { BoundedCache } from '../../assets/bounded-cache';
import { ProblemError } from '../../assets/problem';
import type { Allocate } from '../binary/arena';
import type { Source } from '../binary/source';
import { concat } from '../binary/writer';

const MB = 1 << 20;
/** A block's length is a u16, and it unpacks to no more than this. */
const LARGEST_BLOCK = 0x10000;
const LENGTH_SIZE = 2;
const LONG_READ = MB;
const SCRAMBLING_PERIOD = 0x47;

/** Where a block begins, in the packed bytes and in the file. */
interface BlockStart {
  packed: number;
  unpacked: number;
}

/** What a worker remembers of the packed files that it has read, by the ids of their steps. */
export class BlockCache {
  readonly starts = new BoundedCache<number, BlockStart[]>(8 * MB);
  readonly blocks = new BoundedCache<string, Bytes>(32 * MB);
}

const damaged = (message: string): ProblemError => new ProblemError({ kind: 'damaged', message });

const unscrambled = (source: Source): Source => ({
  size: source.size,
  async read(offset, length) {
    const stored = await source.read(offset, length);
    const plain = new Uint8Array(stored.length);
    for (let at = 0, seed = offset % SCRAMBLING_PERIOD; at < plain.length; at++) {
      const flipped = stored[at] ^ 0xd5;
      plain[at] = ((flipped >> 2) | (flipped << 6)) - seed;
      if (++seed === SCRAMBLING_PERIOD) seed = 0;
    }
    return plain;
  },
});

/** The last block known to begin at or before `offset`. */
function blockAt(starts: BlockStart[], offset: number): number {
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (starts[middle].unpacked <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * Nothing states what a block unpacks to, so the first read of a place unpacks all the blocks before it. Their starts
 * are kept, and later reads go straight to the block that they need.
 */
class PackedFile implements Source {
  private readonly starts: BlockStart[];
  private window: { start: number; bytes: Bytes } = { start: 0, bytes: new Uint8Array() };

  constructor(
    private readonly packed: Source,
    readonly size: number,
    private readonly id: number,
    private readonly cache: BlockCache,
  ) {
    this.starts = cache.starts.get(id) ?? [{ packed: 0, unpacked: 0 }];
    // The weight is for the list as it will be once the whole file has been read, in blocks of 8 KB or more.
    cache.starts.set(id, this.starts, Math.min(MB, 100 + size / 256));
  }

  async read(offset: number, length: number, allocate?: Allocate): Promise<Bytes> {
    const end = Math.min(this.size, offset + length);
    const parts: Bytes[] = [];
    for (let index = blockAt(this.starts, offset); offset < end && this.starts[index].unpacked < end; index++) {
      const start = this.starts[index].unpacked;
      const key = `${this.id} ${index}`;
      // The blocks may have outlived the list of their starts, which only unpacking them makes again.
      let block = index + 1 < this.starts.length ? this.cache.blocks.get(key) : undefined;
      if (!block) {
        block = await this.unpack(index, end - start);
        // A long read is a copy, which comes back only for the block in which it ends.
        if (end - offset < LONG_READ || start + block.length > end)
          this.cache.blocks.set(key, block, block.buffer.byteLength + 100);
      }
      if (start + block.length > offset) parts.push(block.subarray(Math.max(0, offset - start), end - start));
    }
    return concat(parts, allocate);
  }

  /** `wanted` is how many bytes of the file the caller needs from this block on. */
  private async unpack(index: number, wanted: number): Promise<Bytes> {
    const { packed, unpacked } = this.starts[index];
    const bytes = await this.packedFrom(packed, wanted);
    const end = LENGTH_SIZE + (bytes[0] | (bytes[1] << 8));
    if (end > bytes.length) throw damaged(`its cabinet has only the first ${unpacked} of a file’s ${this.size} bytes.`);
    const block = inflateBlock(bytes.subarray(LENGTH_SIZE, end), LARGEST_BLOCK);
    // An empty block brings a read no nearer to its end, so a volume of them would be walked whole for every file.
    if (!block?.length || unpacked + block.length > this.size)
      throw damaged(`the packed data in its cabinet breaks off after ${unpacked} of a file’s ${this.size} bytes.`);
    this.starts[index + 1] = { packed: packed + end, unpacked: unpacked + block.length };
    // A small block must not keep a buffer of the largest size alive in the cache.
    return block.length < LARGEST_BLOCK / 2 ? block.slice() : block;
  }

  /** The packed bytes from `offset`: at least a whole block, unless they end first. */
  private async packedFrom(offset: number, wanted: number): Promise<Bytes> {
    const least = Math.min(LENGTH_SIZE + LARGEST_BLOCK, this.packed.size - offset);
    const { start, bytes } = this.window;
    if (offset >= start && offset + least <= start + bytes.length) return bytes.subarray(offset - start);
    const likely = Math.min(2 * MB, Math.ceil((wanted * this.packed.size) / this.size));
    const read = await this.packed.read(offset, least + likely);
    this.window = { start: offset, bytes: read };
    return read;
  }
}

/** A file of a cabinet, from the bytes that the volumes hold for it. */
export function cabinetFileSource(stored: Source, step: CabinetStep, cache?: BlockCache): Source {
  const { size, isPacked, isScrambled, id } = step;
  const plain = isScrambled ? unscrambled(stored) : stored;
  if (isPacked) return new PackedFile(plain, size, id ?? 0, id && cache ? cache : new BlockCache());
  if (plain.size < size) throw damaged(`its cabinet has only the first ${plain.size} of a file’s ${size} bytes.`);
  return plain;
}
