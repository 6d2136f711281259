import { PanelLeft } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import type { Entry } from '../../core/library/entry';
import { carOf, courseScriptOf } from '../../games/mashed/install/installation';
import { Tree } from './tree';

/** The tree in a narrow window. It stays open while the user goes through folders, and closes on something to look at. */
export function TreeDrawer({ selected }: { selected: Entry }): ReactNode {
  const id = useId();
  const drawer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!selected.children || courseScriptOf(selected) || carOf(selected)) drawer.current?.hidePopover();
  }, [selected]);
  return (
    <>
      <button type="button" className="quiet icon" aria-label="Show the files" popoverTarget={id}>
        <PanelLeft />
      </button>
      <div className="drawer" id={id} popover="auto" ref={drawer}>
        <Tree selected={selected} />
      </div>
    </>
  );
}
