/** What the command needs of standard output and standard error. */
export interface Stream {
  isTTY?: boolean;
  write(text: string): unknown;
}

/** Characters that a terminal would obey, or that would hide or reorder the text around them. */
const UNSAFE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;
const PROGRESS_INTERVAL_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

const escaped = (character: string): string =>
  character
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');

/** Text from a file, made safe to show on one line. The escapes are those of JSON, so JSON stays valid. */
export const safeLine = (text: string): string => text.replace(UNSAFE, escaped);

/** All that the command prints goes through here. Results go to standard output, and the rest to standard error. */
export class Terminal {
  /** Whether anything failed or was found wrong, which sets the exit status. */
  hasFailed = false;
  private isShowingProgress = false;
  private progressTime = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly output: Stream,
    private readonly errors: Stream,
  ) {}

  /** Prints lines of a result. */
  print(lines: string[]): void {
    this.clearProgress();
    this.output.write(lines.map((line) => `${safeLine(line)}\n`).join(''));
  }

  printJson(value: unknown): void {
    this.print(JSON.stringify(value, null, 2).split('\n'));
  }

  /** Tells the user something that is not a failure. */
  say(message: string): void {
    this.clearProgress();
    this.errors.write(`${safeLine(message)}\n`);
  }

  /** Tells of a failure. The command goes on, but will end with status 1. */
  fail(message: string): void {
    this.hasFailed = true;
    this.say(message);
  }

  /** Shows how far a job is, on a line that is overwritten. A pipe or a file gets nothing. */
  progress(label: string, done: number, total: number): void {
    if (!this.errors.isTTY || performance.now() - this.progressTime < PROGRESS_INTERVAL_MS) return;
    this.progressTime = performance.now();
    this.isShowingProgress = true;
    this.errors.write(`${CLEAR_LINE}${label} ${Math.floor((100 * done) / Math.max(1, total))}%`);
  }

  clearProgress(): void {
    if (this.isShowingProgress) this.errors.write(CLEAR_LINE);
    this.isShowingProgress = false;
  }
}
