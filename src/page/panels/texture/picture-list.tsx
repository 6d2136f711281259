import type { KeyboardEvent, ReactNode } from 'react';
import type { LevelRef, Picture } from '../../../core/assets/pictures';
import { selectItem } from '../../state/route';
import { useFilter } from '../../state/visit';
import { FilterBox } from '../common/controls';
import { countText } from '../common/format';
import { stepByKey } from '../common/list-keys';
import { PictureThumbnail } from '../common/thumbnail';
import { useVirtualRows } from '../common/use-virtual-rows';

const ROW_HEIGHT = 60;

export function PictureList({
  pictures,
  names,
  current,
}: {
  pictures: Picture<LevelRef>[];
  names: string[];
  current: number;
}): ReactNode {
  const [filter, setFilter] = useFilter('textures', '');
  const shown = [...names.keys()].filter((index) => names[index].toLowerCase().includes(filter.trim().toLowerCase()));
  const position = shown.indexOf(current);
  const { scroller, spacer, indexes } = useVirtualRows(shown.length, ROW_HEIGHT, position);

  function onKeyDown(event: KeyboardEvent): void {
    const step = stepByKey(event.key, position, shown.length);
    if (step === undefined) return;
    event.preventDefault();
    selectItem(names[shown[step]]);
  }

  return (
    <div className="picture-list">
      <FilterBox
        label={`Filter ${countText(pictures.length, 'texture')}`}
        value={filter}
        onChange={setFilter}
        onLeave={() => scroller.current?.focus()}
      />
      <div
        role="listbox"
        aria-label="Textures"
        tabIndex={0}
        data-first-focus
        ref={scroller}
        onKeyDown={onKeyDown}
        aria-activedescendant={indexes.includes(position) ? `picture-${current}` : undefined}
      >
        <div role="none" style={spacer}>
          {indexes
            .map((place) => shown[place])
            .map((index) => (
              <div
                role="option"
                id={`picture-${index}`}
                key={index}
                aria-label={names[index]}
                aria-selected={index === current}
                onClick={() => selectItem(names[index])}
              >
                <PictureThumbnail picture={pictures[index].levels} size={48} />
                <div className="grow">
                  <div title={names[index]}>{names[index]}</div>
                  <div className="muted">
                    {pictures[index].levels[0].width} × {pictures[index].levels[0].height}
                  </div>
                </div>
              </div>
            ))}
        </div>
      </div>
    </div>
  );
}
