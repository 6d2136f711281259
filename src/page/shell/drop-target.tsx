import { type ReactNode, useEffect, useState } from 'react';
import { fromDrop } from '../state/gather';
import { open } from '../state/library';

type DragType = 'dragenter' | 'dragover' | 'dragleave' | 'drop';

const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
const isOnRow = ({ target }: DragEvent): boolean =>
  target instanceof Element && target.closest('[data-takes-drops]') !== null;

/** Opens files that are dropped anywhere, even on a text editor. Only an archive's row may handle a drop itself. */
export function DropTarget(): ReactNode {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const control = new AbortController();
    const on = (type: DragType, handle: (event: DragEvent) => void, capture = true): void =>
      window.addEventListener(type, (event) => hasFiles(event) && handle(event), { signal: control.signal, capture });
    const take = (event: DragEvent): void => {
      if (!event.defaultPrevented && event.dataTransfer) open(fromDrop(event.dataTransfer));
      event.preventDefault();
      event.stopPropagation();
    };
    // A drop goes to the element that was last under the pointer, and never reaches the window if that has left the page.
    const takeIfRemoved = (event: Event): void => {
      if (!(event instanceof DragEvent) || event.composedPath().includes(window)) return;
      setIsOver(false);
      take(event);
    };
    const accept = (event: DragEvent): void => {
      event.target?.addEventListener('drop', takeIfRemoved);
      event.preventDefault();
    };
    on('dragenter', accept);
    on('dragover', (event) => {
      setIsOver(!isOnRow(event));
      accept(event);
    });
    on('dragleave', (event) => event.relatedTarget ?? setIsOver(false));
    on('drop', (event) => {
      setIsOver(false);
      if (!isOnRow(event)) take(event);
    });
    on('drop', take, false);
    return () => control.abort();
  }, []);
  return (
    isOver && (
      <div className="drop-overlay">
        <span>Drop to open</span>
      </div>
    )
  );
}
