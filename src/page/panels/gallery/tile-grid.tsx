import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { ImageOff } from 'lucide-react';
import {
  type KeyboardEvent,
  type MouseEvent,
  memo,
  type ReactNode,
  useEffectEvent,
  useLayoutEffect,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import { type Thing, thingOf } from '../../state/collection-items';
import { hrefOf } from '../../state/route';
import { useSettings } from '../../state/settings';
import { useContextMenu } from '../common/context-menu';
import { Star } from '../common/star';
import { Thumbnail } from '../common/thumbnail';
import { usePicks } from '../common/use-picks';
import { useSize } from '../common/use-size';
import type { Bookmark } from './gallery-cache';
import { originOf } from './gallery-filter';
import type { GalleryItem } from './gallery-items';
import { useThumbnail } from './use-thumbnail';

const [PADDING, CAPTION_HEIGHT] = [12, 54];

const thingOfTile = ({ entry, item }: GalleryItem): Thing =>
  entry.kind === 'unknown' ? { ...thingOf(entry, item), kind: 'picture' } : thingOf(entry, item);

interface TileProps {
  item: GalleryItem;
  size: number;
  place: number;
  isPicked: boolean;
}

const Tile = memo(function Tile({ item, size, place, isPicked }: TileProps): ReactNode {
  const { entry, name, width, height, platform } = item;
  const { pixels, hasFailed } = useThumbnail(entry, item.index, size);
  return (
    <div className="tile-frame" data-picked={isPicked}>
      <a
        className="tile"
        data-kind={entry.kind}
        href={hrefOf({ path: entry.path, item: item.item })}
        title={`${name}\n${entry.path}`}
        aria-description={isPicked ? 'Selected' : undefined}
        data-place={place}
        style={{ width: size + PADDING }}
      >
        <Thumbnail pixels={pixels} size={size}>
          {hasFailed && <ImageOff />}
        </Thumbnail>
        <div>{name}</div>
        <div className="muted">{originOf(item)}</div>
        {item.item !== undefined && <div className="muted">{`${width} × ${height} · ${platform}`}</div>}
      </a>
      <Star thing={thingOfTile(item)} isInRow />
    </div>
  );
});

const placeOf = (target: EventTarget): number | undefined =>
  target instanceof HTMLElement && target.dataset.place ? Number(target.dataset.place) : undefined;

interface TileGridProps {
  items: GalleryItem[];
  /** The grid updates this object as the user moves. Passing a new one scrolls to the place that it names. */
  bookmark: Bookmark;
  children?: ReactNode;
}

export function TileGrid({ items, bookmark, children }: TileGridProps): ReactNode {
  const size = useSettings((settings) => settings.thumbnailSize);
  const background = useSettings((settings) => settings.pictureBackground);
  const [scroller, { width, height }] = useSize<HTMLDivElement>();
  const [focused, setFocused] = useState(bookmark.focused);
  const picks = usePicks(items, thingOfTile);
  const [menuHandlers, menu] = useContextMenu((place) => picks.menuOf(items[place]));
  const columns = Math.max(1, Math.floor((width - PADDING) / (size + PADDING)));
  const rowHeight = size + PADDING + CAPTION_HEIGHT;
  // The focused tile stays in the page when it scrolls out of view, or the keys would go nowhere.
  const focusedRow = focused !== undefined && focused < items.length ? [Math.floor(focused / columns)] : [];
  const list = useVirtualizer({
    count: Math.ceil(items.length / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 1,
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), ...focusedRow])].sort((a, b) => a - b),
  });
  useLayoutEffect(() => list.measure(), [list, rowHeight]);

  const tileAt = (place?: number) => scroller.current?.querySelector<HTMLElement>(`[data-place="${place}"]`);
  const isReady = width > 0 && items.length > Math.max(bookmark.top, bookmark.focused ?? 0);
  const restore = useEffectEvent(() => {
    scroller.current?.scrollTo({ top: Math.floor(bookmark.top / columns) * rowHeight });
    if (document.activeElement === document.body) tileAt(bookmark.focused)?.focus({ preventScroll: true });
  });
  useLayoutEffect(() => void (isReady && restore()), [isReady, bookmark, columns, rowHeight]);

  function markTop(): void {
    const row = Math.round((scroller.current?.scrollTop ?? 0) / rowHeight);
    if (isReady && row !== Math.floor(bookmark.top / columns)) bookmark.top = row * columns;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const page = columns * Math.max(1, Math.floor(height / rowHeight));
    const moves: Partial<Record<string, number>> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -page,
      PageDown: page,
      Home: -items.length,
      End: items.length,
    };
    const [move, from] = [moves[event.key], placeOf(event.target)];
    picks.onKeyDown(event);
    if (event.key === ' ' && from !== undefined) {
      event.preventDefault();
      picks.toggle(items[from]);
    }
    if (move === undefined || event.altKey || items.length === 0) return;
    event.preventDefault();
    const wanted = from === undefined && event.key.startsWith('Arrow') ? bookmark.top : (from ?? bookmark.top) + move;
    const to = Math.max(0, Math.min(items.length - 1, wanted));
    if (event.shiftKey) picks.extend(items[to], items[from ?? to]);
    flushSync(() => setFocused(to));
    tileAt(to)?.focus({ preventScroll: true });
    tileAt(to)?.scrollIntoView({ block: 'nearest' });
    // Enter may leave the gallery before the scroll event comes.
    markTop();
  }

  function onClick(event: MouseEvent): void {
    const link = event.target instanceof Element ? event.target.closest('.tile') : null;
    const place = link ? placeOf(link) : undefined;
    // Enter on a tile also arrives as a click, with no count of presses, and always opens it.
    if (place !== undefined && event.detail > 0 && picks.pick(items[place], event)) event.preventDefault();
  }

  return (
    <>
      <div
        className="gallery"
        role="region"
        aria-label="Gallery"
        ref={scroller}
        tabIndex={0}
        data-first-focus
        data-background={background}
        {...menuHandlers}
        onKeyDown={onKeyDown}
        onClick={onClick}
        onScroll={markTop}
        onFocus={({ target }) => setFocused((bookmark.focused = placeOf(target)))}
      >
        {children}
        <div style={{ height: Math.ceil(items.length / columns) * rowHeight + PADDING }}>
          {list.getVirtualItems().map(({ index: row }) => (
            <div className="gallery-row" key={row} style={{ translate: `0 ${row * rowHeight}px` }}>
              {items.slice(row * columns, (row + 1) * columns).map((item, column) => (
                <Tile
                  key={`${item.entry.path} ${item.index}`}
                  item={item}
                  size={size}
                  place={row * columns + column}
                  isPicked={picks.isSelected(item)}
                />
              ))}
            </div>
          ))}
        </div>
      </div>
      {picks.bar}
      {menu}
    </>
  );
}
