import type { Bytes } from '../../assets/address';
import { checkLimit } from '../binary/limits';
import type { Reader } from '../binary/reader';
import type { Format, FormatFile } from '../format';

/** Tab, line feed, form feed, carriage return, and the end-of-file and escape marks of DOS tools. */
const TEXT_CONTROLS = [9, 10, 12, 13, 26, 27];

export const looksLikeText = (head: Uint8Array): boolean =>
  head.every((byte) => (byte >= 32 && byte !== 0xff) || TEXT_CONTROLS.includes(byte));

/** A whole file as one field of text. One past the limit is refused before it is read. */
export async function readText(file: FormatFile): Promise<{ bytes: Bytes; reader: Reader }> {
  checkLimit('text bytes', file.source.size);
  const reader = await file.reader();
  return { bytes: reader.copy(reader.remaining, 'text'), reader };
}

export const text: Format = {
  id: 'text',
  label: 'Text',
  kind: 'text',
  names: /\.(txt|log|lst|json|csv|ini|cfg|md|xml|cnf)$/i,
  isExportedAsItIs: true,
  async read(file) {
    const { bytes } = await readText(file);
    return [
      {
        kind: 'text',
        bytes,
        syntax: /\.lst$/i.test(file.name) ? 'texture list' : undefined,
      },
    ];
  },
};
