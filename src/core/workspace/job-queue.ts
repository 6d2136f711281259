import { proxy, type Remote, wrap } from 'comlink';
import type { Api } from '../../page/workers/api';
import type { Lookup } from '../library/lookup';

export type Job<Result> = (api: Remote<Api>) => Promise<Result>;

interface Hand {
  worker: Worker;
  api: Remote<Api>;
  /** Set while it has a job. */
  fail?: (error: Error) => void;
}

/** How long a job that nobody wants any more may keep its worker. */
const PATIENCE_MS = 1000;

const cancelled = (): DOMException => new DOMException('The job was cancelled.', 'AbortError');
export const isCancelled = (error: unknown): boolean => error instanceof Error && error.name === 'AbortError';

/** Workers that take jobs in turn. They start when needed, and one that dies or is stuck is replaced. */
export class Pool {
  private readonly hands = new Set<Hand>();
  /** How to start each queued job, and how to fail it. */
  private readonly waiting = new Map<(hand: Hand) => void, (error: Error) => void>();
  private isClosed = false;

  constructor(
    readonly size: number,
    private readonly lookup: Lookup,
  ) {}

  run<Result>(job: Job<Result>, signal?: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (signal?.aborted || this.isClosed) return reject(cancelled());
      let running: Hand | undefined;
      let timer: ReturnType<typeof setTimeout> | undefined;
      const abandon = (): void => {
        this.waiting.delete(start);
        reject(cancelled());
        timer = setTimeout(() => running && this.dismiss(running), PATIENCE_MS);
      };
      const start = (hand: Hand): void => {
        running = hand;
        hand.fail = reject;
        void job(hand.api)
          .then(resolve, reject)
          .finally(() => {
            clearTimeout(timer);
            signal?.removeEventListener('abort', abandon);
            hand.fail = undefined;
            this.assign();
          });
      };
      signal?.addEventListener('abort', abandon, { once: true });
      this.waiting.set(start, reject);
      this.assign();
    });
  }

  /** Starts a worker ahead of its first job. */
  warmUp(): void {
    if (this.hands.size === 0) this.hire();
  }

  /** Ends every worker, and with them their memory. Every job that has not finished, or comes later, is cancelled. */
  close(): void {
    this.isClosed = true;
    for (const reject of this.waiting.values()) reject(cancelled());
    this.waiting.clear();
    for (const hand of this.hands) this.dismiss(hand);
  }

  private assign(): void {
    for (const start of this.waiting.keys()) {
      const hand = [...this.hands].find(({ fail }) => !fail) ?? (this.hands.size < this.size ? this.hire() : undefined);
      if (!hand) return;
      this.waiting.delete(start);
      start(hand);
    }
  }

  private hire(): Hand {
    const worker = new Worker(new URL('../../page/workers/worker.ts', import.meta.url), { type: 'module' });
    const hand: Hand = { worker, api: wrap<Api>(worker) };
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.dismiss(hand, new Error(`A worker stopped${event.message ? ` (${event.message})` : ''}. Try again.`));
    });
    void hand.api.connect(proxy(this.lookup));
    this.hands.add(hand);
    return hand;
  }

  private dismiss(hand: Hand, reason: Error = cancelled()): void {
    hand.worker.terminate();
    hand.fail?.(reason);
    this.hands.delete(hand);
    this.assign();
  }
}
