import { Keyboard } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Facts, Section, Tool } from '../panels/common/controls';
import { Dialog } from '../panels/common/dialog';
import { useShortcuts } from '../panels/common/use-shortcuts';

const SHEET: Record<string, Record<string, string>> = {
  Anywhere: {
    'Search everything': 'Ctrl K',
    'Filter the tree': '/',
    'Undo, redo': 'Ctrl Z, Ctrl Y',
    'Back, forward': 'Alt ←, Alt →',
    'Play or pause': 'Space',
    'This sheet': '?',
  },
  'Tree and lists': {
    Move: '↑ ↓, Home, End',
    'Close, open': '← →',
    'Into the panel, or edit': 'Enter',
    'Jump to a name': 'Type it',
    'Select several, all': 'Shift or Ctrl click, Ctrl A',
    'A row’s menu': 'Shift F10',
    'Close a root': 'Delete',
    'Copy a table’s row': 'Ctrl C',
  },
  'Pictures and maps': {
    'Fit, actual size': '0, 1',
    Zoom: '+ −',
    Pan: '← ↑ → ↓',
    'Use the tool at the centre': 'Enter, arrows, Enter',
  },
  '3D': {
    Move: 'W A S D, Q E, Shift',
    Turn: '← ↑ → ↓',
    'Orbit or fly': 'C',
    'Photo mode': 'P',
    'Frame the selection': 'F',
    'Front, side, top': '1, 3, 7',
    'Pick at the centre': 'Enter',
  },
  'A selected prop': {
    'Move, turn, scale': 'G, R, T',
    'Snap, give up a drag': 'Shift, Esc',
    'Drop onto the ground': 'B',
    'Duplicate, delete': 'N, Delete',
    'Previous, next in its list': '[ ]',
  },
  'Sound and movies': {
    'Seek, on the waveform': '← →',
    'Same line, other language': '1 to 9',
    'Same line, other voice': 'R B M G P S',
    'Select every line': 'Ctrl A',
    'Step by a frame': ', .',
  },
  'Text and bytes': { 'Find in text': 'Ctrl F', 'Select bytes': 'Shift and arrows' },
};

export function ShortcutsSheet(): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  useShortcuts({
    '?': () => setIsOpen(true),
    '/': () => document.querySelector<HTMLElement>('.sidebar input')?.focus(),
  });
  return (
    <>
      <Tool label="Keyboard shortcuts" Icon={Keyboard} onClick={() => setIsOpen(true)} />
      {isOpen && (
        <Dialog title="Keyboard shortcuts" isWide onClose={() => setIsOpen(false)}>
          <div className="shortcuts">
            {Object.entries(SHEET).map(([title, keys]) => (
              <Section key={title} title={title}>
                <Facts facts={keys} />
              </Section>
            ))}
          </div>
          <p className="muted">On a Mac, Cmd stands for Ctrl. Tab reaches everything else.</p>
        </Dialog>
      )}
    </>
  );
}
