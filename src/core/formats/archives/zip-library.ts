// All use of zip.js, which is fetched when the first ZIP is met. Its build without WebAssembly suits the page's content policy.
import type { Entry, Reader } from '@zip.js/zip.js';
import type { Bytes } from '../../assets/address';
import { type Problem, ProblemError } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import type { Source } from '../binary/source';
import { concat, Writer } from '../binary/writer';

const library = () => import('@zip.js/zip.js/lib/zip-core-native.js');
type Library = Awaited<ReturnType<typeof library>>;

function readerOver(zipJs: Library, source: Source): Reader<undefined> {
  return Object.assign(new zipJs.Reader(undefined), {
    size: source.size,
    readUint8Array(offset: number, length: number) {
      checkLimit('bytes parsed at once', Math.min(length, source.size - offset));
      return source.read(offset, length);
    },
  });
}

/** Names are made safe when they are exported, so an odd one need not cost the whole ZIP. */
const OPTIONS = { filenameValidation: 'tolerant', useWebWorkers: false } as const;

function directoryProblem(zipJs: Library, { message }: Error, size: number): Problem {
  const advice = 'Unpack it with a tool such as 7-Zip, and open that folder.';
  switch (message) {
    case zipJs.ERR_SPLIT_ZIP_FILE:
      return { kind: 'unsupported', message: `one part of a split ZIP. ${advice}` };
    case zipJs.ERR_ENCRYPTED_CENTRAL_DIRECTORY:
      return { kind: 'unsupported', message: `a ZIP whose directory is encrypted. ${advice}` };
    case zipJs.ERR_EOCDR_NOT_FOUND:
      return { kind: 'damaged', offset: size, message: 'the directory at its end is missing: the ZIP is cut short.' };
    default:
      return { kind: 'damaged', message: `its directory cannot be read (${message}).` };
  }
}

export async function endsWithZip(source: Source): Promise<boolean> {
  const zipJs = await library();
  return zipJs.isZipFile(readerOver(zipJs, source));
}

/** Names are decoded, and offsets count from the start of `source` even where a stub comes first. */
export async function* zipEntries(source: Source): AsyncGenerator<Entry> {
  const zipJs = await library();
  try {
    yield* new zipJs.ZipReader(readerOver(zipJs, source), OPTIONS).getEntriesGenerator();
  } catch (error) {
    if (error instanceof ProblemError || !(error instanceof Error)) throw error;
    throw new ProblemError(directoryProblem(zipJs, error, source.size));
  }
}

/** Unpacks the entry whose header is at `offset`, a piece at a time. */
export async function streamEntry(zip: Source, offset: number, output: WritableStream<Bytes>): Promise<void> {
  for await (const entry of zipEntries(zip))
    if (entry.offset === offset && !entry.directory) return void (await entry.getData(output));
}

/** zip.js offers its Deflate64 decoder only for an entry, so the bytes are given the smallest ZIP that can hold them. */
function zipAround(packed: Bytes, size: number): Bytes {
  const fields = new Writer().u16(21, 0, 9).u32(0, 0, packed.length, size).u16(0, 0).finish();
  const header = new Writer().u32(0x04034b50).bytes(fields).finish();
  const end = new Writer().u32(0x02014b50).u16(21).bytes(fields).zeros(14);
  const directorySize = end.length;
  end
    .u32(0x06054b50)
    .u16(0, 0, 1, 1)
    .u32(directorySize, header.length + packed.length)
    .u16(0);
  return concat([header, packed, end.finish()]);
}

export async function inflate64(packed: Bytes, size: number): Promise<Bytes> {
  const zipJs = await library();
  try {
    const [entry] = await new zipJs.ZipReader(
      new zipJs.Uint8ArrayReader(zipAround(packed, size)),
      OPTIONS,
    ).getEntries();
    return entry.directory ? new Uint8Array() : await entry.getData(new zipJs.Uint8ArrayWriter());
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    throw new ProblemError({ kind: 'damaged', message: `the packed data cannot be unpacked (${error.message}).` });
  }
}
