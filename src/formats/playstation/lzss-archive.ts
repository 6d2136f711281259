import type { Bytes } from '../../assets/address';
import type { Archive, Member } from '../../assets/archive';
import { hex, ProblemError } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import { latin1, type Reader } from '../binary/reader';
import { alignUp, Writer } from '../binary/writer';
import { type LzssBlock, packLzss, unpackedSize, unpackLzss } from '../codecs/lzss';
import { looksLikeText } from '../common/text';
import { type Format, whole } from '../format';
import { isTimHeader } from './tim';

const SECTION = 2048;
const BLOCK = 1024;
const BLOCK_HEADER = 8;
const EXTENSIONS: Partial<Record<string, string>> = { pBAV: 'vab', pQES: 'seq' };

const viewOf = (bytes: Bytes): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** How many of the blocks that the first promises count down as they should. */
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

function countsDownFrom(view: DataView, start: number, blocks: number): boolean {
  const { promised, found } = chainLength(view, start);
  return promised === blocks && found > 0;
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

  addStream(reader: Reader, size: number): void {
    const { offset } = reader;
    if (size > reader.remaining)
      reader.warn({ kind: 'damaged', offset, message: `member ${this.list.length} is cut short.` });
    const packed = reader.bytes(Math.min(size, reader.remaining), `stream ${this.list.length}`);
    this.add('lzss', offset, packed.length, unpackedSize({ packed }), packed);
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

function readSections(reader: Reader): Archive {
  const view = viewOf(reader.data);
  const members = new Members();
  const unknown: Member[] = [];
  while (reader.remaining > 0) {
    const start = reader.offset;
    // A first word that is a multiple of 8 fits both kinds, so the countdown decides.
    const { promised, found } = start % SECTION === 0 ? chainLength(view, start) : { promised: 0, found: 0 };
    const pairs = start % SECTION === 0 ? tableLength(view, start) : 0;
    const isBrokenAtOnce = found === 1 && countsDownFrom(view, start + 2 * BLOCK, promised - 2);
    if (found > 0 && start > 0 && countsDownFrom(view, start - BLOCK, promised + 1)) {
      reader.warn({
        kind: 'damaged',
        offset: start - 2 * BLOCK,
        message: 'a chain has lost its first block, and is left out.',
      });
      reader.skip(Math.min(reader.remaining, found * BLOCK), 'rest of a broken chain');
    } else if (found > 1 || (found === 1 && promised === 1) || isBrokenAtOnce) {
      if (found < promised)
        reader.warn({
          kind: 'damaged',
          offset: start + found * BLOCK,
          message: `member ${members.list.length} breaks off after ${found} of its ${promised} blocks.`,
        });
      members.addChain(reader, found);
      // What is left of a broken chain counts down too, but is not a member.
      const rest = Math.min(reader.remaining, (promised - found) * BLOCK);
      if (rest > 0 && chainLength(view, reader.offset + BLOCK).promised === promised - found - 1)
        reader.skip(rest, 'rest of a broken chain');
    } else if (pairs > 0) {
      const table = reader.u32s(pairs * 2, 'offsets and packed sizes');
      for (let at = 0; at < table.length; at += 2) {
        reader.skip(Math.min(reader.remaining, Math.max(0, start + table[at] - reader.offset)), 'padding');
        members.addStream(reader, table[at + 1]);
      }
    } else {
      const stretch = reader.bytes(
        Math.min(reader.remaining, alignUp(start + 1, SECTION) - start),
        'padding or unknown data',
      );
      const last = unknown.at(-1);
      if (!stretch.some((byte) => byte !== 0)) continue;
      if (last && (last.offset ?? 0) + last.size === start) last.size += stretch.length;
      else unknown.push({ name: `unknown at ${hex(start)}.bin`, offset: start, size: stretch.length, steps: [] });
    }
  }
  if (members.list.length === 0) throw reader.damaged('it holds no LZSS chain or table.', 0);
  for (const member of unknown) member.steps = [{ kind: 'range', offset: member.offset ?? 0, size: member.size }];
  const size = members.tails.reduce((sum, [, length]) => sum + length, 0);
  const leftovers: Member[] =
    size > 0 ? [{ name: 'leftovers.txt', size, steps: [{ kind: 'pieces', pieces: members.tails }] }] : [];
  return { kind: 'archive', members: [...members.list, ...unknown, ...leftovers] };
}

/** One table. */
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
  hasSignature: ({ name, size, word }) => word(0) > 0 && (/\.lzs$/i.test(name) || (word(0) === size - 4 && size > 64)),
  read: whole((reader) => {
    const members = new Members();
    members.addStream(reader, reader.u32('packed size'));
    reader.skipRest('padding');
    return { kind: 'archive', members: members.list };
  }),
};
