import { type ReactNode, useState } from 'react';
import { hex } from '../../assets/problem';
import type { FileEntry } from '../../library/entry';
import { countText } from '../common/format';
import { type ByteSelection, HexView } from './hex-view';
import './bytes.css';

export function BytesPanel({ entry, fault = 0 }: { entry: FileEntry; fault?: number }): ReactNode {
  const [selection, setSelection] = useState<ByteSelection>({ anchor: fault, cursor: fault });
  return (
    <div className="column">
      <HexView entry={entry} selection={selection} onSelect={setSelection} />
      <div className="status-bar">
        <span>
          Offset {hex(selection.cursor)} ({selection.cursor})
        </span>
        <span>{countText(Math.abs(selection.cursor - selection.anchor) + 1, 'byte')} selected</span>
      </div>
    </div>
  );
}
