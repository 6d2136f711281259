// Tells whether bytes are equal, a piece at a time, so that a file of any size takes little memory.
import type { Bytes } from '../assets/address';
import type { Source } from '../formats/binary/source';
import { sameBytes } from '../formats/binary/writer';

const PIECE_SIZE = 4 << 20;

/** Compares four bytes at a time, which is several times quicker, where both pieces start at a multiple of four. */
function samePiece(a: Bytes, b: Bytes): boolean {
  if (a.length !== b.length) return false;
  if (a.byteOffset % 4 !== 0 || b.byteOffset % 4 !== 0) return sameBytes(a, b);
  const count = a.length >> 2;
  const left = new Int32Array(a.buffer, a.byteOffset, count);
  const right = new Int32Array(b.buffer, b.byteOffset, count);
  for (let at = 0; at < count; at++) if (left[at] !== right[at]) return false;
  return sameBytes(a.subarray(count * 4), b.subarray(count * 4));
}

export async function sameSources(a: Source, b: Source): Promise<boolean> {
  if (a.size !== b.size) return false;
  for (let at = 0; at < a.size; at += PIECE_SIZE) {
    const [one, other] = await Promise.all([a.read(at, PIECE_SIZE), b.read(at, PIECE_SIZE)]);
    if (!samePiece(one, other)) return false;
  }
  return true;
}

/** A text that is equal only for equal bytes. */
export const digestOf = async (bytes: Bytes): Promise<string> =>
  String.fromCharCode(...new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));

/** The same for something of `length` units, which `read` gives a range at a time. */
export async function digestOfPieces(
  length: number,
  read: (start: number, count: number) => Promise<Bytes>,
): Promise<string> {
  let digest = '';
  for (let at = 0; at < length; at += PIECE_SIZE)
    digest += await digestOf(await read(at, Math.min(PIECE_SIZE, length - at)));
  return digest;
}
