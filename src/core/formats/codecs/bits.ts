/** A code's bits, their number, and what it stands for. */
export type Code = readonly [bits: number, length: number, value: number];

/** Looks a code up by the next `width` bits. Each entry is its value × 32 plus its length; 0 is no code. */
export interface CodeTable {
  width: number;
  entries: Int32Array;
}

export function codeTable(codes: Code[]): CodeTable {
  const width = Math.max(...codes.map(([, length]) => length));
  const entries = new Int32Array(1 << width);
  for (const [bits, length, value] of codes)
    entries.fill(value * 32 + length, bits << (width - length), (bits + 1) << (width - length));
  return { width, entries };
}

/** Builds a table from codes written out in bits, which stand for `values`, or for 0, 1, 2 and so on. */
export const spelledTable = (spelled: string, values?: number[]): CodeTable =>
  codeTable(
    spelled
      .trim()
      .split(/\s+/)
      .map((bits, index) => [Number.parseInt(bits, 2), bits.length, values?.[index] ?? index]),
  );

/** Thrown while a picture is decoded. The picture's decoder catches it, and keeps what it has so far. */
export class BadBitstream extends Error {}

/** Reads bits, top bit first. Past the end it reads zeros, which soon fail to match any code. */
export class Bits {
  position = 0;
  readonly length: number;
  private readonly view: DataView;

  constructor(bytes: Uint8Array) {
    const padded = new Uint8Array(bytes.length + 4);
    padded.set(bytes);
    this.view = new DataView(padded.buffer);
    this.length = bytes.length * 8;
  }

  /** The count must be from 1 to 25 bits. */
  peek(count: number): number {
    return this.position < this.length
      ? (this.view.getInt32(this.position >> 3) << (this.position & 7)) >>> (32 - count)
      : 0;
  }

  read(count: number): number {
    const value = count > 0 ? this.peek(count) : 0;
    this.position += count;
    return value;
  }

  signed(count: number): number {
    return (this.read(count) << (32 - count)) >> (32 - count);
  }

  code({ width, entries }: CodeTable): number {
    const entry = entries[this.peek(width)];
    if (entry === 0)
      throw new BadBitstream(this.position < this.length ? 'it has a code that does not exist' : 'it ends early');
    this.position += entry & 31;
    return entry >> 5;
  }
}
