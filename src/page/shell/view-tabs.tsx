import { type ReactNode, useEffect } from 'react';
import type { View } from '../panels/views';
import { hrefOf, useRoute } from '../state/route';
import { useVisit } from '../state/visit';

/** In a narrow window the tabs scroll. Asking at once would lay out a panel that is still being put together. */
function revealTab(tab: HTMLElement | null): () => void {
  const request = requestAnimationFrame(() => tab?.scrollIntoView({ block: 'nearest', inline: 'center' }));
  return () => cancelAnimationFrame(request);
}

/** An entry's tabs. Each leads back to the item that it showed last. */
export function ViewTabs({ path, views, current }: { path: string; views: View[]; current?: string }): ReactNode {
  const item = useRoute((route) => route.item);
  const items = useVisit((visit) => visit.items);
  useEffect(() => {
    if (current && items[current] !== item) useVisit.setState({ items: { ...items, [current]: item } });
  }, [current, item, items]);
  return (
    <nav className="tabs" aria-label="Views">
      {views.map(({ id, label }, index) => (
        <a
          key={id}
          href={hrefOf({ path, view: index > 0 ? id : undefined, item: items[id] })}
          aria-current={id === current}
          ref={id === current ? revealTab : undefined}
        >
          {label}
        </a>
      ))}
    </nav>
  );
}
