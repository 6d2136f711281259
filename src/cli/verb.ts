// What a verb is given. To add a verb, put a file in verbs/ whose default export is a `Verb`.
import { type Command, InvalidArgumentError } from 'commander';
import type { DiskWorkspace } from '../node/disk-workspace';
import type { OpenedPath, OpenOptions } from '../node/open-path';
import type { Terminal } from './terminal';

/** A PATH that has been opened, in a workspace of its own. */
export interface Target extends Pick<OpenedPath, 'entry' | 'filesOnDisk'> {
  workspace: DiskWorkspace;
  /** The path of an entry as the user would type it, so that it can be given back as a PATH. */
  typedPath(this: void, entryPath: string): string;
}

export interface Context {
  terminal: Terminal;
  /** Opens a PATH, and reports what could not be opened beneath it. Its workspace is stopped when the verb ends. */
  open(this: void, path: string, options?: OpenOptions): Promise<Target>;
  /**
   * Call this before writing anything. From then on Ctrl+C aborts the signal that it gives, instead of ending the
   * process at once, so that the verb can remove what it has not finished.
   */
  catchInterrupt(this: void): AbortSignal;
}

/** Adds a verb to the program. An error that its action throws is printed, and gives the exit status 1. */
export type Verb = (program: Command, context: Context) => void;

export const PATH_HELP = 'a folder, a file, or a path that runs on into archives';
export const JSON_HELP = 'print the result as JSON';

/** An empty path is usually a shell variable that was not set, and must not stand for the current folder. */
export function nonEmpty(path: string): string {
  if (path === '') throw new InvalidArgumentError('It is empty.');
  return path;
}

/** The end of a verb's help. Each example leaves out the program's name. */
export const examples = (...lines: string[]): string =>
  `\n${lines.length > 1 ? 'Examples' : 'Example'}:\n${lines.map((line) => `  mashed-viewer ${line}`).join('\n')}`;
