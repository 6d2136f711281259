import { toProblem } from '../assets/problem';
import { type Change, type ContentMap, type Hash, hashesIn } from '../mods/change';
import { parseVersioned, storedWork } from '../mods/schemas';
import { NO_WORK, repeatStep, type Storage, type StoredWork } from '../mods/stored-work';

const parseWork = (stored: unknown): StoredWork =>
  stored === undefined ? NO_WORK : parseVersioned(storedWork, stored, 'The work stored in this browser');

/** The share of two lists that is the same, of the longer. */
function overlap(a: string[], b: string[]): number {
  const known = new Set(a);
  return b.filter((item) => known.has(item)).length / Math.max(1, a.length, b.length);
}

/** The host's storage, with what could not be written to it yet kept in memory. */
export class WorkStore {
  /** Why the last write failed. What was not written is tried again with the next. */
  error: string | undefined;

  private readonly contents: ContentMap = new Map();
  private readonly unwrittenContents = new Set<Hash>();
  private readonly unwrittenSteps = new Map<string, [from: StoredWork, to: StoredWork][]>();

  constructor(private readonly storage: Storage) {}

  addContents(contents: ContentMap): void {
    for (const [hash, blob] of contents) {
      this.contents.set(hash, blob);
      this.unwrittenContents.add(hash);
    }
  }

  /** As much as is still there of the content that these changes name. */
  async contentsFor(changes: Change[]): Promise<ContentMap> {
    const found: ContentMap = new Map();
    for (const hash of hashesIn(changes)) {
      const blob = this.contents.get(hash) ?? (await this.storage.getContent(hash).catch(() => undefined));
      if (blob) found.set(hash, blob);
    }
    return found;
  }

  /**
   * The work of the stored game that has more than half of its files in common with this one. A few files may differ,
   * because a patch or another tool has changed them. `starts` are compared first, which spares most folders any reading.
   */
  async find(
    starts: string[],
    fingerprints: () => Promise<string[]>,
  ): Promise<{ id: string; work: StoredWork } | undefined> {
    const all = await this.storage.all().catch((error: unknown) => this.fail(error) ?? new Map<string, unknown>());
    const startsOf = ({ fingerprints: stored }: StoredWork): string[] =>
      stored.map((text) => text.slice(0, text.lastIndexOf(' ')));
    const alike = Array.from(all, ([id, stored]) => ({ id, work: parseWork(stored) })).filter(
      ({ work }) => overlap(startsOf(work), starts) > 0.5,
    );
    if (alike.length === 0) return undefined;
    const own = await fingerprints();
    const shareOf = ({ work }: { work: StoredWork }): number => overlap(work.fingerprints, own);
    return alike
      .filter((game) => shareOf(game) > 0.5)
      .sort((a, b) => shareOf(b) - shareOf(a))
      .at(0);
  }

  /** What is stored, with this tab's unwritten steps. */
  async read(id: string): Promise<StoredWork> {
    return this.withUnwritten(id, parseWork((await this.storage.all()).get(id)));
  }

  /** Stores one step. Gives the work as it is then, with what other tabs have done. If the store fails, that is `to`. */
  async write(id: string, from: StoredWork, to: StoredWork): Promise<StoredWork> {
    this.unwrittenSteps.set(id, [...(this.unwrittenSteps.get(id) ?? []), [from, to]]);
    let result = to;
    try {
      // Content goes first, so that a stored change never names what is not there.
      for (const [hash, blob] of this.contents) {
        if (this.unwrittenContents.has(hash)) await this.storage.putContent(hash, blob);
        this.unwrittenContents.delete(hash);
      }
      for (const other of this.unwrittenSteps.keys()) {
        // A store that has been cleared meanwhile gets all of the work again, not just the last step.
        const work = await this.storage.update(other, (stored) =>
          stored === undefined && other === id ? to : this.withUnwritten(other, parseWork(stored)),
        );
        this.unwrittenSteps.delete(other);
        if (other === id) result = work;
      }
      this.error = undefined;
    } catch (error) {
      this.fail(error);
    }
    return result;
  }

  /** Whether closing the page now would lose something. */
  get hasUnwritten(): boolean {
    return this.unwrittenSteps.size > 0;
  }

  private withUnwritten(id: string, stored: StoredWork): StoredWork {
    return (this.unwrittenSteps.get(id) ?? []).reduce((work, [from, to]) => repeatStep(work, from, to), stored);
  }

  private fail(error: unknown): undefined {
    this.error = toProblem(error).message || 'The browser refused.';
    return undefined;
  }
}
