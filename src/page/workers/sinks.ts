import { gathering, memorySink, type Sink } from '../../core/exporters/sink';

/** The file that the user picked, one in the browser's private folder, or memory. WebKit cannot send a handle to a worker. */
export type Destination =
  { kind: 'picked'; handle: FileSystemFileHandle } | { kind: 'private'; name: string } | { kind: 'memory' };

async function pickedSink(handle: FileSystemFileHandle): Promise<Sink> {
  const stream = await handle.createWritable();
  return {
    write: (data, position) => stream.write({ type: 'write', data, position }),
    truncate: (size) => stream.truncate(size),
    close: () => stream.close().then(() => undefined),
    discard: () => stream.abort(),
  };
}

async function privateSink(name: string): Promise<Sink> {
  const handle = await (await navigator.storage.getDirectory()).getFileHandle(name, { create: true });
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

export async function openSink(destination: Destination): Promise<Sink> {
  if (destination.kind === 'memory') return gathering(memorySink());
  return gathering(
    await (destination.kind === 'picked' ? pickedSink(destination.handle) : privateSink(destination.name)),
  );
}
