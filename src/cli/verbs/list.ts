import { describeProblem } from '../../core/assets/problem';
import { entriesUnder } from '../../core/library/entry';
import { archiveProblems } from '../../core/workspace/archive-problems';
import { tableLines } from '../text';
import { examples, JSON_HELP, nonEmpty, PATH_HELP, type Verb } from '../verb';

const list: Verb = (program, { terminal, open }) =>
  program
    .command('list')
    .summary('list files and the entries of archives')
    .description('List everything beneath a path, inside archives too, with its kind and its size in bytes.')
    .argument('<path>', PATH_HELP, nonEmpty)
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('list Mashed/TOASTART/TRACKS/City.piz'))
    .action(async (path: string, { json }: { json?: boolean }) => {
      const { workspace, entry, typedPath } = await open(path, { isAlone: true });
      const snapshot = await workspace.snapshotFor('list', entry);
      const rows = entriesUnder(snapshot.entry)
        .slice(entry.children ? 1 : 0)
        .map(({ kind, size, path: entryPath }) => ({ kind, size, path: typedPath(entryPath) }));
      if (json) terminal.printJson(rows);
      else terminal.print(tableLines(rows));

      for (const [archive, problem] of await archiveProblems(snapshot))
        if (problem.code === 'not unpacked') terminal.say(`Note: ${typedPath(archive.path)}: ${problem.message}`);
        else terminal.fail(`${typedPath(archive.path)}: ${describeProblem(problem)}`);
    });

export default list;
