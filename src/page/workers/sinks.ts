import type { ZipOutput } from '../../core/exporters/zip-writer';

/** Where a large file is written, a piece at a time. */
export interface Sink extends ZipOutput {
  /** Gives the file, unless it is already where the user wants it. */
  close(): Promise<Blob | undefined>;
  /** Leaves nothing behind. */
  discard(): Promise<void>;
}

/** The file that the user picked, a file in the browser's private folder, or memory. */
export type Destination = { kind: 'picked' | 'private'; handle: FileSystemFileHandle } | { kind: 'memory' };

const LEAST_WRITE = 1 << 20;

function memorySink(): Sink {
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

async function pickedSink(handle: FileSystemFileHandle): Promise<Sink> {
  const stream = await handle.createWritable();
  return {
    write: (data, position) => stream.write({ type: 'write', data, position }),
    truncate: (size) => stream.truncate(size),
    close: () => stream.close().then(() => undefined),
    discard: () => stream.abort(),
  };
}

async function privateSink(handle: FileSystemFileHandle): Promise<Sink> {
  const file = await handle.createSyncAccessHandle();
  return {
    write(bytes, at) {
      // In a private window a full store returns a wrong count instead of throwing.
      if (file.write(bytes, { at }) === bytes.length) return Promise.resolve();
      return Promise.reject(new DOMException('The browser has no more room for this file.', 'QuotaExceededError'));
    },
    truncate: (size) => Promise.resolve(file.truncate(size)),
    close() {
      file.close();
      return handle.getFile();
    },
    discard: () => Promise.resolve(file.close()),
  };
}

/** Small pieces are gathered, since each write has a fixed cost. */
function gathering(sink: Sink): Sink {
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

export async function openSink(destination: Destination): Promise<Sink> {
  if (destination.kind === 'memory') return gathering(memorySink());
  return gathering(await (destination.kind === 'picked' ? pickedSink : privateSink)(destination.handle));
}
