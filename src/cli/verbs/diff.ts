import { basename } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { countText } from '../../core/assets/count-text';
import { stemOf } from '../../core/assets/names';
import type { PartDifference } from '../../core/inspect/differences';
import { allDifferences, type Comparison, compareTrees, type Difference } from '../../core/workspace/compare-trees';
import type { Workspace } from '../../core/workspace/workspace';
import type { DiskWorkspace } from '../../node/disk-workspace';
import { reasonOf } from '../../node/errors';
import type { ExportFlags } from '../exporting';
import { type Context, examples, JSON_HELP, nonEmpty, PATH_HELP, type Verb } from '../verb';

const STATUS_WIDTH = 'unreadable'.length;

function zipPath(path: string): string {
  if (!/\.zip$/i.test(path)) throw new InvalidArgumentError('A mod is written as a ZIP, so its name must end in .zip.');
  return path;
}

function partLine({ kind, name, status, from, before, after }: PartDifference): string {
  const isText = kind === 'string' || kind === 'line';
  const texts = [before, after].flatMap((version) =>
    version ? [isText ? JSON.stringify(version.text) : version.text] : [],
  );
  const detail = from === undefined ? `: ${[...new Set(texts)].join(' -> ')}` : `, was ${from}`;
  return `${status.padEnd(STATUS_WIDTH)}    ${kind}${name && ` ${name}`}${detail}`;
}

function linesOf({ path, status, from, note, parts }: Difference, topName: string): string[] {
  const detail = `${from === undefined ? '' : `, was ${from}`}${note ? `: ${note}` : ''}`;
  return [`${status.padEnd(STATUS_WIDTH)}  ${path || topName}${detail}`, ...parts.map(partLine)];
}

const jsonOf = ({ path, status, from, note, before, after, parts }: Difference) => ({
  path,
  status,
  from,
  note,
  oldSize: before?.size,
  newSize: after?.size,
  parts: parts.map(({ before: old, after: now, ...part }) => ({ ...part, old: old?.text, new: now?.text })),
});

/** Writes the mod, unless it would be empty, and gives what the JSON says of it. */
async function saveMod(
  { terminal, catchInterrupt }: Context,
  workspace: DiskWorkspace,
  comparison: Comparison,
  { output, force = false }: ExportFlags,
) {
  const [{ planMod }, { writeZip }] = await Promise.all([
    import('../../core/workspace/compare-trees-mod'),
    import('../../node/export-to-disk'),
  ]);
  const plan = await planMod(workspace as Workspace, comparison);
  const { changes, leftOut, note } = plan;
  for (const line of leftOut) terminal.say(`Not in the mod: ${line}`);
  if (changes === 0) {
    terminal.say(`${output} was not written, because the mod would be empty.`);
    return { changes, leftOut };
  }
  const { report } = await writeZip(
    workspace,
    [comparison.before, comparison.after],
    { path: output, overwrites: force, signal: catchInterrupt() },
    async (session) => session.add(await plan.write({ name: stemOf(basename(output)) })),
  ).catch((error: unknown) => {
    throw new Error(`Could not write ${output}: ${reasonOf(error)}.`);
  });
  for (const [path, [{ message }]] of report) terminal.fail(`${path}: ${message}`);
  if (note) terminal.say(note);
  terminal.say(`Wrote ${countText(changes, 'change')} to ${output}.`);
  return { output, changes, leftOut, note };
}

const diff: Verb = (program, context) =>
  program
    .command('diff')
    .summary('list how two games, folders, archives or files differ')
    .description(
      'List the files and entries that B adds, removes, renames or changes, and the textures, strings, rows and clips that differ in them. The letter case of paths is ignored. The exit status is 0 if A and B are the same, and 1 if not.',
    )
    .argument('<a>', `the old side: ${PATH_HELP}`, nonEmpty)
    .argument('<b>', 'the new side', nonEmpty)
    .option('-o, --output <mod.zip>', 'also write the mod that turns A into B', zipPath)
    .option('-f, --force', 'replace the ZIP if it is there already')
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('diff Mashed Modded', 'diff Mashed Modded -o "Night City.zip"'))
    .action(async (a: string, b: string, { output, force, json }: Partial<ExportFlags>) => {
      const { terminal, open } = context;
      // Only a mod needs to know where the sides lie in their games.
      const options = { isAlone: output === undefined, except: output };
      const [{ workspace, entry }, other] = [await open(a, options), await open(b, options)];
      workspace.expectWork('copy', entry);
      const comparison = await compareTrees(workspace as Workspace, [entry, other.entry], {
        onProgress: (done, total) => terminal.progress('Comparing', done, total),
      });
      const { files, differences, after } = comparison;
      const all = allDifferences(differences);
      if (!json) terminal.print(all.flatMap((difference) => linesOf(difference, after.name)));
      const summary = `Compared ${countText(files, 'file')}`;
      if (all.length > 0) terminal.fail(`${summary}: ${countText(differences.length, 'differs', 'differ')}.`);
      else if (terminal.hasFailed) terminal.say(`${summary}: none of those differs, but others could not be read.`);
      else terminal.say(`${summary}: they are the same.`);
      const mod = output === undefined ? undefined : await saveMod(context, workspace, comparison, { output, force });
      if (json) terminal.printJson({ same: !terminal.hasFailed, files, differences: all.map(jsonOf), mod });
    });

export default diff;
