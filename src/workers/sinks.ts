import type { Bytes } from '../assets/address';

/** Where a large file is written, a piece at a time. */
export interface Sink {
  /** Has no more use for `bytes` once it resolves. */
  write(bytes: Bytes): Promise<void>;
  /** Gives the file, unless it is already where the user wants it. */
  close(): Promise<Blob | undefined>;
  /** Leaves nothing behind. */
  discard(): Promise<void>;
}

/** The file that the user picked, a file in the browser's private folder, or memory. */
export type Destination = { kind: 'picked' | 'private'; handle: FileSystemFileHandle } | { kind: 'memory' };

const LEAST_WRITE = 1 << 20;

function memorySink(): Sink {
  const parts: Blob[] = [];
  return {
    write: (bytes) => Promise.resolve(void parts.push(new Blob([bytes]))),
    close: () => Promise.resolve(new Blob(parts)),
    discard: () => Promise.resolve(),
  };
}

async function pickedSink(handle: FileSystemFileHandle): Promise<Sink> {
  const stream = await handle.createWritable();
  return {
    write: (bytes) => stream.write(bytes),
    close: () => stream.close().then(() => undefined),
    discard: () => stream.abort(),
  };
}

async function privateSink(handle: FileSystemFileHandle): Promise<Sink> {
  const file = await handle.createSyncAccessHandle();
  return {
    write(bytes) {
      // In a private window a full store returns a wrong count instead of throwing.
      if (file.write(bytes) === bytes.length) return Promise.resolve();
      return Promise.reject(new DOMException('The browser has no more room for this file.', 'QuotaExceededError'));
    },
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
  let size = 0;
  const flush = async (): Promise<void> => {
    if (size > 0) await sink.write(pending.subarray(0, size));
    size = 0;
  };
  return {
    async write(bytes) {
      if (size + bytes.length > LEAST_WRITE) await flush();
      if (bytes.length >= LEAST_WRITE) return sink.write(bytes);
      pending.set(bytes, size);
      size += bytes.length;
    },
    close: () => flush().then(() => sink.close()),
    discard: () => sink.discard(),
  };
}

export async function openSink(destination: Destination): Promise<Sink> {
  if (destination.kind === 'memory') return gathering(memorySink());
  return gathering(await (destination.kind === 'picked' ? pickedSink : privateSink)(destination.handle));
}
