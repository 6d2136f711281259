import { crc32 } from '#zlib';
import type { Bytes } from '../../assets/address';
import type { LargeEntry } from '../../assets/large-entry';
import { ProblemError } from '../../assets/problem';
import type { Source } from '../binary/source';
import { streamEntry } from './zip-library';

const READ_SIZE = 1 << 20;
/** A browser unpacks all that it is given at once, and deflate can grow it by 1,032 times. */
const SLICE_SIZE = 1 << 15;

const damaged = (message: string): ProblemError => new ProblemError({ kind: 'damaged', message });

async function streamDeflated(packed: Source, output: WritableStream<Bytes>): Promise<void> {
  const { readable, writable } = new DecompressionStream('deflate-raw');
  const input = writable.getWriter();
  // Each write is awaited, because a pipe would let Node queue thousands of slices.
  async function feed(): Promise<void> {
    for (let at = 0; at < packed.size; at += READ_SIZE) {
      const bytes = await packed.read(at, READ_SIZE);
      for (let from = 0; from < bytes.length; from += SLICE_SIZE)
        await input.write(bytes.subarray(from, from + SLICE_SIZE));
    }
    await input.close();
  }
  const feeding = feed().catch((error: unknown) => input.abort(error).catch(() => undefined));
  await Promise.all([readable.pipeTo(output), feeding]);
}

/**
 * Unpacks an entry of `zip`, whose own bytes are `packed`, and gives `write` one piece after another. It stops as soon
 * as there is more than the ZIP states. Resolves to the CRC-32 of what was written.
 */
export async function unpackAsStream(
  entry: LargeEntry,
  { zip, packed }: { zip: Source; packed: Source },
  write: (bytes: Bytes, position: number) => Promise<void>,
): Promise<number> {
  const stated = `the ${entry.size.toLocaleString('en')} bytes that its ZIP states`;
  let [size, crc] = [0, 0];
  let writeError: unknown;
  const output = new WritableStream<Bytes>({
    async write(bytes) {
      try {
        if (size + bytes.length > entry.size) throw damaged(`it unpacks to more than ${stated}.`);
        crc = crc32(bytes, crc);
        await write(bytes, size);
        size += bytes.length;
      } catch (error) {
        throw (writeError = error);
      }
    },
  });
  try {
    await (entry.isDeflate64 ? streamEntry(zip, entry.offset, output) : streamDeflated(packed, output));
  } catch (error) {
    // A stream may wrap what `write` threw, such as a full disk, which must not be taken for damage.
    if (writeError) throw writeError;
    if (error instanceof ProblemError) throw error;
    throw damaged(`the packed data breaks off after ${size.toLocaleString('en')} of ${stated}.`);
  }
  if (size < entry.size) throw damaged(`it unpacks to only ${size.toLocaleString('en')} of ${stated}.`);
  return crc;
}
