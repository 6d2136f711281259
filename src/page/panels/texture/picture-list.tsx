import type { KeyboardEvent, ReactNode } from 'react';
import type { LevelRef, Picture } from '../../../core/assets/pictures';
import type { Thing } from '../../state/collection-items';
import { selectItem } from '../../state/route';
import { useFilter } from '../../state/visit';
import { useContextMenu } from '../common/context-menu';
import { FilterBox } from '../common/controls';
import { countText } from '../common/format';
import { stepByKey } from '../common/list-keys';
import { StarMark } from '../common/star';
import { PictureThumbnail } from '../common/thumbnail';
import { usePicks } from '../common/use-picks';
import { useVirtualRows } from '../common/use-virtual-rows';

const ROW_HEIGHT = 60;

export function PictureList({
  path,
  pictures,
  names,
  current,
}: {
  path: string;
  pictures: Picture<LevelRef>[];
  names: string[];
  current: number;
}): ReactNode {
  const [filter, setFilter] = useFilter('textures', '');
  const shown = [...names.keys()].filter((index) => names[index].toLowerCase().includes(filter.trim().toLowerCase()));
  const position = shown.indexOf(current);
  const { scroller, spacer, indexes } = useVirtualRows(shown.length, ROW_HEIGHT, position);
  const thingAt = (index: number): Thing => ({ kind: 'picture', path, item: names[index] });
  const picks = usePicks(shown, thingAt, { current });
  const [menuHandlers, menu] = useContextMenu((index) => picks.menuOf(index));

  function onKeyDown(event: KeyboardEvent): void {
    picks.onKeyDown(event);
    const step = stepByKey(event.key, position, shown.length);
    if (step === undefined) return;
    event.preventDefault();
    picks.pick(shown[step], event);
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
        {...menuHandlers}
        onKeyDown={onKeyDown}
        aria-multiselectable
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
                aria-selected={picks.isSelected(index)}
                data-place={index}
                onClick={(event) => picks.pick(index, event) || selectItem(names[index])}
              >
                <PictureThumbnail picture={pictures[index].levels} size={48} />
                <div className="grow">
                  <div title={names[index]}>{names[index]}</div>
                  <div className="muted">
                    {pictures[index].levels[0].width} × {pictures[index].levels[0].height}
                  </div>
                </div>
                <StarMark thing={thingAt(index)} />
              </div>
            ))}
        </div>
      </div>
      {picks.bar}
      {menu}
    </div>
  );
}
