import type { Bytes } from '../../assets/address';

/** Gives zeroed bytes that start on a multiple of eight in their buffer. They may be only a part of that buffer. */
export type Allocate = (size: number) => Bytes;

export const newBytes: Allocate = (size) => new Uint8Array(size);

/**
 * Memory that is used again and again. An export passes hundreds of megabytes, and getting new memory for each piece and
 * collecting it afterwards would take longer than converting it. What does not fit gets new memory after all.
 */
export class Arena {
  private used = 0;

  constructor(private readonly buffer: ArrayBuffer) {}

  readonly allocate: Allocate = (size) => {
    if (this.used + size > this.buffer.byteLength) return newBytes(size);
    const bytes = new Uint8Array(this.buffer, this.used, size).fill(0);
    this.used += Math.ceil(size / 8) * 8;
    return bytes;
  };

  /** All the bytes that it has given out will be overwritten. */
  reset(): void {
    this.used = 0;
  }
}
