// What `extract` and `convert` share.

import { join } from 'node:path';
import type { Command } from 'commander';
import { countText } from '../core/assets/count-text';
import { describeProblem } from '../core/assets/problem';
import { type Entry, fileRef, filesUnder, isFile } from '../core/library/entry';
import { onlyGameIn } from '../core/library/only-game';
import type { ExportOptions } from '../core/workspace/export-tree';
import type { DiskWorkspace } from '../node/disk-workspace';
import { reasonOf } from '../node/errors';
import type { ExportResult } from '../node/export-to-disk';
import type { Terminal } from './terminal';
import { type Context, JSON_HELP, nonEmpty, PATH_HELP } from './verb';

export interface ExportFlags {
  output: string;
  force?: boolean;
  json?: boolean;
}

export const exportCommand = (program: Command, name: string): Command =>
  program
    .command(name)
    .argument('<path>', PATH_HELP, nonEmpty)
    .requiredOption('-o, --output <out>', 'a folder, or a ZIP if its name ends in .zip', nonEmpty)
    .option('-f, --force', 'replace files that are there already')
    .option('--json', JSON_HELP);

function tell(terminal: Terminal, { written, report, existing, skipped }: ExportResult, flags: ExportFlags): void {
  const { output } = flags;
  const problems = [...report].flatMap(([path, found]) =>
    found.map(({ isNote, ...problem }) => ({ path, level: isNote ? 'note' : 'error', ...problem })),
  );
  for (const problem of problems) {
    const line = `${problem.path}: ${describeProblem(problem)}`;
    if (problem.level === 'note') terminal.say(`Note: ${line}`);
    else terminal.fail(line);
  }
  for (const { path, reason } of skipped) terminal.fail(`${join(output, path)}: it was not written: ${reason}.`);
  if (existing.length > 0)
    terminal.fail(
      `Kept ${countText(existing.length, 'existing file')}, such as ${join(output, existing[0])}. Use --force to replace files.`,
    );
  if (flags.json) terminal.printJson({ output, written, problems, existing, skipped });
  else terminal.say(`Wrote ${countText(written.length, 'file')} to ${output}.`);
}

/** Other tools unpack an installer from its DATA1.CAB, so people name that, or copy only the cabinets off their disc. */
async function adviceOn(named: Entry, workspace: DiskWorkspace): Promise<string | undefined> {
  const isVolume = ({ name, children }: Entry): boolean => !children && /\.cab$/i.test(name);
  const lacksHeader = ({ parent }: Entry): boolean => !parent?.children?.some(({ name }) => /1\.hdr$/i.test(name));
  const entry = isVolume(named)
    ? named
    : filesUnder(named).find((file) => isVolume(file) && /\D1\.cab$/i.test(file.name) && lacksHeader(file));
  if (!entry || !isFile(entry)) return undefined;
  const { volumeAdvice } = await import('../core/formats/installshield/cabinet');
  // If the file cannot be read, the export says so.
  const start = await workspace.run('background', (api) => api.readRange(fileRef(entry), 0, 4)).catch(() => undefined);
  return start && volumeAdvice(entry.name, start, entry === named);
}

/** Exports `path`, and tells the user what came of it. */
export async function exportPath(
  { terminal, open, catchInterrupt }: Context,
  path: string,
  flags: ExportFlags,
  options: ExportOptions,
): Promise<ExportResult> {
  const isOriginals = options.mode !== 'converted';
  const { workspace, entry: named } = await open(path, { isAlone: isOriginals, except: flags.output });
  const entry = options.mode === 'installed' ? onlyGameIn([named], workspace.host.game) : named;
  const advice = await adviceOn(entry ?? named, workspace);
  if (advice) terminal.say(`Note: ${path}: ${advice}`);
  if (!entry)
    throw new Error(`${path}: --installed needs a disc, a ZIP, a DATA1.HDR or a folder that holds exactly one game.`);
  const { exportToDisk } = await import('../node/export-to-disk');
  const result = await exportToDisk(workspace, entry, options, {
    path: flags.output,
    overwrites: flags.force ?? false,
    signal: catchInterrupt(),
    onProgress: (done, total) => terminal.progress(isOriginals ? 'Extracting' : 'Converting', done, total),
  }).catch((error: unknown) => {
    throw new Error(`Could not write ${flags.output}: ${reasonOf(error)}.`);
  });
  tell(terminal, result, flags);
  return result;
}
