import { transfer } from 'comlink';
import type { Bytes, FileRef } from '../assets/address';
import type { Game } from '../compose/game';
import { Loader, ReadingContext } from '../compose/loader';
import { Arena } from '../formats/binary/arena';
import type { Files } from '../formats/binary/source';
import type { Lookup } from '../library/lookup';

/** Enough for a clip of a few minutes. The system gives memory only to the part that is used. */
const ARENA_SIZE = 32 << 20;

/** What the jobs of one worker share. */
export class JobHost {
  readonly context: ReadingContext;
  private lookup: Lookup | undefined;
  private spareArena: Arena | undefined;

  constructor(game: Game, files: Files) {
    this.context = new ReadingContext(game, files);
  }

  connect(lookup: Lookup): void {
    this.lookup = lookup;
  }

  /** Makes the loader for one job. A bulk job, which reads neighbouring entries in turn, reads megabytes ahead. */
  loader(kind?: 'bulk'): Loader {
    if (!this.lookup) throw new Error('The worker was given a job before it was connected.');
    return new Loader(this.context, this.lookup, kind === 'bulk');
  }

  /** Lends a job the worker's arena. Jobs that overlap, as they may in the library, each get their own. */
  async withArena<Result>(work: (arena: Arena) => Promise<Result>): Promise<Result> {
    const arena = this.spareArena ?? new Arena(new ArrayBuffer(ARENA_SIZE));
    this.spareArena = undefined;
    const result = await work(arena);
    this.spareArena = arena;
    return result;
  }
}

/** Moves bytes to the caller instead of copying them. It is for bytes that the worker made for this call and does not keep. */
export const handOver = (bytes: Bytes): Bytes => transfer(bytes, [bytes.buffer]);

/** Works through files one after another, so that only one is in memory at a time. */
export async function inTurn<Result>(
  files: FileRef[],
  loader: Loader,
  work: (file: FileRef, loader: Loader) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const file of files) results.push(await work(file, loader));
  return results;
}
