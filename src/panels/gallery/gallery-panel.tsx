import { useVirtualizer } from '@tanstack/react-virtual';
import { ImageOff } from 'lucide-react';
import {
  type KeyboardEvent,
  memo,
  type ReactNode,
  useDeferredValue,
  useEffect,
  useLayoutEffect,
  useMemo,
  useState,
} from 'react';
import type { Entry } from '../../library/entry';
import { useBusy } from '../../state/busy';
import { hrefOf } from '../../state/route';
import { useSetting } from '../../state/settings';
import { FilterBox, optionsOf, Select, Slider } from '../common/controls';
import { countText } from '../common/format';
import { Thumbnail } from '../common/thumbnail';
import { useSize } from '../common/use-size';
import { type GalleryItem, useGalleryItems } from './gallery-items';
import { useThumbnail } from './use-thumbnail';
import './gallery.css';

const [PADDING, CAPTION_HEIGHT] = [12, 38];
const ALPHAS = optionsOf(['any', 'opaque', 'cut-out', 'blended']);
const KINDS: [string, string][] = [
  ['any', 'everything'],
  ['picture', 'pictures'],
  ['model', 'models'],
];
const NO_FILTERS = { name: '', kind: 'any', platform: 'any', alpha: 'any' };

/** So that Back returns to the same place. */
let lastVisit = { path: '', filters: NO_FILTERS, scrollTop: 0 };

const Tile = memo(function Tile({ item, size, place }: { item: GalleryItem; size: number; place: number }): ReactNode {
  const { entry, name, width, height, platform } = item;
  const { pixels, hasFailed } = useThumbnail(entry, item.index, size);
  const detail = item.item === undefined ? entry.parent?.name : [`${width} × ${height}`, platform].join(' · ');
  return (
    <a
      className="tile"
      data-kind={entry.kind}
      href={hrefOf({ path: entry.path, item: item.item })}
      title={`${name}\n${entry.path}`}
      data-place={place}
      style={{ width: size + PADDING }}
    >
      <Thumbnail pixels={pixels} size={size}>
        {hasFailed && <ImageOff />}
      </Thumbnail>
      <div>{name}</div>
      <div className="muted">{detail}</div>
    </a>
  );
});

export function GalleryPanel({ entry }: { entry: Entry }): ReactNode {
  const [visit] = useState(() =>
    lastVisit.path === entry.path ? lastVisit : { path: entry.path, filters: NO_FILTERS, scrollTop: 0 },
  );
  const [filters, setFilters] = useState(visit.filters);
  const [size, setSize] = useSetting('thumbnailSize');
  const { items, progress } = useGalleryItems(entry, filters.alpha !== 'any');
  const [scroller, { width }] = useSize<HTMLDivElement>();
  const deferred = useDeferredValue(filters);
  const shown = useMemo(() => {
    const words = deferred.name.toLowerCase().split(/\s+/).filter(Boolean);
    const passes = (item: GalleryItem, key: 'platform' | 'alpha'): boolean =>
      deferred[key] === 'any' || deferred[key] === item[key];
    return items.filter(
      (item) =>
        ['any', item.entry.kind].includes(deferred.kind) &&
        passes(item, 'platform') &&
        passes(item, 'alpha') &&
        words.every((word) => item.name.toLowerCase().includes(word)),
    );
  }, [items, deferred]);
  const platforms = useMemo(
    () => optionsOf(['any', ...new Set(items.flatMap(({ platform }) => platform ?? []))]),
    [items],
  );
  useBusy(items.length === 0 && progress < 1);

  const columns = Math.max(1, Math.floor((width - PADDING) / (size + PADDING)));
  const rowHeight = size + PADDING + CAPTION_HEIGHT;
  const list = useVirtualizer({
    count: Math.ceil(shown.length / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 1,
  });
  useLayoutEffect(() => list.measure(), [list, rowHeight]);
  const isComplete = progress === 1;
  useLayoutEffect(
    () => void (isComplete && visit.scrollTop > 0 && scroller.current?.scrollTo({ top: visit.scrollTop })),
    [isComplete, scroller, visit],
  );
  useEffect(() => {
    lastVisit = Object.assign(visit, { filters });
  }, [visit, filters]);

  function onKeyDown(event: KeyboardEvent): void {
    const moves: Partial<Record<string, number>> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
    };
    const move = moves[event.key];
    if (move === undefined || event.altKey || !(event.target instanceof HTMLElement)) return;
    event.preventDefault();
    const { place } = event.target.dataset;
    event.currentTarget.querySelector<HTMLElement>(place ? `[data-place="${Number(place) + move}"]` : '.tile')?.focus();
  }

  return (
    <div className="column">
      <div className="toolbar">
        <FilterBox label="Filter by name" value={filters.name} onChange={(name) => setFilters({ ...filters, name })} />
        <Select
          label="Show"
          value={filters.kind}
          options={KINDS}
          onChange={(kind) => setFilters({ ...filters, kind })}
        />
        <Select
          label="Platform"
          value={filters.platform}
          options={platforms}
          onChange={(platform) => setFilters({ ...filters, platform })}
        />
        <Select
          label="Alpha"
          value={filters.alpha}
          options={ALPHAS}
          onChange={(alpha) => setFilters({ ...filters, alpha })}
        />
        <span className="muted grow" data-testid="gallery-count" data-complete={isComplete}>
          {countText(shown.length, 'item')}
          {!isComplete && `, ${Math.floor(progress * 100)}% read`}
        </span>
        <Slider aria-label="Thumbnail size" min={64} max={256} step={8} value={size} onChange={setSize} />
      </div>
      <div
        className="gallery"
        role="region"
        aria-label="Gallery"
        ref={scroller}
        tabIndex={0}
        data-first-focus
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) => Object.assign(visit, { scrollTop: currentTarget.scrollTop })}
      >
        {isComplete && shown.length === 0 && (
          <p className="empty">
            {items.length > 0 ? 'Nothing matches the filters.' : 'There are no pictures or models here.'}
          </p>
        )}
        <div style={{ height: list.getTotalSize() + PADDING }}>
          {list.getVirtualItems().map(({ index: row, start }) => (
            <div className="gallery-row" key={row} style={{ translate: `0 ${start}px` }}>
              {shown.slice(row * columns, (row + 1) * columns).map((item, column) => (
                <Tile key={`${item.entry.path} ${item.index}`} item={item} size={size} place={row * columns + column} />
              ))}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
