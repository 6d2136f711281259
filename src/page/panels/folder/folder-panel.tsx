import { type ReactNode, useMemo, useState } from 'react';
import { type Archive } from '../../../core/assets/archive';
import { hex } from '../../../core/assets/problem';
import { type Entry, entriesUnder, filesUnder } from '../../../core/library/entry';
import { PIZ_ENTRY_LIMITS } from '../../../games/mashed/assets/edition';
import { thingOf } from '../../state/collection-items';
import { navigate } from '../../state/route';
import { FilterBox } from '../common/controls';
import { countText, numberText, sizeText } from '../common/format';
import { Grid } from '../common/grid';
import { type GridColumn, useGridRows } from '../common/grid-rows';
import { KINDS, KindIcon } from '../common/kind-icon';
import { usePicks } from '../common/use-picks';

function memberColumn(name: string, field: 'offset' | 'hash'): GridColumn<Entry> {
  const value = ({ member }: Entry): number | undefined => member?.[field];
  const text = (entry: Entry): string => (value(entry) === undefined ? '' : hex(value(entry) ?? 0, 8));
  return {
    name,
    width: 120,
    isNumber: true,
    value,
    text,
    render: (entry) => <span className="mono">{text(entry)}</span>,
  };
}

function columnsFor({ path, archive }: Entry): GridColumn<Entry>[] {
  const nameOf = (entry: Entry): string => entry.path.slice(path ? path.length + 1 : 0);
  return [
    {
      name: 'Name',
      width: 220,
      grows: true,
      text: nameOf,
      render: (entry) => (
        <>
          <KindIcon kind={entry.kind} />
          {'  '}
          {nameOf(entry)}
        </>
      ),
    },
    { name: 'Kind', width: 100, text: ({ kind }) => KINDS[kind].label },
    {
      name: 'Size',
      width: 110,
      isNumber: true,
      value: ({ size }) => size,
      text: ({ size }) => (archive ? numberText(size) : sizeText(size)),
    },
    ...(archive ? [memberColumn('Offset', 'offset')] : []),
    ...(archive?.repacking ? [memberColumn('Hash', 'hash')] : []),
  ];
}

function PizLimits({ members }: Archive): ReactNode {
  return Object.entries(PIZ_ENTRY_LIMITS).map(([game, most]) => (
    <span key={game} className="badge" data-tone={members.length > most ? 'warning' : undefined}>
      {members.length > most ? 'Too many for' : 'Fits'} {game} ({most})
    </span>
  ));
}

const open = ({ path }: Entry): void => navigate({ path });

/** A PIZ's entries are listed as its own table lists them: without folders, and in stored order. */
function rowsOf(entry: Entry): Entry[] {
  if (!entry.archive?.repacking) return entry.children ?? [];
  const byMember = new Map(entriesUnder(entry).map((inner) => [inner.member, inner]));
  return entry.archive.members.flatMap((member) => byMember.get(member) ?? []);
}

export function FolderPanel({ entry }: { entry: Entry }): ReactNode {
  const { archive, children } = entry;

  const [rows, isUnknown] = useMemo(
    () => [rowsOf(entry), filesUnder(entry).every(({ kind }) => kind === 'unknown' || kind === 'text')] as const,
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- the tree changes in place
    [entry, children],
  );
  const grid = useGridRows(
    rows,
    useMemo(() => columnsFor(entry), [entry]),
  );
  const [current, setCurrent] = useState<Entry>();
  const picks = usePicks(grid.rows, (row) => thingOf(row), { current });
  return (
    <div className="column">
      <div className="toolbar">
        <FilterBox label="Filter contents" value={grid.filter} onChange={grid.setFilter} />
        <span className="muted grow">
          {archive ? countText(rows.length, 'entry', 'entries') : countText(rows.length, 'item')}
        </span>
        {archive?.repacking && (
          <>
            {Object.entries(archive.facts ?? {}).map(([name, value]) => (
              <span key={name} className="badge">
                {name} {value}
              </span>
            ))}
            <PizLimits {...archive} />
          </>
        )}
      </div>
      {isUnknown && entry.parent && !entry.parent.parent && !archive && (
        <p className="note" role="status">
          Nothing in {entry.name} is named like a file of the game. An installed Mashed has a TOASTART folder with .piz
          archives in it. Any file here still opens, by its content, or as text or bytes.
        </p>
      )}
      <Grid
        label="Contents"
        grid={grid}
        current={current}
        isClickable
        onActivate={open}
        picks={picks}
        onSelect={(row, event) => (picks.pick(row, event) || event.type !== 'click' ? setCurrent(row) : open(row))}
      />
      {picks.bar}
    </div>
  );
}
