// Large ZIP entries are unpacked into temporary files. Each loses its name as soon as it is opened, so the system frees it
// however the command ends, and no other run can meet it.
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, statfsSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Bytes, DiskFile } from '../core/assets/address';
import type { LargeEntry } from '../core/assets/large-entry';
import { ProblemError } from '../core/assets/problem';
import type { KeepUnpacking, UnpackResult } from '../core/jobs/unpack-job';
import type { Scratch } from '../core/workspace/scratch';
import { reasonOf } from './errors';

/** A file that has no name any more. Every thread reads it through the one descriptor. */
export interface TemporaryFile extends DiskFile {
  descriptor: number;
}

interface TemporaryJobs {
  unpackToFile(descriptor: number, entry: LargeEntry, keepUnpacking: KeepUnpacking): Promise<UnpackResult>;
}

function refusal(error: unknown): ProblemError {
  const variable = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';
  const message = `it cannot be unpacked into ${tmpdir()}: ${reasonOf(error)}. Make room there, or set ${variable} to another folder.`;
  return new ProblemError({ kind: 'limit', code: 'viewer limit', message });
}

/** The descriptor stays open, because the file lasts only as long as it does. */
export const descriptorSink = (descriptor: number) => ({
  async write(bytes: Bytes, position: number): Promise<void> {
    try {
      for (let done = 0; done < bytes.length; )
        done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
    } catch (error) {
      throw refusal(error);
    }
  },
  close: () => Promise.resolve(undefined),
  discard: () => Promise.resolve(),
});

export const temporaryScratch: Scratch<TemporaryJobs> = async (size) => {
  const path = join(tmpdir(), `mashed-viewer-${randomUUID()}`);
  try {
    const { bavail, bsize } = statfsSync(tmpdir());
    if (bavail * bsize < size) throw new Error(`there is no room for its ${Math.ceil(size / 2 ** 20)} MB`);
    const descriptor = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    return {
      fill: (api, ...values) => api.unpackToFile(descriptor, ...values),
      origin: (): TemporaryFile => ({ path, size, lastModified: 0, descriptor }),
      remove: async () => closeSync(descriptor),
    };
  } catch (error) {
    throw refusal(error);
  }
};
