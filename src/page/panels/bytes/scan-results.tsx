import { proxy } from 'comlink';
import { type ReactNode, useState } from 'react';
import { hex } from '../../../core/assets/problem';
import type { Survey } from '../../../core/inspect/scan';
import { attachListing } from '../../../core/library/build-tree';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { hrefOf } from '../../state/route';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { FilterBox, Section } from '../common/controls';
import { countText } from '../common/format';
import { Grid } from '../common/grid';
import { type GridColumn, useGridRows } from '../common/grid-rows';
import type { ByteSelection } from './hex-view';

type Found = Survey['strings'][number];

const HITS_LISTED = 5;
const NO_STRINGS: Found[] = [];
const COLUMNS: GridColumn<Found>[] = [
  { name: 'Offset', width: 100, isNumber: true, text: ({ offset }) => hex(offset), value: ({ offset }) => offset },
  { name: 'String', width: 160, grows: true, text: ({ text }) => text },
];

/** Scans a file of unknown format. The files that are found inside it become its entries in the tree. */
export function ScanResults({
  entry,
  onSelect,
}: {
  entry: FileEntry;
  onSelect: (selection: ByteSelection) => void;
}): ReactNode {
  const [done, setDone] = useState(0);
  const [current, setCurrent] = useState<Found>();
  const { value: survey, error } = useJob(
    async (signal) => {
      const found = await workspace.run(
        'alone',
        (api) =>
          api.survey(
            fileRef(entry),
            proxy((bytes: number) => setDone(bytes)),
          ),
        signal,
      );
      if (found.hits.length > 0 && !entry.children) {
        attachListing(entry, {
          archive: { kind: 'archive', members: found.hits, isScanned: true },
          kinds: found.kinds,
        });
        workspace.announce('tree');
      }
      return found;
    },
    [entry],
  );
  const grid = useGridRows(survey?.strings ?? NO_STRINGS, COLUMNS);
  if (!survey) return <p className="empty">{error ?? `Scanning… ${Math.floor((done / entry.size) * 100) || 0}%`}</p>;
  const { hits, entropy } = survey;
  const goTo = (offset: number, length = 1): void => onSelect({ anchor: offset + length - 1, cursor: offset });
  return (
    <>
      <Section title="Entropy, 0 to 8 bits a byte">
        <svg
          className="entropy"
          role="img"
          aria-label="Entropy along the file"
          viewBox={`0 0 ${entropy.length} 8`}
          preserveAspectRatio="none"
          onClick={({ clientX, currentTarget }) =>
            goTo(
              Math.floor(
                ((clientX - currentTarget.getBoundingClientRect().left) / currentTarget.clientWidth) * (entry.size - 1),
              ),
            )
          }
        >
          <path d={`M0 8${entropy.map((bits) => `V${(8 - bits).toFixed(2)}h1`).join('')}V8`} />
        </svg>
      </Section>
      <Section title="Found inside">
        <div className="links">
          {hits.slice(0, HITS_LISTED).map(({ name }) => (
            <a key={name} href={hrefOf({ path: `${entry.path}/${name}` })}>
              {name}
            </a>
          ))}
          {hits.length > 0 ? (
            <a href={hrefOf({ path: entry.path, view: 'contents' })}>All {countText(hits.length, 'hit')}</a>
          ) : (
            <span className="muted">The scan found no RenderWare chunk, PNG, zlib stream or TIM.</span>
          )}
        </div>
      </Section>
      <div className="toolbar">
        <FilterBox
          label={`Filter ${countText(survey.strings.length, 'string')}`}
          value={grid.filter}
          onChange={grid.setFilter}
        />
      </div>
      <Grid
        label="Strings"
        grid={grid}
        current={current}
        isClickable
        onSelect={(found) => [setCurrent(found), goTo(found.offset, found.text.length)]}
      />
    </>
  );
}
