import type { ZipOutput } from './zip-writer';

/** Where a large file is written, a piece at a time. */
export interface Sink extends ZipOutput {
  /** Finishes the file. It gives the file, unless that is already where the user wants it. */
  close(): Promise<Blob | undefined>;
  /** Abandons the file, and removes what was written. */
  discard(): Promise<void>;
}

const WRITE_SIZE = 4 << 20;

/** Keeps the file in memory, for a browser that offers nowhere to write it. */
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

/**
 * Gathers writes into a few large ones, because each has a fixed cost. It also lets the caller prepare its next bytes
 * while the last are being written, so a failure to write is thrown by a later call.
 */
export function gathering(sink: Sink): Sink {
  // One buffer is filled while the other is being written.
  let [pending, spare] = [new Uint8Array(WRITE_SIZE), new Uint8Array(WRITE_SIZE)];
  let [start, size] = [0, 0];
  let writing = Promise.resolve();
  async function sendPending(): Promise<void> {
    if (size === 0) return;
    await writing;
    writing = sink.write(pending.subarray(0, size), start);
    writing.catch(() => undefined);
    [pending, spare, size] = [spare, pending, 0];
  }
  const flush = (): Promise<void> => sendPending().then(() => writing);
  return {
    async write(bytes, position) {
      for (let done = 0; done < bytes.length; ) {
        if (position + done !== start + size || size === WRITE_SIZE) await sendPending();
        if (size === 0) start = position + done;
        const part = bytes.subarray(done, done + WRITE_SIZE - size);
        pending.set(part, size);
        size += part.length;
        done += part.length;
      }
    },
    truncate: (newSize) => flush().then(() => sink.truncate(newSize)),
    close: () => flush().then(() => sink.close()),
    discard: () => writing.catch(() => undefined).then(() => sink.discard()),
  };
}
