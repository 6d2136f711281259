import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { Bytes, DiskFile } from '../core/assets/address';
import { ProblemError } from '../core/assets/problem';
import type { Allocate } from '../core/formats/binary/arena';
import { blobSource, type Files } from '../core/formats/binary/source';
import { reasonOf } from './errors';
import type { TemporaryFile } from './temporary-scratch';

/** It gives a plain array and no Buffer, because a Buffer's `slice` does not copy. */
const unzeroedBytes: Allocate = (size) => new Uint8Array(Buffer.allocUnsafeSlow(size).buffer);

function readFrom(descriptor: number, offset: number, bytes: Bytes): Bytes {
  for (let done = 0; done < bytes.length; ) {
    const count = readSync(descriptor, bytes, done, bytes.length - done, offset + done);
    if (count === 0) throw new Error('the file ends before its stated size');
    done += count;
  }
  return bytes;
}

/** A named file is opened for each read, which takes microseconds, so that nobody has to close a source. */
function readRange(file: DiskFile | TemporaryFile, offset: number, bytes: Bytes): Bytes {
  const { path, size, lastModified } = file;
  if ('descriptor' in file) return readFrom(file.descriptor, offset, bytes);
  const descriptor = openSync(path, 'r');
  try {
    const now = fstatSync(descriptor);
    if (now.size !== size || now.mtimeMs !== lastModified) throw new Error('the file changed after it was opened');
    return readFrom(descriptor, offset, bytes);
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
      async read(offset, length, allocate = unzeroedBytes) {
        try {
          return readRange(origin, offset, allocate(Math.max(0, Math.min(length, origin.size - offset))));
        } catch (error) {
          throw new ProblemError({ kind: 'unreadable', message: `${reasonOf(error)}.` });
        }
      },
    };
  },
};
