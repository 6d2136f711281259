import { proxy } from 'comlink';
import type { Origin } from '../assets/address';
import { addressKey, type LargeEntry, largeEntryOn, type UnpackedCopy } from '../assets/large-entry';
import { type Problem, ProblemError, toProblem } from '../assets/problem';
import { checkLimit } from '../formats/binary/limits';
import type { Job } from './job-queue';
import type { Scratch, ScratchFile } from './scratch';

/** Shows one unpacking to the user. `end` is told what went wrong, but not of a cancellation. */
export type WatchUnpacking = (
  name: string,
  cancel: () => void,
) => { progress(done: number, total: number): void; end(problem?: Problem): void };

export interface LargeEntriesHost<Api> {
  scratch: Scratch<Api>;
  watch?: WatchUnpacking;
  run<Result>(job: Job<Api, Result>): Promise<Result>;
}

/** An entry's copy, or why there is none. It is undefined where each job is to unpack the entry in its own memory. */
type Outcome = UnpackedCopy | Problem | undefined;

interface Unpacking<Api> {
  /** The key of the opened file that the entry is in. */
  originKey: string;
  result: Promise<Outcome>;
  /** The same, once it is known. Until then it is `NOT_UNPACKED`. */
  outcome: Outcome;
  isCancelled: boolean;
  file?: ScratchFile<Api>;
}

export const CANCELLED: Problem = {
  kind: 'unreadable',
  message: 'its unpacking was cancelled. It starts anew the next time that you select it.',
};
const NOT_UNPACKED: Problem = {
  kind: 'unreadable',
  code: 'not unpacked',
  message: 'it is large, and is unpacked only when it is opened by itself.',
};
const WRONG_CHECKSUM: Problem = {
  kind: 'damaged',
  code: 'wrong checksum',
  message: 'its bytes do not match the checksum in its ZIP, so some of the files in it may be wrong.',
};

/** The copies of the large ZIP entries that have been wanted. Each is unpacked once, and serves every worker. */
export class LargeEntries<Api> {
  private readonly all = new Map<string, Unpacking<Api>>();
  /** Entries are unpacked one after another, which bounds the memory that it takes. */
  private last: Promise<unknown> = Promise.resolve();
  private readers = 0;
  private isOpenOrigin?: (originKey: string) => boolean;

  constructor(private readonly host: LargeEntriesHost<Api>) {}

  /** The entry's copy, if there is one. It starts nothing and waits for nothing. */
  existing({ address }: LargeEntry): Outcome {
    const known = this.all.get(addressKey(address));
    return known ? known.outcome : NOT_UNPACKED;
  }

  /** The entry's copy, which is made if there is none. A failure is given again until `allowRetries` is called. */
  unpack(entry: LargeEntry): Promise<Outcome> {
    const key = addressKey(entry.address);
    const known = this.all.get(key);
    if (known) return known.result;
    // A ZIP that is itself a large entry must have its turn first, or each would wait for the other.
    const outer = largeEntryOn(entry.zip);
    if (outer) void this.unpack(outer);
    const unpacking: Unpacking<Api> = {
      originKey: addressKey(entry.address.origin),
      result: this.last.then(async () => (unpacking.outcome = await this.run(entry, unpacking))),
      outcome: NOT_UNPACKED,
      isCancelled: false,
    };
    this.last = unpacking.result;
    this.all.set(key, unpacking);
    return unpacking.result;
  }

  /** Forgets cancellations and failures that may pass, such as a full disk. Call it when the user asks for something. */
  allowRetries(): void {
    for (const [key, { outcome }] of this.all)
      if (outcome && outcome !== NOT_UNPACKED && 'kind' in outcome && outcome.kind !== 'damaged') this.all.delete(key);
  }

  /** Cancels what is being unpacked, or waits to be, from these opened files or from all. */
  cancel(origins?: Origin[]): void {
    if (this.all.size === 0) return;
    const keys = origins && new Set(origins.map(addressKey));
    for (const unpacking of this.all.values()) if (keys?.has(unpacking.originKey) ?? true) unpacking.isCancelled = true;
  }

  /** No copy is removed while `work` lasts. */
  async keepDuring<Result>(work: Promise<Result>): Promise<Result> {
    this.readers++;
    try {
      return await work;
    } finally {
      this.readers--;
      this.removeUnused();
    }
  }

  /** Removes the copies from all other files than these, as soon as no job can be reading them. */
  keepOnly(origins: () => Origin[]): void {
    if (this.all.size === 0) return;
    let keys: Set<string> | undefined;
    this.isOpenOrigin = (key) => (keys ??= new Set(origins().map(addressKey))).has(key);
    this.removeUnused();
  }

  /** Resolves once every copy is gone. */
  async removeAll(): Promise<void> {
    await Promise.all([...this.all].map(([key, unpacking]) => this.remove(key, unpacking)));
  }

  private removeUnused(): void {
    const { isOpenOrigin } = this;
    if (this.readers > 0 || !isOpenOrigin) return;
    this.isOpenOrigin = undefined;
    for (const [key, unpacking] of this.all) if (!isOpenOrigin(unpacking.originKey)) void this.remove(key, unpacking);
  }

  private async remove(key: string, unpacking: Unpacking<Api>): Promise<void> {
    this.all.delete(key);
    unpacking.isCancelled = true;
    await unpacking.result;
    await unpacking.file?.remove();
  }

  private async run(entry: LargeEntry, unpacking: Unpacking<Api>): Promise<Outcome> {
    if (unpacking.isCancelled) return CANCELLED;
    // Cancel also stops those that wait their turn, so that one click stops a disc of many files.
    const watcher = this.host.watch?.(entry.name, () => this.cancel());
    try {
      const copy = await this.write(entry, unpacking, (done) => watcher?.progress(done, entry.size));
      watcher?.end(copy && copy.crc !== entry.crc ? WRONG_CHECKSUM : undefined);
      return copy;
    } catch (error) {
      await unpacking.file?.remove();
      unpacking.file = undefined;
      const problem = unpacking.isCancelled ? undefined : toProblem(error);
      watcher?.end(problem);
      return problem ?? CANCELLED;
    }
  }

  private async write(
    entry: LargeEntry,
    unpacking: Unpacking<Api>,
    onProgress: (done: number) => void,
  ): Promise<UnpackedCopy | undefined> {
    checkLimit('bytes of a ZIP entry', entry.size);
    const file = (unpacking.file = await this.host.scratch(entry.size));
    if (!file) return undefined;
    const keepUnpacking = proxy((done: number) => {
      onProgress(done);
      return !unpacking.isCancelled;
    });
    const result = await this.host.run((api) => file.fill(api, entry, keepUnpacking));
    if ('problem' in result) throw new ProblemError(result.problem);
    const origin = result.file ?? file.origin?.();
    if (!origin) throw new Error('The unpacked copy is missing.');
    return { origin, crc: result.crc };
  }
}
