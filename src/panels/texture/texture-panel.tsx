import { type ReactNode, useMemo, useState } from 'react';
import type { Pictures } from '../../assets/pictures';
import type { FileEntry } from '../../library/entry';
import { useRoute } from '../../state/route';
import { save, savedName } from '../../state/saving';
import { Actions, SaveButton } from '../common/actions';
import { Tool } from '../common/controls';
import { indexOfItem, itemNames } from '../common/items';
import type { Zoom } from '../common/pan-zoom';
import { PictureCanvas, usePainted } from './picture-canvas';
import { PictureList } from './picture-list';

export function TexturePanel({ entry, asset }: { entry: FileEntry; asset: Pictures }): ReactNode {
  const names = useMemo(() => itemNames(asset.pictures), [asset]);
  const current = indexOfItem(
    names,
    useRoute((route) => route.item),
  );
  const [level] = asset.pictures[current].levels;
  const [zoom, setZoom] = useState<Zoom>();
  return (
    <div className="panel">
      <Actions>
        <SaveButton
          what="PNG"
          onClick={() =>
            save(savedName(entry, 'png', asset.isDictionary ? names[current] : undefined), (api) => api.png(level))
          }
        />
      </Actions>
      {asset.isDictionary && <PictureList pictures={asset.pictures} names={names} current={current} />}
      <div className="column">
        <div className="toolbar">
          <Tool label="Fit" isOn={!zoom} onClick={() => setZoom(undefined)} />
        </div>
        <PictureCanvas label={names[current]} painted={usePainted(level)} zoom={zoom} onZoom={setZoom} />
      </div>
    </div>
  );
}
