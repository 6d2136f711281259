// A folder export writes each file under a temporary name, and gives it its real name only once it is whole.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { threadId } from 'node:worker_threads';
import type { Address, Bytes, FileRef } from '../core/assets/address';
import { ProblemError } from '../core/assets/problem';
import type { Loader } from '../core/compose/loader';
import { convert } from '../core/exporters/convert';
import type { Arena } from '../core/formats/binary/arena';
import { Checksums } from '../core/formats/checksums';
import { type ExportOptions, type PreparedFile, UNCONVERTED } from '../core/workspace/export-tree';

const PIECE_SIZE = 1 << 20;

let filesOfThisThread = 0;

/** A staged file is only ever moved, and never read, so its time does not matter. */
const addressOf = (path: string, size: number): Address => ({ origin: { path, size, lastModified: 0 }, steps: [] });

/** Gives the path of the new file. */
export function stageBytes(folder: string, bytes: Bytes): string {
  const path = join(folder, `${threadId}-${++filesOfThisThread}`);
  writeFileSync(path, bytes, { flag: 'wx' });
  return path;
}

/** Writes files into a staging folder. Keep one for a whole job. A failure to write throws. */
export class FileStager {
  private readonly checksums = new Checksums();

  constructor(
    private readonly folder: string,
    private readonly arena: Arena,
  ) {}

  /** Writes all that `file` adds to an export. */
  async prepare(file: FileRef, loader: Loader, { mode, ...options }: ExportOptions): Promise<PreparedFile> {
    const store = (bytes: Bytes) => ({ address: addressOf(stageBytes(this.folder, bytes), bytes.length) });
    const conversion = mode === 'converted' ? await convert(file, loader, options, store, this.arena) : UNCONVERTED;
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
    const pieceAt = (offset: number): Promise<Bytes> => {
      this.arena.reset();
      return source.read(offset, PIECE_SIZE, this.arena.allocate);
    };
    const path = stageBytes(this.folder, await pieceAt(0));
    for (let at = PIECE_SIZE; at < source.size; at += PIECE_SIZE) appendFileSync(path, await pieceAt(at));
    return addressOf(path, source.size);
  }
}
