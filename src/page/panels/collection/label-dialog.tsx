import { type ReactNode, useState } from 'react';
import { type Starred, setLabel } from '../../state/collection';
import { LONGEST_LABEL } from '../../state/collection-items';
import { Dialog } from '../common/dialog';

export function LabelDialog({ item, onClose }: { item: Starred; onClose: () => void }): ReactNode {
  const [text, setText] = useState(item.kept.label);
  return (
    <Dialog title={`Label ${item.name}`} action="Keep" onAction={() => setLabel(item, text)} onClose={onClose}>
      <input
        type="text"
        aria-label="Label"
        maxLength={LONGEST_LABEL}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <p className="muted">Search finds the label, and the saved file is named after it.</p>
    </Dialog>
  );
}
