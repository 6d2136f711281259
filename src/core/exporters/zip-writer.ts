import { strToU8 } from 'fflate';
import { crc32, deflate } from '#zlib';
import type { Bytes } from '../assets/address';
import { Arena } from '../formats/binary/arena';
import type { Source } from '../formats/binary/source';
import { Writer } from '../formats/binary/writer';

const PIECE_SIZE = 8 << 20;
/** A 32-bit field holds this where the real value is in a ZIP64 field. */
const SEE_ZIP64 = 0xffffffff;
const LOCAL_HEADER_SIZE = 30;
const UTF8_NAME = 0x800;
const [STORED, DEFLATED] = [0, 8];
/** Everything else is packed already, or gains too little for the time. */
const WORTH_DEFLATING = /\.(csv|json|obj)$/i;

/** A file that is written from front to back, and in which the writer can go back. */
export interface ZipOutput {
  /** `position` is the file's end, or within what was written. Once it resolves, `bytes` may be overwritten. */
  write(bytes: Bytes, position: number): Promise<void>;
  truncate(size: number): Promise<void>;
}

interface ZipRecord {
  name: Bytes;
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  offset: number;
}

function dosTime(date: Date): number {
  const day = ((date.getFullYear() - 1980) << 9) | ((date.getMonth() + 1) << 5) | date.getDate();
  return (day << 16) | (date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1);
}

/** Streams a ZIP of any size. fflate's own writer stops at 4 GB, and its checksum is the slower part of an export. */
export class ZipWriter {
  private readonly directory = new Writer();
  private readonly time = dosTime(new Date());
  private readonly arena = new Arena(new ArrayBuffer(3 * PIECE_SIZE));
  private count = 0;
  private offset = 0;

  constructor(private readonly output: ZipOutput) {}

  /** Gives the checksum of the file's bytes. If `source` fails, this throws, and the ZIP can go on without it. */
  async add(path: string, source: Source): Promise<number> {
    const first = await this.pieceOf(source, 0);
    const isWhole = source.size <= PIECE_SIZE;
    const packed = isWhole && WORTH_DEFLATING.test(path) ? deflate(first, 'raw', 1) : first;
    const record: ZipRecord = {
      name: strToU8(path),
      method: packed === first ? STORED : DEFLATED,
      crc: crc32(first),
      size: source.size,
      packedSize: isWhole ? packed.length : source.size,
      offset: this.offset,
    };
    await this.write(this.localHeader(record));
    await this.write(packed);
    if (!isWhole) await this.addRest(record, source);
    this.writeHeader(this.directory, record, 'central');
    this.count++;
    return record.crc;
  }

  async finish(): Promise<void> {
    const { count, directory, offset } = this;
    const size = directory.length;
    if (count >= 0xffff || offset + size >= SEE_ZIP64) {
      directory.u32(0x06064b50).u64(44).u16(45, 45).u32(0, 0).u64(count, count, size, offset);
      directory
        .u32(0x07064b50, 0)
        .u64(offset + size)
        .u32(1);
    }
    const shortCount = Math.min(count, 0xffff);
    directory.u32(0x06054b50).u16(0, 0, shortCount, shortCount).u32(size, Math.min(offset, SEE_ZIP64)).u16(0);
    await this.write(directory.finish());
  }

  /**
   * The header is written again once the checksum is known. Readers that go from front to back, such as Java's, refuse
   * a stored entry whose checksum follows its data, and would stumble on the remains of one that failed.
   */
  private async addRest(record: ZipRecord, source: Source): Promise<void> {
    for (let at = PIECE_SIZE; at < source.size; at += PIECE_SIZE) {
      const piece = await this.pieceOf(source, at).catch(async (error: unknown) => {
        this.offset = record.offset;
        await this.output.truncate(record.offset);
        throw error;
      });
      record.crc = crc32(piece, record.crc);
      await this.write(piece);
    }
    await this.output.write(this.localHeader(record), record.offset);
  }

  /** It overwrites the piece before. */
  private pieceOf(source: Source, offset: number): Promise<Bytes> {
    this.arena.reset();
    return source.read(offset, PIECE_SIZE, this.arena.allocate);
  }

  private localHeader(record: ZipRecord): Bytes {
    return this.writeHeader(new Writer(LOCAL_HEADER_SIZE + record.name.length), record, 'local').finish();
  }

  private writeHeader(header: Writer, record: ZipRecord, kind: 'local' | 'central'): Writer {
    const { name, method, crc, size, packedSize, offset } = record;
    const isCentral = kind === 'central';
    const wide = [size, packedSize, isCentral ? offset : 0].filter((value) => value >= SEE_ZIP64);
    const extraSize = wide.length > 0 ? 4 + wide.length * 8 : 0;
    const version = wide.length > 0 ? 45 : 20;
    // The ZIP says that it was made on Unix, because some unpackers ignore the UTF-8 flag on a name made on DOS.
    if (isCentral) header.u32(0x02014b50).u16(0x300 | version);
    else header.u32(0x04034b50);
    header.u16(version, UTF8_NAME, method).u32(this.time, crc);
    header.u32(Math.min(packedSize, SEE_ZIP64), Math.min(size, SEE_ZIP64)).u16(name.length, extraSize);
    if (isCentral) header.u16(0, 0, 0).u32(0o100644 << 16, Math.min(offset, SEE_ZIP64));
    header.bytes(name);
    return wide.length > 0 ? header.u16(1, wide.length * 8).u64(...wide) : header;
  }

  private async write(bytes: Bytes): Promise<void> {
    await this.output.write(bytes, this.offset);
    this.offset += bytes.length;
  }
}
