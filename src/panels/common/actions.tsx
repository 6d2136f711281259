import { Save } from 'lucide-react';
import { createContext, type ReactNode, useContext } from 'react';
import { createPortal } from 'react-dom';

/** The place beside Download where a panel puts its own buttons. */
export const ActionSlot = createContext<HTMLElement | null>(null);

export function Actions({ children }: { children: ReactNode }): ReactNode {
  const slot = useContext(ActionSlot);
  return slot && createPortal(children, slot);
}

export function SaveButton({ what, title, onClick }: { what: string; title?: string; onClick: () => void }): ReactNode {
  return (
    <button type="button" title={title} onClick={onClick}>
      <Save /> Save {what}
    </button>
  );
}
