import type { ReactNode } from 'react';
import { checkReport, type PlacedFinding } from '../../../core/workspace/check-tree';
import { checkLibrary, useCheck } from '../../state/check';
import { attempt } from '../../state/notices';
import { download } from '../../state/saving';
import { Actions, SaveButton } from '../common/actions';
import { Facts, FilterBox, Section } from '../common/controls';
import { countText, numberText } from '../common/format';
import { type GridColumn, useGridRows } from '../common/grid-rows';
import { FindingList } from './finding-list';

/** What the filter looks in. */
const COLUMNS: GridColumn<PlacedFinding>[] = [
  { name: 'Level', width: 0, text: ({ level }) => level },
  { name: 'Kind', width: 0, text: ({ kind }) => kind },
  { name: 'File', width: 0, text: ({ path }) => path },
  { name: 'Message', width: 0, text: ({ message }) => message },
];

export function CheckPanel(): ReactNode {
  const state = useCheck();
  const { status, done, total, formats, findings, cancel } = state;
  const grid = useGridRows(findings, COLUMNS);
  const errors = findings.filter(({ level }) => level === 'error').length;
  const counts = Object.entries(formats)
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([format, [files, faulty]]) => [
      format,
      faulty > 0 ? `${numberText(files)} (${faulty} with errors)` : numberText(files),
    ]);
  return (
    <div className="panel stacks">
      {done > 0 && (
        <Actions>
          <SaveButton
            what="report"
            title="The report has names, offsets and messages, but none of the game’s content"
            onClick={() => download('Mashed check.txt', new Blob([checkReport(state)]))}
          />
        </Actions>
      )}
      <div className="column">
        <div className="toolbar">
          {status === 'running' ? (
            <button type="button" onClick={cancel}>
              Cancel
            </button>
          ) : (
            <button type="button" className="primary" onClick={() => attempt('check the library', checkLibrary)}>
              Start the check
            </button>
          )}
          <output className="grow" data-testid="check-status" data-status={status}>
            {status === 'outdated' && 'The open files have changed since the last check. Start it again.'}
            {status !== 'not run' &&
              status !== 'outdated' &&
              `${status === 'cancelled' ? 'Cancelled. ' : ''}${numberText(done)} of ${countText(total, 'file')} read: ${countText(errors, 'error')}, ${countText(findings.length - errors, 'note')}`}
          </output>
          <FilterBox label="Filter findings" value={grid.filter} onChange={grid.setFilter} />
        </div>
        {status === 'running' && <progress aria-label="Checking" value={done} max={total || 1} />}
        <p className="note">
          This reads everything that is open. The viewer was made without a copy of the game, so an error in an
          untouched install is probably the viewer’s: please report it. Notes are unknown chunks, which the game passes
          over, quirks that the shipped game is known to have, and files of a kind that the viewer does not open.
        </p>
        {status === 'finished' && findings.length === 0 && <p className="empty">The check found nothing wrong.</p>}
        {findings.length > 0 && <FindingList findings={grid.rows} />}
      </div>
      {done > 0 && (
        <aside className="inspector" aria-label="Files read" tabIndex={0}>
          <Section title="Files read">
            <Facts facts={Object.fromEntries(counts)} />
          </Section>
        </aside>
      )}
    </div>
  );
}
