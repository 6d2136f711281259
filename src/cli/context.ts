import { isAbsolute, relative } from 'node:path';
import { describeProblem } from '../core/assets/problem';
import type { DiskWorkspace } from '../node/disk-workspace';
import type { OpenOptions } from '../node/open-path';
import { safeLine, type Terminal } from './terminal';
import type { Context, Target } from './verb';

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The context of one run of the command. */
export class CommandContext implements Context {
  /** The signal that stopped the verb, if one did. */
  interruptedBy?: NodeJS.Signals;
  private readonly workspaces: DiskWorkspace[] = [];
  private readonly control = new AbortController();

  constructor(readonly terminal: Terminal) {}

  readonly open = async (path: string, options?: OpenOptions): Promise<Target> => {
    // The readers are loaded only now, so that help and the server start without them.
    const [{ DiskWorkspace }, { openPath }] = await Promise.all([
      import('../node/disk-workspace'),
      import('../node/open-path'),
    ]);
    const workspace = new DiskWorkspace(undefined, (name) => ({
      progress: (done, total) => this.terminal.progress(`Unpacking ${safeLine(name)}`, done, total),
      end: (problem) => problem && this.terminal.fail(`${name}: ${describeProblem(problem)}`),
    }));
    this.workspaces.push(workspace);
    const { entry, filesOnDisk, skipped, pathOnDisk } = await openPath(workspace, path, options);
    for (const { path: lost, reason } of skipped) this.terminal.fail(`${lost}: it is left out: ${reason}.`);
    const typed = path.replace(/(?<=.)[\\/]+$/, '');
    const typedPath = (entryPath: string): string => {
      if (`${entryPath}/`.startsWith(`${entry.path}/`)) return typed + entryPath.slice(entry.path.length);
      return isAbsolute(path) ? pathOnDisk(entryPath) : relative('.', pathOnDisk(entryPath));
    };
    return { workspace, entry, filesOnDisk, typedPath };
  };

  readonly catchInterrupt = (): AbortSignal => {
    for (const name of INTERRUPTS) process.on(name, this.interrupt);
    return this.control.signal;
  };

  async close(): Promise<void> {
    await Promise.all(this.workspaces.map((workspace) => workspace.stop()));
    for (const name of INTERRUPTS) process.removeAllListeners(name);
    this.terminal.clearProgress();
  }

  private readonly interrupt = (name: NodeJS.Signals): void => {
    this.interruptedBy = name;
    this.control.abort();
  };
}
