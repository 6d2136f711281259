import { type ReactNode, useState } from 'react';
import { numberText } from '../common/format';

const MOST_ADDED = 200;

/** Shows the start of a list, and more of it on request, so that a long one neither slows the page nor buries the rest. */
export function ShowMore<Item>({
  items,
  first,
  children,
}: {
  items: Item[];
  first: number;
  children: (item: Item, index: number) => ReactNode;
}): ReactNode {
  const [count, setCount] = useState(first);
  const left = items.length - count;
  return (
    <>
      {items.slice(0, count).map(children)}
      {left > 0 && (
        <button type="button" className="quiet show-more" onClick={() => setCount(count + MOST_ADDED)}>
          {left > MOST_ADDED ? `Show ${MOST_ADDED} more of ${numberText(left)}` : `Show ${left} more`}
        </button>
      )}
    </>
  );
}
