import type { Bytes, Origin } from '../../assets/address';
import { ProblemError, unreadable } from '../../assets/problem';
import { type Allocate, newBytes } from './arena';
import { checkLimit } from './limits';
import { concat } from './writer';

/** Bytes that are read by range. A read past the end returns what there is. */
export interface Source {
  size: number;
  /** The CRC-32 of all its bytes, if that is known without reading them. */
  crc?: number;
  /** A source that needs memory for the bytes may get it from `allocate`, and then does not keep them. */
  read(offset: number, length: number, allocate?: Allocate): Promise<Bytes>;
}

/** How the host reads files: the page reads Blobs, and Node reads paths as well. */
export interface Files {
  open(origin: Origin): Source;
}

export const bytesSource = (bytes: Bytes): Source => ({
  size: bytes.length,
  read: (offset, length) => Promise.resolve(bytes.subarray(offset, offset + length)),
});

export const blobSource = (blob: Blob): Source => ({
  size: blob.size,
  async read(offset, length) {
    try {
      return new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
    } catch {
      throw unreadable();
    }
  },
});

export const blobFiles: Files = {
  open(origin) {
    if (origin instanceof Blob) return blobSource(origin);
    throw unreadable();
  },
};

export function rangeSource(source: Source, start: number, size: number): Source {
  if (size > 0 && start + size > source.size) {
    const message = `its ${size} bytes at offset ${start} run past the end of its archive, which has ${source.size}.`;
    throw new ProblemError({ kind: 'damaged', message });
  }
  return {
    size,
    read: (offset, length, allocate) =>
      source.read(start + offset, Math.max(0, Math.min(length, size - offset)), allocate),
  };
}

/** The bytes of several sources, one after another. */
export function joinedSource(parts: Source[]): Source {
  if (parts.length === 1) return parts[0];
  return {
    size: parts.reduce((sum, { size }) => sum + size, 0),
    async read(offset, length) {
      const pieces: Bytes[] = [];
      let start = 0;
      for (const part of parts) {
        const [from, to] = [Math.max(0, offset - start), Math.min(part.size, offset + length - start)];
        if (from < to) pieces.push(await part.read(from, to - from));
        start += part.size;
      }
      return pieces.length === 1 ? pieces[0] : concat(pieces);
    },
  };
}

/** A read costs about the same however small, so neighbouring reads are served from one of `windowSize`. */
export function readAhead(source: Source, windowSize: number): Source {
  let window: { start: number; end: number; bytes: Promise<Bytes> } | undefined;
  return {
    size: source.size,
    async read(offset, length, allocate) {
      const end = Math.min(offset + length, source.size);
      if (!window || offset < window.start || end > window.end) {
        // Reading ahead gains nothing here, and the caller's memory must not be kept as the window.
        if (allocate && (end - offset >= windowSize || end === source.size))
          return source.read(offset, length, allocate);
        const size = Math.max(end - offset, windowSize);
        window = { start: offset, end: offset + size, bytes: source.read(offset, size) };
      }
      const { start, bytes } = window;
      return (await bytes).subarray(offset - start, end - start);
    },
  };
}

const SECTOR_DATA = 2048;

/** Data that lies 2,048 bytes at a time in larger sectors. */
export function sectorSource(source: Source, start: number, size: number, sectorSize: number): Source {
  const placeOf = (at: number): number => Math.floor(at / SECTOR_DATA) * sectorSize + (at % SECTOR_DATA);
  const sectors = rangeSource(source, start, size > 0 ? placeOf(size - 1) + 1 : 0);
  return {
    size,
    read: (offset, length, allocate) =>
      readStrided(sectors, offset, Math.max(0, Math.min(length, size - offset)), SECTOR_DATA, sectorSize, allocate),
  };
}

/** A stretch of data that is stored `size` bytes at a time, every `stride`. */
export async function readStrided(
  source: Source,
  start: number,
  length: number,
  size: number,
  stride: number,
  allocate?: Allocate,
): Promise<Bytes> {
  if (size === stride || length === 0) return source.read(start, length, allocate);
  const placeOf = (at: number): number => Math.floor(at / size) * stride + (at % size);
  const first = placeOf(start);
  const stored = await source.read(first, placeOf(start + length - 1) + 1 - first, allocate);
  const joined = (allocate ?? newBytes)(length);
  for (let done = 0; done < length; ) {
    const from = placeOf(start + done) - first;
    const part = Math.min(length - done, size - ((start + done) % size));
    joined.set(stored.subarray(from, from + part), done);
    done += part;
  }
  return joined;
}

export function readWhole(source: Source): Promise<Bytes> {
  checkLimit('bytes parsed at once', source.size);
  return source.read(0, source.size);
}
