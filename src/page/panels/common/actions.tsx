import { Save } from 'lucide-react';
import { createContext, type ReactNode, useContext } from 'react';
import { createPortal } from 'react-dom';
import { useTypedText } from '../../state/typing';

/** The place beside Download where a panel puts its own buttons. */
export const ActionSlot = createContext<HTMLElement | null>(null);

export function Actions({ children }: { children: ReactNode }): ReactNode {
  const slot = useContext(ActionSlot);
  return slot && createPortal(children, slot);
}

export function SaveButton({ what, title, onClick }: { what: string; title?: string; onClick: () => void }): ReactNode {
  // Saving is disabled during typing, because the saved file would lack the text that has not been applied yet.
  const isTyping = useTypedText(({ typing }) => typing !== undefined);
  return (
    <button
      type="button"
      disabled={isTyping}
      title={isTyping ? 'Apply or cancel what you typed first' : title}
      onClick={onClick}
    >
      <Save /> Save {what}
    </button>
  );
}
