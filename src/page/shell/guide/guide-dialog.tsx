import guide from 'virtual:guide';
import type { MouseEvent, ReactNode } from 'react';
import { Dialog } from '../../panels/common/dialog';
import './guide.css';

/** The URL's fragment holds the selection, so a link within the guide must scroll without changing it. */
function followLink(event: MouseEvent): void {
  const href = event.target instanceof Element && event.target.closest('a')?.getAttribute('href');
  if (!href || !href.startsWith('#')) return;
  event.preventDefault();
  const heading = document.getElementById(href.slice(1));
  heading?.scrollIntoView();
  heading?.focus();
}

export function GuideDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Guide" isWide onClose={onClose}>
      <div className="guide" onClick={followLink}>
        <nav aria-label="Sections of the guide">
          {guide.headings.map(({ id, text, depth }) => (
            <a key={id} href={`#${id}`} data-depth={depth}>
              {text}
            </a>
          ))}
        </nav>
        {/* This HTML is built from our own docs, and holds nothing from the user's files. */}
        <article tabIndex={0} dangerouslySetInnerHTML={{ __html: guide.html }} />
      </div>
    </Dialog>
  );
}
