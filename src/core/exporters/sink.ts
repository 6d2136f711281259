import type { ZipOutput } from './zip-writer';

/** Where a large file is written, a piece at a time. */
export interface Sink extends ZipOutput {
  /** Gives the file, unless it is already where the user wants it. */
  close(): Promise<Blob | undefined>;
  /** Leaves nothing behind. */
  discard(): Promise<void>;
}

const LEAST_WRITE = 1 << 20;

export function memorySink(): Sink {
  let parts: Blob[] = [];
  let size = 0;
  return {
    write(bytes, position) {
      const added = new Blob([bytes]);
      if (position === size) parts.push(added);
      else {
        const whole = new Blob(parts);
        parts = [whole.slice(0, position), added, whole.slice(position + bytes.length)];
      }
      size = Math.max(size, position + bytes.length);
      return Promise.resolve();
    },
    truncate(newSize) {
      parts = [new Blob(parts).slice(0, newSize)];
      size = newSize;
      return Promise.resolve();
    },
    close: () => Promise.resolve(new Blob(parts)),
    discard: () => Promise.resolve(),
  };
}

/** Small pieces are gathered, since each write has a fixed cost. */
export function gathering(sink: Sink): Sink {
  const pending = new Uint8Array(LEAST_WRITE);
  let [start, size] = [0, 0];
  const flush = async (): Promise<void> => {
    if (size > 0) await sink.write(pending.subarray(0, size), start);
    size = 0;
  };
  return {
    async write(bytes, position) {
      if (position !== start + size || size + bytes.length > LEAST_WRITE) await flush();
      if (bytes.length >= LEAST_WRITE) return sink.write(bytes, position);
      if (size === 0) start = position;
      pending.set(bytes, size);
      size += bytes.length;
    },
    truncate: (newSize) => flush().then(() => sink.truncate(newSize)),
    close: () => flush().then(() => sink.close()),
    discard: () => sink.discard(),
  };
}
