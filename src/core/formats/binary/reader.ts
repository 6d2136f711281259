import { strFromU8 } from 'fflate';
import type { Bytes } from '../../assets/address';
import { type Problem, type ProblemCode, ProblemError } from '../../assets/problem';
import { checkLimit, isWithinLimit } from './limits';

/** A named stretch of a file, recorded while tracing. */
export interface Span {
  name: string;
  offset: number;
  size: number;
  value?: number | string;
  children?: Span[];
  /** Marks what the check reports, so that nothing has to match on a name. */
  code?: 'unread' | 'unknown chunk';
}

export const latin1 = (bytes: Uint8Array): string => strFromU8(bytes, true);

export function nulEnded(bytes: Uint8Array, start = 0, end = bytes.length): string {
  let text = '';
  for (let at = start; at < end && bytes[at] !== 0; at++) text += String.fromCharCode(bytes[at]);
  return text;
}

const MOST_WARNINGS = 200;

/** What all the sections of one stretch of a file share, so that a section costs almost nothing. */
class SharedBytes {
  readonly view: DataView;
  private copies?: Bytes;
  private copied = 0;

  constructor(
    readonly bytes: Bytes,
    readonly warnings: Problem[],
    readonly offset: number,
    readonly isUnpacked = false,
  ) {
    this.view = viewOf(bytes);
  }

  /** An aligned copy, as its buffer and its place there. Copies share a buffer, since allocating one is slow. */
  align(start: number, size: number): [ArrayBuffer, number] {
    if (!this.copies || this.copied + size > this.copies.length) {
      this.copies = new Uint8Array(Math.max(size, Math.min(this.bytes.length - start, 1 << 18)));
      this.copied = 0;
    }
    const place = this.copied;
    this.copies.set(this.bytes.subarray(start, start + size), place);
    this.copied += (size + 3) & ~3;
    return [this.copies.buffer, place];
  }
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A reader of `bytes`, which start at `offset` in their file. */
export const readerOf = (bytes: Bytes, warnings: Problem[] = [], offset = 0, spans?: Span[]): Reader =>
  new Reader(new SharedBytes(bytes, warnings, offset), 0, bytes.length, spans);

/** A reader of bytes that were unpacked from a file. Its problems do not point into that file. */
export const unpackedReaderOf = (bytes: Bytes, warnings: Problem[]): Reader =>
  new Reader(new SharedBytes(bytes, warnings, 0, true), 0, bytes.length);

/** Reads named little-endian fields in order. Nothing is allocated before its bytes are known to be there. */
export class Reader {
  private at: number;
  private readonly view: DataView;

  constructor(
    private readonly shared: SharedBytes,
    private readonly start: number,
    private readonly end: number,
    private readonly spans?: Span[],
  ) {
    this.at = start;
    this.view = shared.view;
  }

  /** All of this section's bytes. */
  get data(): Bytes {
    return this.shared.bytes.subarray(this.start, this.end);
  }

  get isTracing(): boolean {
    return this.spans !== undefined;
  }

  get warnings(): Problem[] {
    return this.shared.warnings;
  }

  /** Where this section starts in its file. */
  get base(): number {
    return this.shared.offset + this.start;
  }

  /** The place of the next field within this section. */
  get position(): number {
    return this.at - this.start;
  }

  /** The place of the next field within the file. */
  get offset(): number {
    return this.shared.offset + this.at;
  }

  get remaining(): number {
    return this.end - this.at;
  }

  u8(name: string): number {
    return this.traced(this.view.getUint8(this.take(1, name)));
  }

  u16(name: string): number {
    return this.traced(this.view.getUint16(this.take(2, name), true));
  }

  i16(name: string): number {
    return this.traced(this.view.getInt16(this.take(2, name), true));
  }

  u32(name: string): number {
    return this.traced(this.view.getUint32(this.take(4, name), true));
  }

  i32(name: string): number {
    return this.traced(this.view.getInt32(this.take(4, name), true));
  }

  f32(name: string): number {
    return this.traced(this.view.getFloat32(this.take(4, name), true));
  }

  /** A u32 count of things that each take at least `itemSize` of the bytes that follow. */
  count(name: string, itemSize: number): number {
    const count = this.u32(name);
    if (count * itemSize <= this.remaining) return count;
    throw this.damaged(
      `${name} is ${count}, more than the ${this.remaining} bytes that follow can hold.`,
      this.offset - 4,
    );
  }

  /** A fixed field that ends at its first NUL. */
  name(size: number, name: string): string {
    return this.traced(nulEnded(this.shared.bytes, this.take(size, name), this.at));
  }

  /** Returns a view. Use `copy` for bytes that are to outlive the file's. */
  bytes(size: number, name: string): Bytes {
    const at = this.take(size, name);
    return this.shared.bytes.subarray(at, at + size);
  }

  copy(size: number, name: string): Bytes {
    const at = this.take(size, name);
    return this.shared.bytes.slice(at, at + size);
  }

  f32s(count: number, name: string): Float32Array<ArrayBuffer> {
    const [buffer, place] = this.shared.align(this.take(count * 4, name), count * 4);
    return new Float32Array(buffer, place, count);
  }

  u32s(count: number, name: string): Uint32Array<ArrayBuffer> {
    const [buffer, place] = this.shared.align(this.take(count * 4, name), count * 4);
    return new Uint32Array(buffer, place, count);
  }

  i32s(count: number, name: string): Int32Array<ArrayBuffer> {
    const [buffer, place] = this.shared.align(this.take(count * 4, name), count * 4);
    return new Int32Array(buffer, place, count);
  }

  u16s(count: number, name: string): Uint16Array<ArrayBuffer> {
    const [buffer, place] = this.shared.align(this.take(count * 2, name), count * 2);
    return new Uint16Array(buffer, place, count);
  }

  i16s(count: number, name: string): Int16Array<ArrayBuffer> {
    const [buffer, place] = this.shared.align(this.take(count * 2, name), count * 2);
    return new Int16Array(buffer, place, count);
  }

  skip(size: number, name: string): void {
    if (size !== 0) this.take(size, name);
  }

  skipRest(name: string): void {
    this.skip(this.remaining, name);
  }

  /** Moves without reading, for formats that point at their parts. */
  seek(position: number, name: string): this {
    if (position > this.end - this.start) {
      throw this.damaged(`${name} is said to start at byte ${this.base + position}, past the end.`);
    }
    this.at = this.start + position;
    return this;
  }

  peekU32(ahead = 0): number | undefined {
    return this.remaining >= ahead + 4 ? this.view.getUint32(this.at + ahead, true) : undefined;
  }

  /** The next `size` bytes, as a reader that cannot leave them. */
  section(size: number, name: string, code?: Span['code']): Reader {
    const at = this.take(size, name);
    const span = this.spans?.at(-1);
    if (span) [span.children, span.code] = [[], code];
    return new Reader(this.shared, at, at + size, span?.children);
  }

  /** Reads `count` things one by one, so that a false count runs out of bytes before it costs memory. */
  list<Item>(count: number, read: (index: number) => Item): Item[] {
    const items: Item[] = [];
    // A count past the limit may be false too, so it is refused only once that many things have been found.
    const isTooMany = !isWithinLimit('table rows', count);
    for (let index = 0; index < count; index++) {
      if (isTooMany && !isWithinLimit('table rows', index + 1)) checkLimit('table rows', count);
      items.push(read(index));
    }
    return items;
  }

  damaged(message: string, offset = this.offset, code?: ProblemCode): ProblemError {
    return new ProblemError(this.placed({ kind: 'damaged', code, message, offset }));
  }

  unsupported(message: string): ProblemError {
    return new ProblemError({ kind: 'unsupported', message });
  }

  warn(problem: Problem): void {
    if (this.warnings.length < MOST_WARNINGS) this.warnings.push(this.placed(problem));
  }

  /** Reads a part whose failure should not hide the rest of the file. */
  attempt<Part>(what: string, read: () => Part): Part | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      this.warn({ ...error.problem, message: `${what}: ${error.problem.message}` });
      return undefined;
    }
  }

  private placed(problem: Problem): Problem {
    const { offset, ...rest } = problem;
    return this.shared.isUnpacked && offset !== undefined ? { ...rest, unpackedOffset: offset } : problem;
  }

  private take(size: number, name: string): number {
    const { at } = this;
    if (!(size >= 0 && size <= this.end - at)) {
      throw this.damaged(`expected ${size} bytes for ${name}, but ${this.remaining} remain.`);
    }
    this.at = at + size;
    // A check traces millions of fields, and is quicker if they all have the same properties from the start.
    const offset = this.shared.offset + at;
    this.spans?.push({ name, offset, size, value: undefined, children: undefined, code: undefined });
    return at;
  }

  /** Sets what the trace shows for the last field. */
  traced<Value extends number | string>(value: Value): Value {
    if (this.spans) this.spans[this.spans.length - 1].value = value;
    return value;
  }
}
