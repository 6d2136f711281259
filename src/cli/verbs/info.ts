import { groupBy } from '../../core/assets/group-by';
import { describeProblem, hex } from '../../core/assets/problem';
import type { Span } from '../../core/formats/binary/reader';
import type { FileSummary } from '../../core/inspect/summary';
import { type Entry, fileRef, filesUnder, isFile } from '../../core/library/entry';
import { detectEdition } from '../../games/mashed/install/installation';
import { headingOf, tableLines } from '../text';
import { examples, JSON_HELP, nonEmpty, PATH_HELP, type Verb } from '../verb';

interface Info extends FileSummary {
  path: string;
  size: number;
  game?: string;
  fields?: Span[];
}

function summariseFolder(folder: Entry): FileSummary {
  const files = Array.from(
    groupBy(filesUnder(folder), ({ kind }) => kind),
    ([kind, ofKind]) => ({ kind, count: ofKind.length, size: ofKind.reduce((sum, { size }) => sum + size, 0) }),
  );
  files.sort((a, b) => b.size - a.size);
  return { format: { id: 'folder', label: 'Folder' }, facts: {}, contents: { files }, problems: [] };
}

/** A line for each field, with its offset and size. What is inside a chunk is indented. */
function fieldLines(spans: Span[], indent = ''): string[] {
  return spans.flatMap(({ name, offset, size, value, children = [] }) => [
    `${hex(offset, 8)}  ${String(size).padStart(9)}  ${indent}${name}${value === undefined ? '' : ` = ${value}`}`,
    ...fieldLines(children, `${indent}  `),
  ]);
}

function infoLines({ path, format, size, game, facts, contents, fields }: Info): string[] {
  const summary = { Path: path, Format: format?.label ?? 'Unknown', Size: `${size} bytes`, Game: game, ...facts };
  const section = (heading: string, lines: string[]): string[] => ['', heading, ...lines.map((line) => `  ${line}`)];
  return [
    ...Object.entries(summary).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}`)),
    ...Object.entries(contents).flatMap(([name, rows]) => section(headingOf(name), tableLines(rows))),
    ...(fields?.length ? section('Fields', ['Offset           Size  Name', ...fieldLines(fields)]) : []),
  ];
}

const info: Verb = (program, { terminal, open }) =>
  program
    .command('info')
    .summary('tell what a file holds')
    .description("Tell a file's format and what it holds, such as its pictures, clips or models, or sum up a folder.")
    .argument('<path>', PATH_HELP, nonEmpty)
    .option('--fields', 'add its chunks and fields, with their offsets and values')
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('info Mashed/TOASTART/TRACKS/City.piz/BUILD01.DFF --fields'))
    .action(async (path: string, { fields, json }: { fields?: boolean; json?: boolean }) => {
      const { workspace, entry, typedPath } = await open(path);
      const file = isFile(entry) ? fileRef(entry) : undefined;
      if (fields && !file) throw new Error(`${path} is a folder, and only a file has fields.`);
      const [summary] = file
        ? await workspace.run('action', (api) => api.summariseFiles([file]))
        : [summariseFolder(entry)];
      for (const row of summary.contents.textures ?? []) row.file &&= typedPath(String(row.file));
      const found: Info = {
        path: typedPath(entry.path),
        size: entry.size,
        game: detectEdition(entry)?.edition,
        ...summary,
        fields: file && fields ? await workspace.run('action', (api) => api.structure(file)) : undefined,
      };
      if (json) terminal.printJson(found);
      else terminal.print(infoLines(found));
      for (const problem of found.problems) terminal.fail(`${found.path}: ${describeProblem(problem)}`);
    });

export default info;
