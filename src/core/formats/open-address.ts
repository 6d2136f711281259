import type { Address, Bytes, Packing, Step, Stretch } from '../assets/address';
import { BoundedCache } from '../assets/bounded-cache';
import { hex, ProblemError } from '../assets/problem';
import { zipDataOffset } from './archives/zip';
import { inflate64 } from './archives/zip-library';
import { checkLimit } from './binary/limits';
import {
  bytesSource,
  type Files,
  joinedSource,
  rangeSource,
  readWhole,
  type Source,
  sectorSource,
} from './binary/source';
import { concat } from './binary/writer';
import { inflate } from './codecs/inflate';
import { unpackLzss } from './codecs/lzss';
import { BlockCache, cabinetFileSource } from './installshield/file-source';
import { unpackChain } from './playstation/lzss-archive';

const UNPACKERS: Record<Packing, (packed: Bytes, size?: number) => Bytes | Promise<Bytes>> = {
  lzss: (packed) => unpackLzss([{ packed }]),
  chain: unpackChain,
  zlib: (packed) => inflate(packed, 'zlib'),
  deflate: (packed, size) => inflate(packed, 'raw', size),
  deflate64: (packed, size = 0) => inflate64(packed, size),
};

/** An offset in the archive would be mistaken for one in the entry, so it is moved into the message. */
function inArchive(error: unknown): never {
  if (!(error instanceof ProblemError) || error.problem.offset === undefined) throw error;
  const { offset, ...problem } = error.problem;
  throw new ProblemError({ ...problem, message: `at offset ${hex(offset)} of its ZIP, ${problem.message}` });
}

async function openStretch(own: Source, stretch: Stretch, files: Files, unpacked?: UnpackedCache): Promise<Source> {
  const { file, offset, size } = stretch;
  if (!file) return rangeSource(own, offset, size);
  if (!file.address) {
    const message = `its data is in ${file.name}, which is not open beside its archive. Open them together.`;
    throw new ProblemError({ kind: 'missing', message });
  }
  const other = await openAddress(file.address, files, unpacked);
  if (size === 0 || offset + size <= other.size) return rangeSource(other, offset, size);
  const message = `its data runs to byte ${offset + size} of ${file.name}, which has only ${other.size}.`;
  throw new ProblemError({ kind: 'damaged', message });
}

async function follow(source: Source, step: Step, files: Files, unpacked?: UnpackedCache): Promise<Source> {
  switch (step.kind) {
    case 'range':
      return rangeSource(source, step.offset, step.size);
    case 'sectors':
      return sectorSource(source, step.offset, step.size, step.sectorSize);
    case 'zip entry':
      return rangeSource(source, await zipDataOffset(source, step.offset).catch(inArchive), step.size);
    case 'cabinet file':
      return cabinetFileSource(source, step, unpacked?.cabinets);
    case 'unsupported':
      throw new ProblemError({ kind: 'unsupported', code: 'not opened', message: step.what });
    case 'lost':
      throw new ProblemError({ kind: 'damaged', message: step.message });
    case 'stretches':
      return joinedSource(await Promise.all(step.stretches.map((part) => openStretch(source, part, files, unpacked))));
    case 'pieces': {
      const bytes = await readWhole(source);
      return bytesSource(concat(step.pieces.map(([offset, size]) => bytes.subarray(offset, offset + size))));
    }
    case 'unpack': {
      const { packing, size } = step;
      checkLimit('unpacked bytes', size ?? 0);
      const bytes = unpacked?.get(step.id ?? 0) ?? (await UNPACKERS[packing](await readWhole(source), size));
      return bytesSource(step.id && unpacked ? unpacked.set(step.id, bytes, bytes.length + 100) : bytes);
    }
  }
}

/** What each `unpack` step gave, by its id, so that reading a packed member by range does not unpack it each time. */
export class UnpackedCache extends BoundedCache<number, Bytes> {
  /** The files of cabinets are unpacked, and kept, a block at a time. */
  readonly cabinets = new BlockCache();
}

export async function openAddress({ origin, steps }: Address, files: Files, unpacked?: UnpackedCache): Promise<Source> {
  let source = files.open(origin);
  for (const step of steps) source = await follow(source, step, files, unpacked);
  return source;
}
