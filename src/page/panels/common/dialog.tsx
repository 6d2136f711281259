import { type ReactNode, useEffect, useId, useRef } from 'react';
import './dialog.css';

interface DialogProps {
  title: string;
  /** The label of the button that confirms. Without it there is only Close. */
  action?: string;
  isActionDisabled?: boolean;
  isWide?: boolean;
  onAction?: () => void;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({
  title,
  action,
  isActionDisabled,
  isWide,
  onAction,
  onClose,
  children,
}: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className={isWide ? 'wide' : undefined} aria-labelledby={titleId} onClose={onClose}>
      <form method="dialog" className="stack" onSubmit={onAction}>
        <h2 id={titleId}>{title}</h2>
        {children}
        <footer className="row">
          <button type="button" onClick={() => dialog.current?.close()}>
            {action ? 'Cancel' : 'Close'}
          </button>
          {action && (
            <button type="submit" className="primary" disabled={isActionDisabled}>
              {action}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}
