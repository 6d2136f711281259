// A folder export writes each file under a temporary name, and gives it its real name only once it is whole.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { threadId } from 'node:worker_threads';
import type { Address, Bytes, FileRef } from '../core/assets/address';
import { ProblemError } from '../core/assets/problem';
import type { Loader } from '../core/compose/loader';
import { convertAndStore } from '../core/exporters/convert';
import { Checksums } from '../core/formats/checksums';
import { type ExportOptions, type PreparedFile, UNCONVERTED } from '../core/workspace/export-tree';

const PIECE_SIZE = 1 << 20;

let filesOfThisThread = 0;

/** A staged file is only ever moved, and never read, so its time does not matter. */
const addressOf = (path: string, size: number): Address => ({ origin: { path, size, lastModified: 0 }, steps: [] });

/** Writes files into a staging folder. Keep one for a whole job. A failure to write throws. */
export class FileStager {
  private readonly checksums = new Checksums();

  constructor(private readonly folder: string) {}

  /** Gives the path of the new file. */
  write(bytes: Bytes): string {
    const path = join(this.folder, `${threadId}-${++filesOfThisThread}`);
    writeFileSync(path, bytes, { flag: 'wx' });
    return path;
  }

  /** Writes all that `file` adds to an export. */
  async prepare(file: FileRef, loader: Loader, { mode, ...options }: ExportOptions): Promise<PreparedFile> {
    const store = (bytes: Bytes) => ({ address: addressOf(this.write(bytes), bytes.length) });
    const conversion = mode === 'converted' ? await convertAndStore(file, loader, options, store) : UNCONVERTED;
    if (!conversion.isCopied) return conversion;
    try {
      const address = await this.copy(file, loader);
      const mismatch = await this.checksums.verify(file.address, loader);
      return { ...conversion, copy: { address }, problems: conversion.problems.concat(mismatch ?? []) };
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      return { ...conversion, isCopied: false, problems: conversion.problems.concat(error.problem) };
    }
  }

  private async copy(file: FileRef, loader: Loader): Promise<Address> {
    const source = await this.checksums.openToCopy(file.address, loader);
    const path = this.write(await source.read(0, PIECE_SIZE));
    for (let at = PIECE_SIZE; at < source.size; at += PIECE_SIZE)
      appendFileSync(path, await source.read(at, PIECE_SIZE));
    return addressOf(path, source.size);
  }
}
