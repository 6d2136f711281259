import { type ReactNode, useEffect, useState } from 'react';
import { open } from '../state/library';
import { fromDrop } from './gather';

const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

/** Takes a drop anywhere on the page, unless something under the pointer has taken it. */
export function DropTarget(): ReactNode {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const control = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void =>
      window.addEventListener(type, (event) => hasFiles(event) && handle(event), control);
    on('dragover', (event) => {
      setIsOver(!event.defaultPrevented);
      event.preventDefault();
    });
    on('dragleave', (event) => event.relatedTarget ?? setIsOver(false));
    on('drop', (event) => {
      setIsOver(false);
      if (!event.defaultPrevented && event.dataTransfer) open(fromDrop(event.dataTransfer));
      event.preventDefault();
    });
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
