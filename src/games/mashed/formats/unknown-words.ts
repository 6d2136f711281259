import type { Cell, Table } from '../../../core/assets/tables';
import type { Reader } from '../../../core/formats/binary/reader';

/** Collects the stretches of a memory dump that nobody has explained, to be shown raw. */
export class UnknownWords {
  private readonly rows: Cell[][] = [];

  constructor(private readonly reader: Reader) {}

  /** Reads on to `position` of the reader's section. */
  upTo(position: number): void {
    const { offset } = this.reader;
    const bytes = this.reader.bytes(position - this.reader.position, 'unknown');
    for (let at = 0; at < bytes.length; at += 4) {
      const word = bytes.subarray(at, at + 4).reduceRight((value, byte) => value * 256 + byte, 0);
      this.rows.push([offset + at, word, word]);
    }
  }

  /** Reads the end of a file that should have `size` bytes. Nothing known is lost if it is short. */
  toEnd(size: number): void {
    const found = this.reader.position + this.reader.remaining;
    if (found < size)
      this.reader.warn({ kind: 'damaged', offset: found, message: `it has ${found} bytes, not the usual ${size}.` });
    this.upTo(Math.min(size, found));
  }

  get table(): Table {
    const columns: Table['columns'] = [
      { name: 'Offset', format: 'hex' },
      { name: 'Value' },
      { name: 'In hex', format: 'hex' },
    ];
    return { name: 'Unknown', columns, rows: this.rows, note: 'The meaning of these words is unknown.' };
  }
}
