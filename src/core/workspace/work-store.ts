import * as v from 'valibot';
import { toProblem } from '../assets/problem';
import { allInOrder } from '../mods/all-in-order';
import { type Change, type ContentMap, type Hash, hashesIn } from '../mods/change';
import { parseVersioned, storedWork } from '../mods/schemas';
import { repeatStep, type Storage, type StoredWork } from '../mods/stored-work';
import { type Identity, likeness } from './work-identity';

type Step = [from: StoredWork, to: StoredWork];

const parseWork = (stored: unknown): StoredWork =>
  parseVersioned(storedWork, stored, 'The work stored in this browser');

/** The fields that every format keeps, so that work that cannot be read is still known to be some game's. */
const owned = v.pick(storedWork, ['kind', 'fingerprints']);

const changesIn = ({ mods, unsaved }: StoredWork): Change[] => [...mods.flatMap(({ changes }) => changes), ...unsaved];

/** The hashes that `work` names and `other` does not. */
function hashesOnlyIn(work: StoredWork, other: StoredWork | undefined): Hash[] {
  const known = new Set(hashesIn(other ? changesIn(other) : []));
  return hashesIn(changesIn(work)).filter((hash) => !known.has(hash));
}

/** The host's storage, with what could not be written to it yet kept in memory. */
export class WorkStore {
  /** Why the last write failed. What was not written is tried again with the next. */
  error: string | undefined;

  /** What this tab has added or read. Undo may need content that another tab has swept from the store. */
  private readonly contents: ContentMap = new Map();
  private readonly unwrittenSteps = new Map<string, Step[]>();

  constructor(private readonly storage: Storage) {}

  /** Whether closing the page now would lose something. */
  get hasUnwritten(): boolean {
    return this.unwrittenSteps.size > 0;
  }

  /** The content that this tab has at hand. */
  get held(): ReadonlyMap<Hash, Blob> {
    return this.contents;
  }

  addContents(contents: ContentMap): void {
    for (const [hash, blob] of contents) this.contents.set(hash, blob);
  }

  /** As much as is still there of the content that these changes name. */
  contentsFor(changes: Change[]): Promise<ContentMap> {
    return this.load(hashesIn(changes));
  }

  /** Stores again what `work` names and the store has lost, as far as `contents` has it. Gives whether there was any. */
  async mend(work: StoredWork, contents: ContentMap): Promise<boolean> {
    const named = hashesIn(changesIn(work)).filter((hash) => contents.has(hash));
    const stored = await this.load(named);
    this.addContents(contents);
    const lost = named.filter((hash) => !stored.has(hash));
    await this.storeMissing(lost).catch((error: unknown) => this.fail(error));
    return lost.length > 0;
  }

  /** The stored work that is most likely that of these files. It throws if that work cannot be read. */
  async find(identity: Identity): Promise<{ id: string; work: StoredWork } | undefined> {
    const all = await this.storage.all().catch((error: unknown) => this.fail(error));
    let best: { id: string; stored: unknown; score: number } | undefined;
    for (const [id, stored] of all ?? []) {
      if (!v.is(owned, stored)) continue;
      const score = await likeness(v.is(storedWork, stored) ? stored : { ...stored, unsaved: [] }, identity);
      if (score > (best?.score ?? 0)) best = { id, stored, score };
    }
    return best && { id: best.id, work: this.withUnwritten(best.id, parseWork(best.stored)) };
  }

  /** What is stored, with this tab's unwritten steps. Undefined if the store has none, or does not answer. */
  async read(id: string): Promise<StoredWork | undefined> {
    const stored = (await this.storage.all().catch(() => undefined))?.get(id);
    return stored === undefined ? undefined : this.withUnwritten(id, parseWork(stored));
  }

  /** Stores one step. Gives the work as it is then, with what other tabs have done. If the store fails, that is `to`. */
  async write(id: string, from: StoredWork, to: StoredWork): Promise<StoredWork> {
    await this.load(hashesOnlyIn(from, to));
    this.unwrittenSteps.set(id, [...(this.unwrittenSteps.get(id) ?? []), [from, to]]);
    this.error = undefined;
    let result = to;
    for (const [other, steps] of this.unwrittenSteps) {
      const work = await this.writeSteps(other, steps).catch((error: unknown) => this.fail(error));
      if (work && other === id) result = work;
    }
    return result;
  }

  private async writeSteps(id: string, steps: Step[]): Promise<StoredWork> {
    const [[first], [, last]] = [steps[0], steps[steps.length - 1]];
    // Content goes first, so that a stored change never names what is not there.
    await this.storeMissing(hashesOnlyIn(last, first));
    let before: StoredWork | undefined;
    const work = await this.storage.update(id, (stored) => {
      before = stored === undefined ? undefined : parseWork(stored);
      // A store that has been cleared meanwhile gets all of the work again, not just the last steps.
      return before ? this.withUnwritten(id, before) : last;
    });
    // Until this moment no work named that content, so another tab may have swept it away.
    await this.storeMissing([...hashesOnlyIn(last, first), ...hashesOnlyIn(work, before)]);
    this.unwrittenSteps.delete(id);
    return work;
  }

  private async storeMissing(hashes: Hash[]): Promise<void> {
    await allInOrder([...new Set(hashes)], async (hash) => {
      const blob = this.contents.get(hash);
      if (blob && !(await this.storage.hasContent(hash))) await this.storage.putContent(hash, blob);
    });
  }

  private async load(hashes: Hash[]): Promise<ContentMap> {
    const found: ContentMap = new Map();
    await allInOrder(hashes, async (hash) => {
      const blob = this.contents.get(hash) ?? (await this.storage.getContent(hash).catch(() => undefined));
      if (blob) found.set(hash, blob);
    });
    this.addContents(found);
    return found;
  }

  private withUnwritten(id: string, stored: StoredWork): StoredWork {
    return (this.unwrittenSteps.get(id) ?? []).reduce((work, [from, to]) => repeatStep(work, from, to), stored);
  }

  private fail(error: unknown): undefined {
    this.error = toProblem(error).message || 'The browser refused.';
    return undefined;
  }
}
