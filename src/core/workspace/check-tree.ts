import type { FileRef } from '../assets/address';
import { groupBy } from '../assets/group-by';
import { hex } from '../assets/problem';
import type { Finding } from '../inspect/check';
import { entriesUnder, fileRef, isFile } from '../library/entry';
import { inGroupedBatches } from './batches';
import type { Snapshot } from './snapshot';

const MB = 1 << 20;
/** Opening a file takes about as long as checking this many bytes. */
const COST_OF_A_FILE = 0x20000;

const weightOf = ({ size }: FileRef): number => size + COST_OF_A_FILE;

/** An archive stays with its members as far as it can, so that one worker reads it and its textures only once. */
const batchesOf = (files: FileRef[]): FileRef[][] =>
  inGroupedBatches(
    groupBy(files, ({ address }) => address.origin).values(),
    { split: 32 * MB, join: 4 * MB },
    weightOf,
  );

/** A finding, with the path of the file that it is about. */
export type PlacedFinding = Finding & { path: string };

export interface CheckResult {
  /** How many of the `total` files have been read. */
  done: number;
  total: number;
  /** By format: how many files were read, and how many of them have errors. */
  formats: Record<string, [files: number, faulty: number]>;
  findings: PlacedFinding[];
}

/** Reads every file of a part of the tree in every way that the viewer can. `onProgress` gets the result so far. */
export async function checkTree(snapshot: Snapshot, onProgress?: (result: CheckResult) => void): Promise<CheckResult> {
  const files = entriesUnder(snapshot.entry).filter(isFile).map(fileRef);
  let result: CheckResult = { done: 0, total: files.length, formats: {}, findings: [] };
  onProgress?.(result);
  await Promise.all(
    batchesOf(files).map(async (batch) => {
      const checked = await snapshot.run((api) => api.check(batch));
      const formats = { ...result.formats };
      for (const { format, findings } of checked) {
        const [count, faulty] = formats[format] ?? [0, 0];
        formats[format] = [count + 1, faulty + Number(findings.some(({ level }) => level === 'error'))];
      }
      const placed = checked.flatMap(({ findings }, index) =>
        findings.map((finding) => ({ ...finding, path: batch[index].path })),
      );
      const findings = placed.length > 0 ? result.findings.concat(placed) : result.findings;
      result = { ...result, done: result.done + batch.length, formats, findings };
      onProgress?.(result);
    }),
  );
  return result;
}

/** A finding as one line of a report. */
export const describeFinding = ({ level, kind, path, offset, message }: PlacedFinding): string =>
  `${level.toUpperCase()} [${kind}] ${path}${offset === undefined ? '' : ` @ ${hex(offset)}`}: ${message}`;

/** The text to send with a bug report. It has names, offsets and messages, but nothing of the files' contents. */
export function checkReport({ done, total, formats, findings }: CheckResult): string {
  const lines = [
    `Mashed Viewer ${APP_VERSION} library check: ${done === total ? 'finished' : 'not finished'}, ${done} of ${total} files read`,
    '',
    ...Object.entries(formats)
      .map(([format, [files, faulty]]) => `${format}: ${files} read, ${faulty} with errors`)
      .sort(),
    '',
    ...findings.map(describeFinding).sort(),
  ];
  return `${lines.join('\r\n')}\r\n`;
}
