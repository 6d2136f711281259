import { type ReactNode, useMemo } from 'react';
import type { Pictures } from '../../assets/pictures';
import type { FileEntry } from '../../library/entry';
import { useRoute } from '../../state/route';
import { indexOfItem, itemNames } from '../common/items';
import { PictureList } from './picture-list';
import { PictureView } from './picture-view';

export function TexturePanel({ entry, asset }: { entry: FileEntry; asset: Pictures }): ReactNode {
  const { pictures, isDictionary } = asset;
  const names = useMemo(() => itemNames(pictures), [pictures]);
  const current = indexOfItem(
    names,
    useRoute((route) => route.item),
  );
  if (pictures.length === 0) return <p className="empty">There is no texture in this file that can be shown.</p>;
  return (
    <div className="panel">
      {isDictionary && <PictureList pictures={pictures} names={names} current={current} />}
      <PictureView entry={entry} picture={pictures[current]} item={isDictionary ? names[current] : undefined} />
    </div>
  );
}
