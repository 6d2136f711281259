import { strFromU8 } from 'fflate';
import type { Bytes } from '../../assets/address';
import { type Problem, ProblemError } from '../../assets/problem';

/** A named stretch of a file, recorded while tracing. */
export interface Span {
  name: string;
  offset: number;
  size: number;
  value?: number | string;
  children?: Span[];
}

export const latin1 = (bytes: Uint8Array): string => strFromU8(bytes, true);

export function nulEnded(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return latin1(end < 0 ? bytes : bytes.subarray(0, end));
}

const MOST_WARNINGS = 200;

/** Reads named little-endian fields in order. Nothing is allocated before its bytes are known to be there. */
export class Reader {
  position = 0;
  private readonly view: DataView;

  constructor(
    readonly data: Bytes,
    readonly warnings: Problem[] = [],
    /** Where `data` starts in its file. */
    readonly base = 0,
    private readonly spans?: Span[],
  ) {
    this.view = new DataView(data.buffer, data.byteOffset, data.length);
  }

  get offset(): number {
    return this.base + this.position;
  }

  get remaining(): number {
    return this.data.length - this.position;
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
    return this.traced(nulEnded(this.bytes(size, name)));
  }

  /** A view: copy it if it is to outlive the file's bytes. */
  bytes(size: number, name: string): Bytes {
    const at = this.take(size, name);
    return this.data.subarray(at, at + size);
  }

  copy(size: number, name: string): Bytes {
    const at = this.take(size, name);
    return this.data.slice(at, at + size);
  }

  f32s(count: number, name: string): Float32Array<ArrayBuffer> {
    return new Float32Array(this.copy(count * 4, name).buffer);
  }

  u32s(count: number, name: string): Uint32Array<ArrayBuffer> {
    return new Uint32Array(this.copy(count * 4, name).buffer);
  }

  i32s(count: number, name: string): Int32Array<ArrayBuffer> {
    return new Int32Array(this.copy(count * 4, name).buffer);
  }

  u16s(count: number, name: string): Uint16Array<ArrayBuffer> {
    return new Uint16Array(this.copy(count * 2, name).buffer);
  }

  i16s(count: number, name: string): Int16Array<ArrayBuffer> {
    return new Int16Array(this.copy(count * 2, name).buffer);
  }

  skip(size: number, name: string): void {
    if (size !== 0) this.take(size, name);
  }

  skipRest(name: string): void {
    this.skip(this.remaining, name);
  }

  /** Moves without reading, for formats that point at their parts. */
  seek(position: number, name: string): this {
    if (position > this.data.length) {
      throw this.damaged(`${name} is said to start at byte ${this.base + position}, past the end.`);
    }
    this.position = position;
    return this;
  }

  peekU32(ahead = 0): number | undefined {
    return this.remaining >= ahead + 4 ? this.view.getUint32(this.position + ahead, true) : undefined;
  }

  /** The next `size` bytes, as a reader that cannot leave them. */
  section(size: number, name: string): Reader {
    const { offset } = this;
    const bytes = this.bytes(size, name);
    const span = this.spans?.at(-1);
    if (span) span.children = [];
    return new Reader(bytes, this.warnings, offset, span?.children);
  }

  /** Reads `count` things one by one, so that a false count runs out of bytes before it costs memory. */
  list<Item>(count: number, read: (index: number) => Item): Item[] {
    const items: Item[] = [];
    for (let index = 0; index < count; index++) items.push(read(index));
    return items;
  }

  damaged(message: string, offset = this.offset): ProblemError {
    return new ProblemError({ kind: 'damaged', message, offset });
  }

  unsupported(message: string): ProblemError {
    return new ProblemError({ kind: 'unsupported', message });
  }

  warn(problem: Problem): void {
    if (this.warnings.length < MOST_WARNINGS) this.warnings.push(problem);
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

  private take(size: number, name: string): number {
    const at = this.position;
    if (!(size >= 0 && size <= this.data.length - at)) {
      throw this.damaged(`expected ${size} bytes for ${name}, but ${this.remaining} remain.`);
    }
    this.position = at + size;
    this.spans?.push({ name, offset: this.base + at, size });
    return at;
  }

  private traced<Value extends number | string>(value: Value): Value {
    if (this.spans) this.spans[this.spans.length - 1].value = value;
    return value;
  }
}
