import type { Bytes } from '../assets/address';

/** Positions count each line end as one character, and leave out a byte-order mark, as the editor does. */
export interface TextChange {
  from: number;
  to: number;
  insert: string;
}

export type TextEncoding = 'utf-8' | 'windows-1252' | 'shift_jis' | 'utf-16le';

/** Browsers encode only UTF-8, so a one-byte encoding is its decoder turned round. */
const lettersOf = (encoding: TextEncoding): string =>
  new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));

export function encodingFault(text: string, encoding: TextEncoding): string | undefined {
  if (encoding === 'utf-8') return undefined;
  const letters = lettersOf(encoding);
  const lacking = Array.from(text).find((letter) => !letters.includes(letter));
  return lacking && `This file’s encoding has no “${lacking}”.`;
}

function encode(text: string, encoding: TextEncoding): Bytes {
  if (encoding === 'utf-8') return new TextEncoder().encode(text);
  const [letters, fault] = [lettersOf(encoding), encodingFault(text, encoding)];
  if (fault) throw new RangeError(fault);
  return Uint8Array.from(text.split(''), (letter) => letters.indexOf(letter));
}

/** Untouched text keeps its bytes, line ends included. New lines end as the file's first does. */
export function changeText(file: Bytes, encoding: TextEncoding, changes: TextChange[]): Bytes {
  const old = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(file);
  const lineEnd = /\r\n?|\n/.exec(old)?.[0] ?? '\r\n';
  let [at, position] = [old.startsWith('\uFEFF') ? 1 : 0, 0];
  const placeOf = (target: number): number => {
    for (; position < target; position++) at += old.startsWith('\r\n', at) ? 2 : 1;
    return at;
  };
  let [text, copied] = ['', 0];
  for (const { from, to, insert } of changes) {
    text += old.slice(copied, placeOf(from)) + insert.replaceAll('\n', lineEnd);
    copied = placeOf(to);
  }
  return encode(text + old.slice(copied), encoding);
}
