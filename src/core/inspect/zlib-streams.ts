// Two bytes of noise in 16,000 look like a zlib header. fflate cannot be asked about each: it is slow to start, reads a
// long way into nonsense before it gives up, and does not say where a stream ends.
import type { Bytes } from '../assets/address';
import { isWithinLimit } from '../formats/binary/limits';
import { viewOf } from '../formats/binary/reader';
import { type BlockCodes, bitsAt, END_OF_BLOCK, fixedCodes, newBlockCodes, readBlockCodes } from './deflate-codes';

const [STORED, FIXED_CODES, OWN_CODES] = [0, 1, 2];
const [HEADER_SIZE, CHECKSUM_SIZE] = [2, 4];
/** A repeat reaches no further back than this. */
const HISTORY = 0x8000;
/** Once this much has been unpacked, all but the history is dropped. */
const FULL = 8 * HISTORY;
const LARGEST_STORED_BLOCK = 0xffff;

/** Lengths and distances are coded as tiny floating-point numbers, with `precision` bits in the code and the rest after it. */
function rangesOf(count: number, precision: number, least: number): { bases: Uint16Array; extraBits: Uint8Array } {
  const extraBits = Uint8Array.from({ length: count }, (_, code) => Math.max(0, (code >> precision) - 1));
  const bases = Uint16Array.from(extraBits, (extra, code) => least + ((code - (extra << precision)) << extra));
  return { bases, extraBits };
}

const [LENGTHS, DISTANCES] = [rangesOf(29, 2, 3), rangesOf(30, 1, 1)];
// The longest repeat has a code of its own.
[LENGTHS.bases[28], LENGTHS.extraBits[28]] = [258, 0];

/** The sums of the Adler checksum are reduced only once in so many bytes, which is as many as fit before they overflow. */
const ADLER_RUN = 2048;

function addToAdler(checksum: number, bytes: Bytes, start: number, end: number): number {
  let low = checksum & 0xffff;
  let high = checksum >>> 16;
  for (let at = start; at < end; low %= 65_521, high %= 65_521)
    for (const runEnd = Math.min(end, at + ADLER_RUN); at < runEnd; at++) high = (high + (low += bytes[at])) | 0;
  return (high << 16) | low;
}

/** Follows zlib streams to their ends, keeping only enough of what they unpack to for their checksums. */
export class ZlibMeasurer {
  /** What the last `measure` cost, in bytes unpacked and entries of Huffman tables built. */
  work = 0;
  private readonly fixed = fixedCodes();
  private readonly own = newBlockCodes();
  private readonly recent = new Uint8Array(FULL + LARGEST_STORED_BLOCK);
  /** How much of `recent` is in use, and how many bytes came before it. The checksum covers only the latter. */
  private held = 0;
  private dropped = 0;
  private checksum = 1;
  /** In bits. */
  private position = 0;

  /** The packed length and the unpacked size of the stream whose header is at `start`, if it is whole and sound. */
  measure(bytes: Bytes, start: number): { length: number; size: number } | undefined {
    const { symbols, distances } = this.own;
    this.work = this.held = this.dropped = symbols.built = distances.built = 0;
    this.checksum = 1;
    this.position = (start + HEADER_SIZE) * 8;
    const isWhole = this.followBlocks(bytes);
    const size = this.dropped + this.held;
    this.work += size + symbols.built + distances.built;
    const end = (this.position + 7) >> 3;
    if (!isWhole || end + CHECKSUM_SIZE > bytes.length) return undefined;
    const isSound = addToAdler(this.checksum, this.recent, 0, this.held) === viewOf(bytes).getInt32(end);
    return isSound ? { length: end + CHECKSUM_SIZE - start, size } : undefined;
  }

  private followBlocks(bytes: Bytes): boolean {
    for (;;) {
      const header = bitsAt(bytes, this.position);
      this.position += 3;
      // A block that unpacks to nothing is still some work.
      this.work++;
      if (!this.followBlock(bytes, (header >> 1) & 3)) return false;
      if (header & 1) return true;
    }
  }

  private followBlock(bytes: Bytes, kind: number): boolean {
    if (kind === STORED) return this.followStored(bytes);
    if (kind === FIXED_CODES) return this.followCoded(bytes, this.fixed);
    const { own } = this;
    const after = kind === OWN_CODES ? readBlockCodes(bytes, this.position, own) : undefined;
    if (after === undefined) return false;
    this.position = after;
    return this.followCoded(bytes, own);
  }

  private followStored(bytes: Bytes): boolean {
    const start = ((this.position + 7) >> 3) + 4;
    // It gives its length twice, the second time inverted.
    const length = bitsAt(bytes, (start - 4) * 8) & 0xffff;
    const inverted = bitsAt(bytes, (start - 2) * 8) & 0xffff;
    if ((length ^ inverted) !== 0xffff || start + length > bytes.length || !this.makeRoom()) return false;
    this.recent.set(bytes.subarray(start, start + length), this.held);
    this.held += length;
    this.position = (start + length) * 8;
    return true;
  }

  private followCoded(bytes: Bytes, codes: BlockCodes): boolean {
    while (this.makeRoom()) {
      const outcome = this.unpackSome(bytes, codes);
      if (outcome !== 'full') return outcome === 'ended';
    }
    return false;
  }

  private unpackSome(bytes: Bytes, { symbols, distances }: BlockCodes): 'ended' | 'broken' | 'full' {
    const [{ recent }, { entries, mask }] = [this, symbols];
    const limit = bytes.length * 8;
    let { position, held } = this;
    let symbol = 0;
    while (held < FULL && position < limit) {
      const entry = entries[bitsAt(bytes, position) & mask];
      if (entry === 0) break;
      position += entry & 15;
      symbol = entry >> 4;
      if (symbol < END_OF_BLOCK) {
        recent[held++] = symbol;
        continue;
      }
      const lengthCode = symbol - END_OF_BLOCK - 1;
      if (lengthCode < 0 || lengthCode >= LENGTHS.bases.length) break;
      const lengthBits = LENGTHS.extraBits[lengthCode];
      const end = held + LENGTHS.bases[lengthCode] + (bitsAt(bytes, position) & ((1 << lengthBits) - 1));
      position += lengthBits;
      const distanceEntry = distances.entries[bitsAt(bytes, position) & distances.mask];
      const distanceCode = distanceEntry >> 4;
      if (distanceEntry === 0 || distanceCode >= DISTANCES.bases.length) break;
      position += distanceEntry & 15;
      const distanceBits = DISTANCES.extraBits[distanceCode];
      let from = held - DISTANCES.bases[distanceCode] - (bitsAt(bytes, position) & ((1 << distanceBits) - 1));
      position += distanceBits;
      // Any bits are fixed codes, but chance ones soon repeat something from before the stream's start.
      if (from < 0) break;
      while (held < end) recent[held++] = recent[from++];
    }
    this.position = position;
    this.held = held;
    return symbol === END_OF_BLOCK ? 'ended' : held < FULL ? 'broken' : 'full';
  }

  /** It fails for a stream that is too large to be opened. */
  private makeRoom(): boolean {
    if (this.held < FULL) return true;
    const count = this.held - HISTORY;
    this.checksum = addToAdler(this.checksum, this.recent, 0, count);
    this.recent.copyWithin(0, count, this.held);
    this.dropped += count;
    this.held = HISTORY;
    return isWithinLimit('unpacked bytes', this.dropped);
  }
}
