import type { Entry } from '@zip.js/zip.js';
import type { Packing, Step } from '../../assets/address';
import type { Archive, Member } from '../../assets/archive';
import { baseName, isClutter } from '../../assets/names';
import { ProblemError } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import { latin1, readerOf } from '../binary/reader';
import type { Source } from '../binary/source';
import { looksLikeText } from '../common/text';
import type { Format, FormatFile, Probe } from '../format';
import { endsWithZip, zipEntries } from './zip-library';

const [LOCAL_HEADER, END_RECORD] = [0x04034b50, 0x06054b50];
const STORED = 0;
const PACKINGS: Partial<Record<number, Packing>> = { 8: 'deflate', 9: 'deflate64' };
const OTHER_METHODS: Partial<Record<number, string>> = {
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'XZ',
  98: 'PPMd',
};

export async function zipDataOffset(source: Source, offset: number): Promise<number> {
  const header = readerOf(await source.read(offset, 30), [], offset);
  if (header.u32('signature') !== LOCAL_HEADER) throw header.damaged('expected an entry’s header.', offset);
  header.skip(22, 'header');
  return offset + 30 + header.u16('name length') + header.u16('extra length');
}

const refusal = (what: string): Step[] => [
  { kind: 'unsupported', what: `${what}. Unpack the ZIP with a tool such as 7-Zip, and open that folder.` },
];

function stepsTo(entry: Entry): Step[] {
  const { offset, compressedSize, uncompressedSize, crc32 = 0, compressionMethod: method } = entry;
  if (entry.encrypted) return refusal('a ZIP entry with a password');
  const stored: Step = { kind: 'zip entry', offset, size: compressedSize, crc: crc32 };
  if (method === STORED) return [stored];
  const packing = PACKINGS[method];
  if (!packing) return refusal(`a ZIP entry packed with ${OTHER_METHODS[method] ?? `method ${method}`}`);
  return [stored, { kind: 'unpack', packing, size: uncompressedSize, name: baseName(entry.filename) }];
}

/** Where the directory breaks off, the entries before the break are still listed. */
async function readZip(file: FormatFile): Promise<Archive[]> {
  const members: Member[] = [];
  let count = 0;
  let isStartUnlisted = file.probe.word(0) === LOCAL_HEADER;
  try {
    for await (const entry of zipEntries(file.source)) {
      checkLimit('archive entries', ++count);
      const { filename: name, uncompressedSize: size, offset } = entry;
      if (offset === 0) isStartUnlisted = false;
      if (!/[\\/]$/.test(name) && !isClutter(name)) members.push({ name, size, offset, steps: stepsTo(entry) });
    }
  } catch (error) {
    if (count === 0 || !(error instanceof ProblemError) || error.problem.kind !== 'damaged') throw error;
    file.warn({ kind: 'damaged', message: `its directory breaks off after entry ${count}.` });
  }
  // What passes for the directory of a ZIP that is cut short may be that of another ZIP stored inside it.
  if (isStartUnlisted)
    file.warn({
      kind: 'damaged',
      offset: 0,
      message: 'its directory leaves out its first entry, so it may be cut short.',
    });
  return [{ kind: 'archive', members }];
}

export const zip: Format = {
  id: 'zip',
  label: 'ZIP archive',
  kind: 'archive',
  names: /\.zip$/i,
  gapName: 'entries and their directory',
  hasSignature: ({ word }) => word(0) === LOCAL_HEADER || word(0) === END_RECORD,
  read: readZip,
};

/** A ZIP is read from its end, so anything may come before it. This is tried last, and only for a file named as a ZIP. */
export const zipAfterStub: Format = {
  ...zip,
  id: 'zip-after-stub',
  hasWeakSignature: true,
  hasSignature: ({ name, head }) => zip.names.test(name) && !looksLikeText(head),
  // The stub may be a script that is longer than the head.
  hasDistantSignature: async ({ name, source }) => zip.names.test(name) && endsWithZip(source),
};

/** Programs for DOS and Windows, Linux and macOS. */
const PROGRAM_MAGICS = ['MZ', '\x7fELF', '\xcf\xfa\xed\xfe', '\xce\xfa\xed\xfe', '\xca\xfe\xba\xbe'];

function isProgram({ head }: Probe): boolean {
  const start = latin1(head.subarray(0, 4));
  return [...PROGRAM_MAGICS, '#!'].some((magic) => start.startsWith(magic)) && !looksLikeText(head);
}

/** A self-extractor opens as the ZIP at its end. Any other program has only its bytes to show. */
export const program: Format = {
  id: 'program',
  label: 'Program',
  kind: 'archive',
  names: /$^/,
  gapName: 'code and data',
  hasSignature: (probe) => isProgram(probe) && !zip.names.test(probe.name),
  hasDistantSignature: async ({ name, head, source }) =>
    latin1(head.subarray(0, 2)) === '#!' && !zip.names.test(name) && endsWithZip(source),
  read: async (file) => ((await endsWithZip(file.source)) ? readZip(file) : []),
};
