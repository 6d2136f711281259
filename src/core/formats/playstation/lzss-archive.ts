import type { Bytes } from '../../assets/address';
import type { Archive, Member } from '../../assets/archive';
import { hex, type Problem, ProblemError } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import { latin1, type Reader, viewOf } from '../binary/reader';
import { alignUp, Writer } from '../binary/writer';
import { type LzssBlock, packLzss, unpackedSize, unpackLzss } from '../codecs/lzss';
import { looksLikeText } from '../common/text';
import { type Format, whole } from '../format';
import { isTimHeader } from './tim';

const SECTION = 2048;
const BLOCK = 1024;
const BLOCK_HEADER = 8;
/** No chain is this long, so a first word past it is not a count of blocks. */
const MOST_BLOCKS = 0x10000;
/** So many zeros would be the same three bytes copied 30 times over, which no packer writes. */
const LONGEST_ZERO_RUN = 64;
const EXTENSIONS: Partial<Record<string, string>> = { pBAV: 'vab', pQES: 'seq' };

/** How many blocks a chain's first block promises, and how many of them are found counting down as they should. */
export function chainLength(view: DataView, start: number): { promised: number; found: number } {
  const promised = start + BLOCK_HEADER <= view.byteLength ? view.getUint32(start, true) : 0;
  let found = 0;
  for (let at = start; found < promised && at + BLOCK_HEADER <= view.byteLength; at += BLOCK, found++) {
    const [payloadEnd, size] = [view.getUint16(at + 4, true), view.getUint16(at + 6, true)];
    if (
      view.getUint32(at, true) !== promised - found ||
      payloadEnd <= BLOCK_HEADER ||
      payloadEnd > BLOCK ||
      size === 0 ||
      size > payloadEnd * 9
    )
      break;
  }
  return { promised, found };
}

function zeroRunIn(packed: Bytes): number | undefined {
  for (let at = 0, run = 0; at < packed.length; at++) {
    run = packed[at] === 0 ? run + 1 : 0;
    if (run === LONGEST_ZERO_RUN) return at + 1 - run;
  }
  return undefined;
}

/** The number of pairs, if a table starts here: each stream must start where the last ended. */
function tableLength(view: DataView, start: number): number {
  const length = start + 8 <= view.byteLength ? view.getUint32(start, true) : 0;
  if (length === 0 || length % 8 !== 0 || start + length > view.byteLength) return 0;
  let [end, count] = [length, 0];
  for (let at = start; at < start + length; at += 8, count++) {
    const gap = view.getUint32(at, true) - end;
    if (gap < 0 || gap > 3) return 0;
    end += gap + view.getUint32(at + 4, true);
  }
  return end > length && (count > 1 || start + end <= view.byteLength) ? count : 0;
}

export function unpackChain(bytes: Bytes): Bytes {
  const view = viewOf(bytes);
  const blocks = Array.from({ length: chainLength(view, 0).found }, (_, index): LzssBlock => {
    const at = index * BLOCK;
    return {
      packed: bytes.subarray(at + BLOCK_HEADER, at + view.getUint16(at + 4, true)),
      most: view.getUint16(at + 6, true),
    };
  });
  const unpacked = unpackLzss(blocks);
  const promised = blocks.reduce((sum, { most = 0 }) => sum + most, 0);
  if (unpacked.length < promised)
    throw new ProblemError({
      kind: 'damaged',
      message: `its blocks unpack to ${unpacked.length} bytes, not the ${promised} that they state.`,
    });
  return unpacked;
}

/** Members have no names, so they are numbered, and typed by how they begin. */
class Members {
  readonly list: Member[] = [];
  readonly tails: [number, number][] = [];

  add(packing: 'chain' | 'lzss', offset: number, packedSize: number, size: number, first: Uint8Array): void {
    checkLimit('archive entries', this.list.length);
    const head = unpackLzss([{ packed: first, most: Math.min(size, 256) }]);
    const extension = isTimHeader(head)
      ? 'tim'
      : (EXTENSIONS[latin1(head.subarray(0, 4))] ?? (size > 0 && looksLikeText(head) ? 'txt' : 'bin'));
    const name = `${String(this.list.length).padStart(3, '0')}.${extension}`;
    this.list.push({
      name,
      offset,
      size,
      steps: [
        { kind: 'range', offset, size: packedSize },
        { kind: 'unpack', packing },
      ],
    });
  }

  /** Warns of damage to the member that was added last. */
  warn(reader: Reader, offset: number, fault: string): void {
    const member = this.list[this.list.length - 1];
    member.problem = { kind: 'damaged', message: `in its archive, it ${fault}.` };
    reader.warn({ kind: 'damaged', offset, message: `member ${member.name} ${fault}.` });
  }

  addStream(reader: Reader, size: number): void {
    const { offset } = reader;
    const packed = reader.bytes(Math.min(size, reader.remaining), `stream ${this.list.length}`);
    this.add('lzss', offset, packed.length, unpackedSize({ packed }), packed);
    const zeros = zeroRunIn(packed);
    if (packed.length < size)
      this.warn(reader, offset, `is cut short: ${packed.length} of its ${size} packed bytes are there`);
    else if (zeros !== undefined) this.warn(reader, offset + zeros, 'has zeros in place of packed data');
  }

  addChain(reader: Reader, blocks: number): void {
    const chain = reader.section(Math.min(blocks * BLOCK, reader.remaining), `chain ${this.list.length}`);
    let size = 0;
    const [first] = chain.list(blocks, () => {
      const block = chain.section(Math.min(BLOCK, chain.remaining), 'block');
      block.u32('blocks left');
      const payloadEnd = block.u16('payload end');
      size += block.u16('unpacked size');
      const payload = block.bytes(Math.min(payloadEnd - BLOCK_HEADER, block.remaining), 'LZSS');
      const [offset, tail] = [block.offset, block.bytes(block.remaining, 'leftover memory')];
      const used = tail.findLastIndex((byte) => byte !== 0) + 1;
      if (used > 0) this.tails.push([offset, used]);
      return payload;
    });
    this.add('chain', chain.base, chain.position, size, first);
  }
}

function readChain(reader: Reader, view: DataView, members: Members): void {
  const { promised, found } = chainLength(view, reader.offset);
  members.addChain(reader, found);
  if (found === promised) return;
  members.warn(reader, reader.offset, `breaks off after ${found} of its ${promised} blocks`);
  // What is left of a broken chain counts down too, but is not a member.
  const left = promised - found;
  const resumes = [1, 2].some(
    (lost) => lost >= left || chainLength(view, reader.offset + lost * BLOCK).promised === left - lost,
  );
  if (resumes) reader.skip(Math.min(reader.remaining, left * BLOCK), 'rest of a broken chain');
}

function readTable(reader: Reader, pairs: number, members: Members): void {
  const start = reader.offset;
  const table = reader.u32s(pairs * 2, 'offsets and packed sizes');
  for (let at = 0; at < table.length; at += 2) {
    reader.skip(Math.min(reader.remaining, Math.max(0, start + table[at] - reader.offset)), 'padding');
    members.addStream(reader, table[at + 1]);
  }
}

/** Nothing counts an archive's members, so a sector where none starts is the only sign that one was wiped out. */
function strayProblem({ offset, size, isBlank }: Stray): Problem {
  const message = isBlank
    ? `${size} bytes of zeros stand where a member should start, so one may be lost.`
    : `${size} bytes are neither a chain nor a table, so a member may be damaged. They are listed as they are.`;
  return { kind: 'damaged', offset, message };
}

/** Bytes that belong to no member. */
interface Stray {
  offset: number;
  size: number;
  isBlank: boolean;
}

/** Passes over the rest of a sector, and notes it unless it is the padding after a section. */
function readStray(reader: Reader, strays: Stray[]): void {
  const { offset } = reader;
  const bytes = reader.bytes(
    Math.min(reader.remaining, alignUp(offset + 1, SECTION) - offset),
    'padding or unknown data',
  );
  const isBlank = bytes.every((byte) => byte === 0);
  const last = strays.at(-1);
  if (isBlank && offset % SECTION !== 0) return;
  if (last?.isBlank === isBlank && last.offset + last.size === offset) last.size += bytes.length;
  else strays.push({ offset, size: bytes.length, isBlank });
}

function readSections(reader: Reader): Archive {
  const view = viewOf(reader.data);
  const members = new Members();
  const strays: Stray[] = [];
  let tableEnd = 0;
  while (reader.remaining > 0) {
    const start = reader.offset;
    if (start % SECTION !== 0) {
      readStray(reader, strays);
      continue;
    }
    // A first word that is a multiple of 8 fits both kinds, so the countdown decides.
    const { promised, found } = chainLength(view, start);
    const pairs = tableLength(view, start);
    const second = chainLength(view, start + BLOCK);
    const isSecondWhole = second.found > 0 && second.found === second.promised;
    const isLoneBlock = found === 1 && (promised === 1 || (pairs === 0 && promised < MOST_BLOCKS && !isSecondWhole));
    if (found > 1 || isLoneBlock) readChain(reader, view, members);
    else if (pairs > 0) {
      readTable(reader, pairs, members);
      tableEnd = alignUp(reader.offset, 4);
    } else if (isSecondWhole) {
      reader.warn({ kind: 'damaged', offset: start, message: 'a chain has lost its first block, and is left out.' });
      reader.skip(Math.min(reader.remaining, (1 + second.found) * BLOCK), 'a broken chain');
    } else readStray(reader, strays);
  }
  // A table may end the file without padding, but a chain is made of whole blocks.
  if (reader.offset % BLOCK !== 0 && reader.offset > tableEnd) {
    const message = 'it ends in the middle of a block, so it is cut short and later members may be lost.';
    reader.warn({ kind: 'damaged', offset: reader.offset, message });
  }
  if (members.list.length === 0) throw reader.damaged('it holds no LZSS chain or table.', 0);
  // The bytes between a section and the next sector are only padding, whatever they hold.
  for (const stray of strays)
    if (alignUp(stray.offset, SECTION) < stray.offset + stray.size) reader.warn(strayProblem(stray));
  const unknown = strays
    .filter(({ isBlank }) => !isBlank)
    .map(
      ({ offset, size }): Member => ({
        name: `unknown at ${hex(offset)}.bin`,
        offset,
        size,
        steps: [{ kind: 'range', offset, size }],
      }),
    );
  const size = members.tails.reduce((sum, [, length]) => sum + length, 0);
  const leftovers: Member[] =
    size > 0 ? [{ name: 'leftovers.txt', size, steps: [{ kind: 'pieces', pieces: members.tails }] }] : [];
  return { kind: 'archive', members: [...members.list, ...unknown, ...leftovers] };
}

/** Writes an archive that is a single table. */
export function writeLzssTable(members: Bytes[]): Bytes {
  const [table, streams] = [new Writer(), new Writer()];
  for (const packed of members.map(packLzss)) {
    table.u32(members.length * 8 + streams.length, packed.length);
    streams.bytes(packed);
  }
  return table.bytes(streams.finish()).padTo(SECTION).finish();
}

const NAMES = /\.(npk|lpk|ffd|tzl)$/i;

export const lzssArchive: Format = {
  id: 'npk',
  label: 'LZSS archive',
  kind: 'packed',
  names: NAMES,
  hasSignature: ({ name, size, head }) =>
    (NAMES.test(name) && size > 0 && !isTimHeader(head)) ||
    chainLength(viewOf(head), 0).found > 1 ||
    tableLength(viewOf(head), 0) > 2,
  read: whole(readSections),
};

export const lzs: Format = {
  id: 'lzs',
  label: 'LZSS file',
  kind: 'packed',
  names: /\.lzs$/i,
  hasWeakSignature: true,
  hasSignature: ({ name, size, word }) => word(0) > 0 && (/\.lzs$/i.test(name) || (word(0) === size - 4 && size > 64)),
  read: whole((reader) => {
    const members = new Members();
    members.addStream(reader, reader.u32('packed size'));
    reader.skipRest('padding');
    return { kind: 'archive', members: members.list };
  }),
};
