import { type ReactNode, useDeferredValue, useMemo } from 'react';
import type { Entry } from '../../../core/library/entry';
import { useBusy } from '../../state/busy';
import { useSetting } from '../../state/settings';
import { useKept } from '../../state/visit';
import { BackgroundSelect } from '../common/background-select';
import { FilterBox, optionsOf, Select, Slider } from '../common/controls';
import { countText } from '../common/format';
import type { GalleryPlace } from './gallery-cache';
import { hasTileWords } from './gallery-filter';
import { type GalleryItem, useGalleryItems } from './gallery-items';
import { TileGrid } from './tile-grid';
import './gallery.css';

const ALPHAS = optionsOf(['any', 'opaque', 'cut-out', 'blended']);
const KINDS: [string, string][] = [
  ['any', 'everything'],
  ['picture', 'pictures'],
  ['model', 'models'],
];
const NO_FILTERS = { name: '', kind: 'any', platform: 'any', alpha: 'any' };

const atTheTop = (filters = NO_FILTERS): GalleryPlace => ({ filters, bookmark: { top: 0 } });

export function GalleryPanel({ entry }: { entry: Entry }): ReactNode {
  const [place, setPlace] = useKept('gallery', atTheTop());
  const { filters } = place;
  const setFilters = (changed: typeof filters): void => setPlace(atTheTop(changed));
  const [size, setSize] = useSetting('thumbnailSize');
  const { items, progress } = useGalleryItems(entry, filters.alpha !== 'any');
  const { filters: deferred, bookmark } = useDeferredValue(place);
  const shown = useMemo(() => {
    const words = deferred.name.toLowerCase().split(/\s+/).filter(Boolean);
    const passes = (item: GalleryItem, key: 'platform' | 'alpha'): boolean =>
      deferred[key] === 'any' || deferred[key] === item[key];
    return items.filter(
      (item) =>
        ['any', item.entry.kind === 'model' ? 'model' : 'picture'].includes(deferred.kind) &&
        passes(item, 'platform') &&
        passes(item, 'alpha') &&
        hasTileWords(item, words),
    );
  }, [items, deferred]);
  const platforms = useMemo(
    () => optionsOf(['any', ...new Set(items.flatMap(({ platform }) => platform ?? []))]),
    [items],
  );
  useBusy(items.length === 0 && progress < 1);

  const isComplete = progress === 1;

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
        <BackgroundSelect />
        <span className="muted gallery-count" data-testid="gallery-count" data-complete={isComplete}>
          {countText(shown.length, 'item')}
          {!isComplete && `, ${Math.floor(progress * 100)}% read`}
        </span>
        <Slider aria-label="Thumbnail size" min={64} max={256} step={8} value={size} onChange={setSize} />
      </div>
      <TileGrid items={shown} bookmark={bookmark}>
        {isComplete && shown.length === 0 && (
          <p className="empty">
            {items.length > 0 ? 'Nothing matches the filters.' : 'There are no pictures or models here.'}
          </p>
        )}
      </TileGrid>
    </div>
  );
}
