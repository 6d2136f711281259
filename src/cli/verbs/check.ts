import { countText } from '../../core/assets/count-text';
import { compareNames } from '../../core/assets/names';
import { checkTree, describeFinding } from '../../core/workspace/check-tree';
import { examples, JSON_HELP, nonEmpty, PATH_HELP, type Verb } from '../verb';

const check: Verb = (program, { terminal, open }) =>
  program
    .command('check')
    .summary('read everything, and list what is wrong')
    .description(
      'Read every file in every way that the viewer can, and list damage, missing files and whatever exceeds the limits of the game. Errors give the exit status 1, and notes do not.',
    )
    .argument('<path>', PATH_HELP, nonEmpty)
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('check Mashed'))
    .action(async (path: string, { json }: { json?: boolean }) => {
      const { workspace, entry, typedPath } = await open(path);
      const result = await checkTree(await workspace.snapshotFor('decode', entry), ({ done, total }) =>
        terminal.progress('Checking', done, total),
      );
      // The workers finish in any order, and two checks of the same files should print the same.
      const findings = result.findings
        .map((finding) => ({ ...finding, path: typedPath(finding.path) }))
        .sort((a, b) => compareNames(a.path, b.path));
      const formats = Object.entries(result.formats)
        .map(([format, [files, withErrors]]) => ({ format, files, withErrors }))
        .sort((a, b) => compareNames(a.format, b.format));
      const errors = findings.filter(({ level }) => level === 'error').length;
      const notes = findings.length - errors;
      if (json) terminal.printJson({ files: result.total, errors, notes, formats, findings });
      else terminal.print(findings.map(describeFinding));
      const summary = `Checked ${countText(result.total, 'file')}: ${countText(errors, 'error')} and ${countText(notes, 'note')}.`;
      if (errors > 0) terminal.fail(summary);
      else terminal.say(summary);
    });

export default check;
