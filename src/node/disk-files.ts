import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { Bytes, DiskFile } from '../core/assets/address';
import { ProblemError } from '../core/assets/problem';
import { blobSource, type Files } from '../core/formats/binary/source';
import { reasonOf } from './errors';
import type { TemporaryFile } from './temporary-scratch';

function readFrom(descriptor: number, size: number, offset: number, length: number): Bytes {
  // It is a plain array and no Buffer, because a Buffer's `slice` does not copy.
  const bytes = new Uint8Array(Buffer.allocUnsafeSlow(Math.max(0, Math.min(length, size - offset))).buffer);
  for (let done = 0; done < bytes.length; ) {
    const count = readSync(descriptor, bytes, done, bytes.length - done, offset + done);
    if (count === 0) throw new Error('the file ends before its stated size');
    done += count;
  }
  return bytes;
}

/** A named file is opened for each read, which takes microseconds, so that nobody has to close a source. */
function readRange(file: DiskFile | TemporaryFile, offset: number, length: number): Bytes {
  const { path, size, lastModified } = file;
  if ('descriptor' in file) return readFrom(file.descriptor, size, offset, length);
  const descriptor = openSync(path, 'r');
  try {
    const now = fstatSync(descriptor);
    if (now.size !== size || now.mtimeMs !== lastModified) throw new Error('the file changed after it was opened');
    return readFrom(descriptor, size, offset, length);
  } finally {
    closeSync(descriptor);
  }
}

/** Reads paths as well as Blobs. It reads synchronously, since a job has nothing else to do meanwhile. */
export const diskFiles: Files = {
  open(origin) {
    if (origin instanceof Blob) return blobSource(origin);
    return {
      size: origin.size,
      async read(offset, length) {
        try {
          return readRange(origin, offset, length);
        } catch (error) {
          throw new ProblemError({ kind: 'unreadable', message: `${reasonOf(error)}.` });
        }
      },
    };
  },
};
