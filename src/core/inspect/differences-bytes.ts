// Tells whether bytes are equal, a piece at a time, so that a file of any size takes little memory.
import type { Bytes } from '../assets/address';
import type { Arena } from '../formats/binary/arena';
import type { Source } from '../formats/binary/source';
import { sameBytes } from '../formats/binary/writer';

const PIECE_SIZE = 4 << 20;

export async function sameSources(a: Source, b: Source, arena?: Arena): Promise<boolean> {
  if (a.size !== b.size) return false;
  for (let at = 0; at < a.size; at += PIECE_SIZE) {
    arena?.reset();
    const [one, other] = await Promise.all([a, b].map((source) => source.read(at, PIECE_SIZE, arena?.allocate)));
    if (!sameBytes(one, other)) return false;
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
