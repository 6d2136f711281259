import { Save } from 'lucide-react';
import { Children, type ReactNode, useId, useLayoutEffect } from 'react';
import { createPortal } from 'react-dom';
import { create } from 'zustand';
import { useTypedText } from '../../state/typing';

interface ActionSlots {
  /** The header's place for its one prominent button. */
  primary?: HTMLElement | null;
  /** The top of the header's More menu. */
  menu?: HTMLElement | null;
  /** The `Actions` that offer a primary button, in the order in which they appeared. The first one gets the place. */
  candidates: string[];
}

export const useActionSlots = create<ActionSlots>(() => ({ candidates: [] }));

/**
 * Puts a panel's buttons into the header. The first child is the primary action, and the rest go into the More menu.
 * With `isSecondary`, all of them go into the menu.
 */
export function Actions({ children, isSecondary }: { children: ReactNode; isSecondary?: boolean }): ReactNode {
  const id = useId();
  const { primary, menu, candidates } = useActionSlots();
  const buttons = Children.toArray(children);
  const isCandidate = !isSecondary && buttons.length > 0;
  useLayoutEffect(() => {
    if (!isCandidate) return undefined;
    useActionSlots.setState((last) => ({ candidates: [...last.candidates, id] }));
    return () => useActionSlots.setState((last) => ({ candidates: last.candidates.filter((other) => other !== id) }));
  }, [id, isCandidate]);
  const primaryCount = candidates[0] === id ? 1 : 0;
  return (
    <>
      {primary && createPortal(buttons.slice(0, primaryCount), primary)}
      {menu && createPortal(buttons.slice(primaryCount), menu)}
    </>
  );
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
