import type { Bytes } from '../../assets/address';
import { newBytes } from './arena';
import { viewOf } from './reader';

export const alignUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

export const bytesOf = (view: ArrayBufferView<ArrayBuffer>): Bytes =>
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** It compares four bytes at a time, which is several times quicker, where both start at a multiple of four. */
export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  const words = a.byteOffset % 4 === 0 && b.byteOffset % 4 === 0 ? a.length >>> 2 : 0;
  if (words > 0) {
    const left = new Int32Array(a.buffer, a.byteOffset, words);
    const right = new Int32Array(b.buffer, b.byteOffset, words);
    for (let at = 0; at < words; at++) if (left[at] !== right[at]) return false;
  }
  for (let at = words * 4; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

export function concat(parts: Uint8Array[], allocate = newBytes): Bytes {
  const whole = allocate(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Appends little-endian fields. */
export class Writer {
  length = 0;
  private data: Bytes;
  private view: DataView;

  /** Given the exact size of what is to be written, it allocates once and copies nothing. */
  constructor(expectedSize = 256) {
    this.data = new Uint8Array(expectedSize);
    this.view = viewOf(this.data);
  }

  u8(...values: number[]): this {
    return this.each(values, 1, (at, value) => this.view.setUint8(at, value));
  }

  u16(...values: number[]): this {
    return this.each(values, 2, (at, value) => this.view.setUint16(at, value, true));
  }

  /** Negative values are written as i32. */
  u32(...values: number[]): this {
    return this.each(values, 4, (at, value) => this.view.setUint32(at, value, true));
  }

  u64(...values: number[]): this {
    return this.each(values, 8, (at, value) => this.view.setBigUint64(at, BigInt(value), true));
  }

  f32(...values: number[]): this {
    return this.each(values, 4, (at, value) => this.view.setFloat32(at, value, true));
  }

  bytes(...parts: ArrayBufferView<ArrayBuffer>[]): this {
    for (const part of parts) {
      const at = this.reserve(part.byteLength);
      this.data.set(bytesOf(part), at);
    }
    return this;
  }

  /** Latin-1, padded with NULs to `size`. */
  name(text: string, size = text.length): this {
    const at = this.reserve(size);
    for (let index = Math.min(size, text.length); index-- > 0; ) this.data[at + index] = text.charCodeAt(index);
    return this;
  }

  zeros(size: number): this {
    this.reserve(size);
    return this;
  }

  padTo(multiple: number): this {
    return this.zeros(alignUp(this.length, multiple) - this.length);
  }

  finish(): Bytes {
    return this.length === this.data.length ? this.data : this.data.slice(0, this.length);
  }

  private each(values: number[], size: number, write: (at: number, value: number) => void): this {
    for (const value of values) write(this.reserve(size), value);
    return this;
  }

  private reserve(size: number): number {
    const at = this.length;
    this.length += size;
    if (this.length > this.data.length) {
      const grown = new Uint8Array(Math.max(this.length, this.data.length * 2));
      grown.set(this.data);
      this.data = grown;
      this.view = viewOf(grown);
    }
    return at;
  }
}
