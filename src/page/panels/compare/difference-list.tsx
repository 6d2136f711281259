import { type ReactNode, useMemo, useState } from 'react';
import type { Comparison } from '../../../core/workspace/compare-trees';
import { hrefOf, navigate } from '../../state/route';
import { FilterBox } from '../common/controls';
import { countText, numberText } from '../common/format';
import { Grid } from '../common/grid';
import { type GridColumn, useGridRows } from '../common/grid-rows';
import { KindIcon } from '../common/kind-icon';
import { PictureThumbnail } from '../common/thumbnail';
import { type Row, rowsOf, type Version } from './rows';

const PICTURE_SIZE = 176;
const INDENT = 20;

/** All that differs in something renamed is its name, so the list shows that. */
function cellText(row: Row, side: 'before' | 'after'): string {
  if (row.from !== undefined && side === 'before') return `was ${row.from}`;
  return row[side]?.text.replaceAll('\n', ' ') ?? '';
}

const versionColumn = (name: string, side: 'before' | 'after'): GridColumn<Row> => ({
  name,
  width: 130,
  grows: true,
  text: (row) => cellText(row, side),
  render: (row) =>
    row[side] && (
      <a href={hrefOf(row[side].route)} tabIndex={-1}>
        {cellText(row, side)}
      </a>
    ),
});

/** A filtered or sorted list no longer has each row beneath the one that holds it, so it shows whole names. */
const columnsOf = (isNested: boolean): GridColumn<Row>[] => [
  {
    name: 'Name',
    width: 300,
    grows: true,
    text: ({ fullName }) => fullName,
    render: ({ depth, label, fullName, file }) => (
      <span className="difference-name" style={{ paddingLeft: isNested ? depth * INDENT : 0 }}>
        {file && <KindIcon kind={file.kind} />} {isNested ? label : fullName}
      </span>
    ),
  },
  { name: 'Difference', width: 100, text: ({ status }) => status, render: ({ status }) => <Status status={status} /> },
  versionColumn('Old', 'before'),
  versionColumn('New', 'after'),
];
const [NESTED, FLAT] = [columnsOf(true), columnsOf(false)];

const Status = ({ status }: Pick<Row, 'status'>): ReactNode => (
  <span className="difference-status" data-status={status}>
    {status}
  </span>
);

function Side({ title, version }: { title: string; version?: Version }): ReactNode {
  return (
    <section className="difference-side" aria-label={title}>
      {version?.levels && <PictureThumbnail key={hrefOf(version.route)} picture={version.levels} size={PICTURE_SIZE} />}
      <div className="stack">
        <h3>{title}</h3>
        {version ? <p>{version.text}</p> : <p className="muted">This side does not have it.</p>}
        {version && <a href={hrefOf(version.route)}>Open the {title.toLowerCase()} one</a>}
      </div>
    </section>
  );
}

/** The row that was selected in each comparison, for when the user comes back from one of its links. */
const selections = new WeakMap<Comparison, number>();

export function DifferenceList({ comparison }: { comparison: Comparison }): ReactNode {
  const rows = useMemo(() => rowsOf(comparison), [comparison]);
  const grid = useGridRows(rows, NESTED);
  const [current, setCurrent] = useState(
    () =>
      rows[
        selections.get(comparison) ??
          Math.max(
            0,
            rows.findIndex(({ file }) => !file),
          )
      ],
  );
  function select(row: Row): void {
    selections.set(comparison, rows.indexOf(row));
    setCurrent(row);
  }
  const { files, differences } = comparison;
  const note = current.from === undefined ? current.note : `was ${current.from}`;
  return (
    <>
      <div className="toolbar">
        <output className="grow">
          {numberText(differences.length)} of {countText(files, 'file')}{' '}
          {differences.length === 1 ? 'differs' : 'differ'}
        </output>
        <FilterBox label="Filter differences" value={grid.filter} onChange={grid.setFilter} />
      </div>
      <Grid
        label="Differences"
        grid={grid.rows === rows ? grid : { ...grid, columns: FLAT }}
        current={current}
        onSelect={select}
        onActivate={({ before, after }) => navigate((after ?? before)?.route ?? { path: '' })}
      />
      <aside className="difference-detail" aria-label="Selected difference" tabIndex={0}>
        <p>
          <strong>{current.fullName}</strong> {note && <span className="muted">– {note}</span>}
        </p>
        <Side title="Old" version={current.before} />
        <Side title="New" version={current.after} />
      </aside>
    </>
  );
}
