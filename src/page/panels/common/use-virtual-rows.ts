import { useVirtualizer } from '@tanstack/react-virtual';
import { type CSSProperties, type RefObject, useEffect, useRef } from 'react';

interface VirtualRows {
  /** For the element that scrolls. */
  scroller: RefObject<HTMLDivElement | null>;
  /** For the element that holds the rows. */
  spacer: CSSProperties;
  /** The rows in and near the view. */
  indexes: number[];
  reveal: (index: number) => void;
}

/** Rows of one height, of which only those in view exist. Row `current` is brought into view when it changes. */
export function useVirtualRows(count: number, rowHeight: number, current = -1, headerHeight = 0): VirtualRows {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 3,
    scrollMargin: headerHeight,
    scrollPaddingStart: headerHeight,
  });
  useEffect(() => void (current >= 0 && list.scrollToIndex(current)), [list, current]);
  const indexes = list.getVirtualItems().map(({ index }) => index);
  return {
    scroller,
    indexes,
    spacer: { height: count * rowHeight, paddingTop: (indexes[0] ?? 0) * rowHeight },
    reveal: list.scrollToIndex,
  };
}
