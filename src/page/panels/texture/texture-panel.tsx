import { type ReactNode, useMemo, useState } from 'react';
import { indexOfItem, itemNames } from '../../../core/assets/names';
import type { LevelRef, Pictures } from '../../../core/assets/pictures';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { useRoute } from '../../state/route';
import { Check, Section, Select } from '../common/controls';
import { LinksSection } from '../common/links-section';
import { ShownThing } from '../common/star';
import { UnknownItem } from '../common/states';
import { TextureButton } from '../edit/texture-button';
import { PictureList } from './picture-list';
import { PictureView } from './picture-view';

export function TexturePanel({ entry, asset }: { entry: FileEntry; asset: Pictures<LevelRef> }): ReactNode {
  const { pictures, isDictionary } = asset;
  const names = useMemo(() => itemNames(pictures), [pictures]);
  const current = indexOfItem(
    names,
    useRoute((route) => route.item),
  );
  const [row, setRow] = useState(0);
  const [showsBit, setShowsBit] = useState(false);
  const [isEverywhere, setIsEverywhere] = useState(false);
  const stored = pictures.at(current);
  const rows = stored?.paletteRows ?? [];
  const chosen = rows.at(row)?.[showsBit ? 'semiTransparent' : 'level'];
  const picture = stored && chosen ? { ...stored, levels: [chosen] } : stored;
  if (!picture) return <p className="empty">There is no texture in this file that can be shown.</p>;
  const target = { name: picture.name, nth: pictures.filter(({ name }) => name === picture.name).indexOf(picture) };
  return (
    <>
      <ShownThing kind="picture" path={entry.path} item={isDictionary ? names[current] : undefined} />
      {isDictionary && <UnknownItem names={names} />}
      <div className="panel">
        {isDictionary && <PictureList path={entry.path} pictures={pictures} names={names} current={current} />}
        <PictureView entry={entry} picture={picture} item={isDictionary ? names[current] : undefined}>
          {rows.length > 0 && (
            <Section title="PlayStation">
              {rows.length > 1 && (
                <Select
                  label="Palette"
                  value={row}
                  options={rows.map((_, index) => [index, String(index)])}
                  onChange={setRow}
                />
              )}
              <Check isOn={showsBit} onChange={setShowsBit}>
                Semi-transparency bit, in white
              </Check>
            </Section>
          )}
          {picture.platform === 'PC' && (
            <Section title="Mod">
              <TextureButton dictionary={entry} target={target}>
                Replace this texture…
              </TextureButton>
              <TextureButton dictionary={entry} picks="several">
                Add or replace by name…
              </TextureButton>
              <TextureButton dictionary={entry} picks="folder">
                Import a folder of PNGs…
              </TextureButton>
            </Section>
          )}
          {isDictionary && (
            <LinksSection
              title="Used by"
              none={isEverywhere ? 'No open model uses it.' : 'No model in the same archive or folder uses it.'}
              job={(api) => api.modelsUsing(fileRef(entry), picture.name, isEverywhere)}
              dependencies={[entry, picture.name, isEverywhere]}
            >
              <Check isOn={isEverywhere} onChange={setIsEverywhere}>
                Look in every open model
              </Check>
            </LinksSection>
          )}
        </PictureView>
      </div>
    </>
  );
}
