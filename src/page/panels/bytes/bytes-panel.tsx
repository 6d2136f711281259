import type { ReactNode } from 'react';
import { hex } from '../../../core/assets/problem';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { useRoute } from '../../state/route';
import { useLibraryJob } from '../../state/use-job';
import { useKept } from '../../state/visit';
import { workspace } from '../../state/workspace';
import { countText } from '../common/format';
import { BytesToolbar } from './bytes-toolbar';
import { CursorValues } from './cursor-values';
import { type ByteSelection, HexView } from './hex-view';
import { ScanResults } from './scan-results';
import { StructureTree, spansAt } from './structure-tree';
import './bytes.css';

/** `?item=` is an offset. Without one, a damaged file opens at its fault. */
export function BytesPanel({ entry, fault = 0 }: { entry: FileEntry; fault?: number }): ReactNode {
  const start = Math.max(0, Math.min(entry.size - 1, Number(useRoute((route) => route.item) ?? fault) || 0));
  const [chosen, setChosen] = useKept<{ start: number; selection: ByteSelection } | undefined>('bytes', undefined);
  const selection = chosen?.start === start ? chosen.selection : { anchor: start, cursor: start };
  const onSelect = (next: ByteSelection): void => setChosen({ start, selection: next });

  const { value: spans } = useLibraryJob(
    (signal) => workspace.run('background', (api) => api.structure(fileRef(entry)), signal),
    [entry],
  );
  const trail = spansAt(spans ?? [], selection);
  if (entry.size === 0) return <p className="empty">This file is empty.</p>;
  return (
    <div className="column">
      <BytesToolbar entry={entry} selection={selection} onSelect={onSelect} />
      <div className="panel stacks">
        <div className="column hex-column">
          <HexView key={entry.revision} entry={entry} selection={selection} field={trail.at(-1)} onSelect={onSelect} />
          <CursorValues entry={entry} offset={selection.cursor} />
        </div>
        <aside className="column structure" aria-label="What is in it">
          {spans &&
            (spans.length > 0 ? (
              <StructureTree spans={spans} trail={trail} onSelect={onSelect} />
            ) : (
              <ScanResults entry={entry} onSelect={onSelect} />
            ))}
        </aside>
      </div>
      <div className="status-bar">
        <span>
          Offset {hex(selection.cursor)} ({selection.cursor})
        </span>
        <span>{countText(Math.abs(selection.cursor - selection.anchor) + 1, 'byte')} selected</span>
        <span>{trail.map(({ name }) => name).join(' › ')}</span>
      </div>
    </div>
  );
}
