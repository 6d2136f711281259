import type { Step } from '../../assets/address';
import type { Member } from '../../assets/archive';
import { isClutter } from '../../assets/names';
import { checkLimit } from '../binary/limits';
import { latin1, type Reader, readerOf } from '../binary/reader';
import type { Source } from '../binary/source';
import type { Format, FormatFile } from '../format';

const [LOCAL_HEADER, CENTRAL_HEADER] = [0x04034b50, 0x02014b50];
const LONGEST_TAIL = 22 + 0xffff;
const FULL = 0xffffffff;

const u64 = (reader: Reader, name: string): number => reader.u32(name) + reader.u32(`${name}, high half`) * 2 ** 32;

export async function zipDataOffset(source: Source, offset: number): Promise<number> {
  const header = readerOf(await source.read(offset, 30), [], offset);
  if (header.u32('signature') !== LOCAL_HEADER) throw header.damaged('expected an entry’s header.', offset);
  header.skip(22, 'header');
  return offset + 30 + header.u16('name length') + header.u16('extra length');
}

async function directoryOf(file: FormatFile): Promise<Reader> {
  const tail = await file.reader(Math.max(0, file.source.size - LONGEST_TAIL), LONGEST_TAIL);
  const end = latin1(tail.data).lastIndexOf('PK\x05\x06');
  if (end < 0) throw tail.damaged('the directory at its end is missing: the ZIP is cut short.', file.source.size);
  if (end >= 20 && tail.seek(end - 20, 'the locator').peekU32() === 0x07064b50) {
    tail.skip(8, 'ZIP64 locator');
    const record = await file.reader(u64(tail, 'offset of the ZIP64 record'), 56);
    record.skip(40, 'ZIP64 record');
    const size = u64(record, 'directory size');
    return file.reader(u64(record, 'directory offset'), size);
  }
  tail.seek(end, 'the end record').skip(12, 'end record');
  const size = tail.u32('directory size');
  return file.reader(tail.u32('directory offset'), size);
}

function readEntry(reader: Reader): Member {
  reader.skip(8, 'signature and versions');
  const [flags, method] = [reader.u16('flags'), reader.u16('method')];
  reader.skip(4, 'time');
  const crc = reader.u32('checksum');
  const short = { packedSize: reader.u32('packed size'), size: reader.u32('size') };
  const [nameSize, extraSize, commentSize] = ['name', 'extra', 'comment'].map((field) => reader.u16(`${field} length`));
  reader.skip(8, 'attributes');
  const shortOffset = reader.u32('offset');
  const name = new TextDecoder().decode(reader.bytes(nameSize, 'name'));
  const extra = reader.section(extraSize, 'extra fields');
  reader.skip(commentSize, 'comment');
  const wide = (value: number): number => (value === FULL ? u64(extra, 'wide value') : value);
  while (extra.remaining >= 4) {
    const [id, length] = [extra.u16('id'), extra.u16('length')];
    if (id === 1) break;
    extra.skip(Math.min(length, extra.remaining), 'field');
  }
  const [size, packedSize, offset] = [short.size, short.packedSize, shortOffset].map(wide);
  extra.skipRest('fields');
  const stored: Step = { kind: 'zip entry', offset, size: packedSize, crc };
  const refusal: Step = {
    kind: 'unsupported',
    what:
      flags & 1
        ? 'an encrypted ZIP entry.'
        : `a ZIP entry packed by method ${method}. Only stored and deflated entries open.`,
  };
  return {
    name,
    size,
    offset,
    steps:
      flags & 1 || (method !== 0 && method !== 8)
        ? [refusal]
        : method === 0
          ? [stored]
          : [stored, { kind: 'unpack', packing: 'deflate' }],
  };
}

export const zip: Format = {
  id: 'zip',
  label: 'ZIP archive',
  kind: 'archive',
  names: /\.zip$/i,
  gapName: 'entries and their headers',
  hasSignature: ({ word }) => word(0) === LOCAL_HEADER || word(0) === 0x06054b50,
  async read(file) {
    const directory = await directoryOf(file);
    const members: Member[] = [];
    while (directory.peekU32() === CENTRAL_HEADER) checkLimit('archive entries', members.push(readEntry(directory)));
    if (directory.remaining > 0)
      directory.warn({ kind: 'damaged', offset: directory.offset, message: 'the directory breaks off here.' });
    return [{ kind: 'archive', members: members.filter(({ name }) => !/[\\/]$/.test(name) && !isClutter(name)) }];
  },
};
