import { compareNames } from '../assets/names';
import { describeProblem, type Problem } from '../assets/problem';
import { type ExportItem, type ExportProblem, REPORT_NAME } from '../exporters/export-plan';
import type { OnProgress } from './listing';

/** Where an export's files go, such as a ZIP or a folder. */
export interface ExportOutput {
  /** Gives, for each item, why it was left out or cannot be trusted. A failure to write throws. */
  add(items: ExportItem[]): Promise<(Problem | undefined)[]>;
  /** Set where the caller passes the problems on itself, so that no file needs to list them. */
  omitsReport?: boolean;
  /** Set by an output that keeps no item's bytes. It puts each parcel here once it has written what that held. */
  emptyParcels?: ArrayBuffer[];
}

/** What an export gives the code that fills it: a way to add files, to report problems and to show progress. */
export interface ExportSession extends Pick<ExportOutput, 'emptyParcels'> {
  signal: AbortSignal;
  add(items: ExportItem[]): Promise<void>;
  report(path: string, problem: ExportProblem): void;
  progress: OnProgress;
}

/** What went wrong, by path in the export. */
export type ExportReport = Map<string, ExportProblem[]>;

export const textItem = (path: string, text: string): ExportItem => ({ path, bytes: new TextEncoder().encode(text) });

function reportText(report: ExportReport): string {
  const lines = [...report]
    .sort(([a], [b]) => compareNames(a, b))
    .flatMap(([path, problems]) => [path, ...problems.map((problem) => `  ${describeProblem(problem)}`)]);
  return `${lines.join('\r\n')}\r\n`;
}

/** Lets `fill` add files to `output`, and then adds the report, if anything went wrong. It rejects as soon as `signal` aborts. */
export async function runExport(
  output: ExportOutput,
  fill: (session: ExportSession) => Promise<void>,
  signal: AbortSignal,
  progress: OnProgress = () => undefined,
): Promise<ExportReport> {
  const found: ExportReport = new Map();
  function report(path: string, problem: ExportProblem): void {
    const known = found.get(path) ?? [];
    if (known.every((other) => describeProblem(other) !== describeProblem(problem)))
      found.set(path, [...known, problem]);
  }
  async function add(items: ExportItem[]): Promise<void> {
    signal.throwIfAborted();
    for (const [index, problem] of (await output.add(items)).entries()) if (problem) report(items[index].path, problem);
  }

  signal.throwIfAborted();
  await new Promise<void>((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason);
    signal.addEventListener('abort', onAbort);
    void fill({ signal, add, report, progress, emptyParcels: output.emptyParcels })
      .then(resolve, reject)
      .then(() => signal.removeEventListener('abort', onAbort));
  });
  if (found.size > 0 && !output.omitsReport) await add([textItem(REPORT_NAME, reportText(found))]);
  return found;
}
