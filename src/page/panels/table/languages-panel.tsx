import { type ReactNode, useMemo, useState } from 'react';
import { assetOf } from '../../../core/assets/asset';
import { stemOf } from '../../../core/assets/names';
import type { Problem } from '../../../core/assets/problem';
import { type Cell, type Table, textColumn } from '../../../core/assets/tables';
import { type Entry, type FileEntry, fileRef } from '../../../core/library/entry';
import { languagesUnder } from '../../../games/mashed/install/installation';
import { navigate, selectItem, useRoute } from '../../state/route';
import { savedName } from '../../state/saving';
import { useLibraryJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Check, FilterBox } from '../common/controls';
import { countText } from '../common/format';
import { Grid } from '../common/grid';
import { useGridRows } from '../common/grid-rows';
import { Failure, Loading, Warnings } from '../common/states';
import { gridColumnsOf } from './table-columns';
import { copyRows, TableActions } from './table-panel';

const NO_STRINGS: Problem = { kind: 'damaged', message: 'it is not a table of strings.' };

interface Comparison {
  files: FileEntry[];
  table: Table;
  /** The problems of each file, in the order of `files`. */
  problems: Problem[][];
}

async function sideBySide(files: FileEntry[], signal: AbortSignal): Promise<Comparison> {
  const opened = await workspace.run(
    'selection',
    (api) => Promise.all(files.map((file) => api.open(fileRef(file), 'near'))),
    signal,
  );
  const languages = opened.map(({ contents }) => assetOf(contents, 'tables')?.tables[0].rows ?? []);
  const rows = Array.from({ length: Math.max(...languages.map(({ length }) => length)) }, (_, id): Cell[] => [
    id,
    ...languages.map((strings) => strings[id]?.[1] ?? null),
  ]);
  const columns = [{ name: 'Id' }, ...files.map(({ name }) => textColumn(stemOf(name)))];
  const problems = opened.map(({ contents }) =>
    assetOf(contents, 'tables') ? contents.warnings : [contents.failure ?? NO_STRINGS],
  );
  return { files, table: { name: 'Languages', columns, rows }, problems };
}

function Languages({ entry, files, table, problems }: Comparison & { entry: Entry }): ReactNode {
  const [showsOnlyGaps, setShowsOnlyGaps] = useState(false);
  const rows = useMemo(() => table.rows.filter((row) => !showsOnlyGaps || row.includes(null)), [table, showsOnlyGaps]);
  const grid = useGridRows(
    rows,
    useMemo(() => gridColumnsOf(table), [table]),
  );
  const current = table.rows[Number(useRoute((route) => route.item))];
  return (
    <div className="column table-panel">
      <TableActions
        table={{ ...table, rows: grid.rows }}
        nameAs={(extension) => savedName(entry, extension, 'languages')}
      />
      {files.map(({ name }, index) => (
        <Warnings key={name} name={name} problems={problems[index]} />
      ))}
      <div className="toolbar">
        <FilterBox label="Search all languages" value={grid.filter} onChange={grid.setFilter} />
        <Check isOn={showsOnlyGaps} onChange={setShowsOnlyGaps}>
          Only with a missing string
        </Check>
        <span className="muted">{countText(grid.rows.length, 'id')}. Double-click a string to open its file.</span>
      </div>
      <Grid
        label="Languages"
        grid={grid}
        hasColumnFilters
        current={current}
        commands={{ c: () => copyRows({ ...table, rows: current ? [current] : grid.rows }) }}
        onSelect={([id]) => selectItem(String(id))}
        onActivate={([id], column = 1) => navigate({ path: files[Math.max(0, column - 1)].path, item: String(id) })}
      />
    </div>
  );
}

export function LanguagesPanel({ entry }: { entry: Entry }): ReactNode {
  const { latest, error } = useLibraryJob((signal) => sideBySide(languagesUnder(entry), signal), [entry]);
  if (error) return <Failure name={entry.name} text={error} />;
  return latest ? <Languages entry={entry} {...latest} /> : <Loading />;
}
