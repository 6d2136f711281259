import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import './fold.css';

/** What the user has opened and closed, by title. It lasts from one file to the next. */
const useIsOpen = create<Partial<Record<string, boolean>>>(() => ({}));

export const unfold = (title: string): void => useIsOpen.setState({ [title]: true });

interface FoldProps {
  title: string;
  /** A few words beside the title, which show while it is folded too. */
  note?: string;
  /** Makes it a group within a section, where it would otherwise be a section itself. */
  isInner?: boolean;
  children: ReactNode;
}

/** A part of an inspector that shows only its title until it is opened. */
export function Fold({ title, note, isInner, children }: FoldProps): ReactNode {
  const isOpen = useIsOpen((state) => state[title] ?? false);
  return (
    <details
      className={isInner ? 'fold' : 'fold fold-section'}
      open={isOpen}
      onToggle={({ currentTarget }) => useIsOpen.setState({ [title]: currentTarget.open })}
    >
      <summary>
        <ChevronRight />
        <span className="grow">{title}</span>
        {note && <span className="badge">{note}</span>}
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}
