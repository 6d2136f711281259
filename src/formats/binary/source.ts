import type { Bytes } from '../../assets/address';
import { ProblemError, unreadable } from '../../assets/problem';

/** Bytes that are read by range. A read past the end returns what there is. */
export interface Source {
  size: number;
  read(offset: number, length: number): Promise<Bytes>;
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

export function rangeSource(source: Source, start: number, size: number): Source {
  if (size > 0 && start + size > source.size) {
    const message = `its ${size} bytes at offset ${start} run past the end of its archive, which has ${source.size}.`;
    throw new ProblemError({ kind: 'damaged', message });
  }
  return { size, read: (offset, length) => source.read(start + offset, Math.max(0, Math.min(length, size - offset))) };
}

/** A read costs about the same however small, so neighbouring reads are served from one of `windowSize`. */
export function readAhead(source: Source, windowSize: number): Source {
  let window: { start: number; end: number; bytes: Promise<Bytes> } | undefined;
  return {
    size: source.size,
    async read(offset, length) {
      const end = Math.min(offset + length, source.size);
      if (!window || offset < window.start || end > window.end) {
        const size = Math.max(end - offset, windowSize);
        window = { start: offset, end: offset + size, bytes: source.read(offset, size) };
      }
      const { start, bytes } = window;
      return (await bytes).subarray(offset - start, end - start);
    },
  };
}
