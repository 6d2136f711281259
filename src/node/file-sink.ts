import { lstatSync, mkdirSync, renameSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Bytes } from '../core/assets/address';
import type { Sink } from '../core/exporters/sink';

function demandFree(path: string, overwrites: boolean): void {
  const old = lstatSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile() && !old.isSymbolicLink()) throw new Error('it is there already, and is not a file');
  if (old && !overwrites) throw new Error('it is there already. Use --force to replace it');
}

/** Writes a file under a temporary name beside `path`, and gives it that name only once it is whole. */
export async function fileSink(path: string, overwrites: boolean): Promise<Sink> {
  demandFree(path, overwrites);
  mkdirSync(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.mashed-viewer-${crypto.randomUUID()}`);
  const file = await open(temporary, 'wx');
  return {
    async write(bytes, position) {
      for (let done = 0; done < bytes.length; )
        done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
    },
    truncate: (size) => file.truncate(size),
    async close() {
      await file.close();
      demandFree(path, overwrites);
      renameSync(temporary, path);
      return undefined;
    },
    discard: () => file.close().finally(() => rm(temporary, { force: true })),
  };
}

/** Writes the whole of a file, or nothing. */
export async function writeWhole(path: string, bytes: Bytes, overwrites: boolean, signal: AbortSignal): Promise<void> {
  const sink = await fileSink(path, overwrites);
  try {
    await sink.write(bytes, 0);
    signal.throwIfAborted();
    await sink.close();
  } catch (error) {
    await sink.discard();
    throw error;
  }
}
