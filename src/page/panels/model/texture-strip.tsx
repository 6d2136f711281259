import { useVirtualizer } from '@tanstack/react-virtual';
import { Grid3x3, Paintbrush } from 'lucide-react';
import { type ReactNode, useMemo, useRef } from 'react';
import type { Floats } from '../../../core/assets/model';
import type { RgbaLevel } from '../../../core/assets/pictures';
import { type Hideable, nodesOf, type Scene, type SceneTexture } from '../../../core/assets/scene';
import { type Entry, entryAt, isFile } from '../../../core/library/entry';
import { hrefOf } from '../../state/route';
import { save, savedName } from '../../state/saving';
import { runExtra, useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Tool } from '../common/controls';
import { PictureThumbnail, Thumbnail } from '../common/thumbnail';
import { TextureButton } from '../edit/texture-button';

const SIZE = 76;
const PITCH = 112;

/** Three UVs for each shown triangle that has this texture. */
function uvCorners(scene: Scene, hidden: ReadonlySet<Hideable>, key: string): Floats {
  const corners: number[] = [];
  for (const node of nodesOf(scene)) {
    const { mesh } = node;
    if (!mesh || hidden.has(node)) continue;
    for (const { material, start, count } of mesh.parts) {
      const { texture, dual } = mesh.materials[material];
      const uvs =
        texture?.name.toLowerCase() === key
          ? mesh.uvs[0]
          : dual?.texture.name.toLowerCase() === key
            ? (mesh.uvs[1] ?? mesh.uvs[0])
            : undefined;
      for (let at = start; uvs && at < start + count; at++)
        corners.push(uvs[mesh.indices[at] * 2], uvs[mesh.indices[at] * 2 + 1]);
    }
  }
  return Float32Array.from(corners);
}

/** Whether a UV layout leaves most of the texture visible. That of a tiled texture covers all of it, and is not shown. */
function isSparse({ data }: RgbaLevel): boolean {
  let covered = 0;
  for (let at = 3; at < data.length; at += 4) if (data[at] > 0) covered++;
  return covered < data.length / 8;
}

interface StripProps {
  entry: Entry;
  scene: Scene;
  hidden: ReadonlySet<Hideable>;
}

function StripTexture({
  entry,
  scene,
  hidden,
  name,
  texture,
}: StripProps & { name: string; texture: SceneTexture }): ReactNode {
  const { picture, path } = texture;
  const [{ width, height }] = picture.levels;
  const { latest: layout } = useJob(
    async (signal) => {
      const side = (length: number): number => Math.ceil((length * SIZE * 2) / Math.max(width, height));
      const edges = await runExtra(
        (api) => api.uvLayout(uvCorners(scene, hidden, name), side(width), side(height)),
        signal,
      );
      return isSparse(edges) ? edges : undefined;
    },
    [scene, hidden, name, width, height],
  );
  const dictionary = entryAt(workspace.tree, path);
  const saveLayout = (): void =>
    save(savedName(entry, 'png', `${picture.name} UV layout`), async (api) =>
      api.png(await api.uvLayout(uvCorners(scene, hidden, name), width, height)),
    );
  return (
    <div className="strip-texture">
      <a href={hrefOf({ path, item: picture.name })} title={`${picture.name}, ${width} × ${height}\n${path}`}>
        <PictureThumbnail picture={picture.levels} size={SIZE} />
        {layout && <Thumbnail pixels={layout} size={SIZE} />}
        <span>{picture.name}</span>
      </a>
      <Tool label={`Save the UV layout of ${picture.name}`} Icon={Grid3x3} onClick={saveLayout} />
      {picture.platform === 'PC' && dictionary && isFile(dictionary) && (
        <TextureButton
          dictionary={dictionary}
          target={{ name: picture.name, nth: 0 }}
          className="quiet icon"
          label={`Replace ${picture.name}`}
        >
          <Paintbrush />
        </TextureButton>
      )}
    </div>
  );
}

export function TextureStrip(props: StripProps): ReactNode {
  const textures = useMemo(() => [...props.scene.textures], [props.scene]);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    horizontal: true,
    count: textures.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => PITCH,
  });
  const items = list.getVirtualItems();
  return (
    textures.length > 0 && (
      <section className="strip" aria-label="Textures in use" ref={scroller}>
        <div style={{ width: list.getTotalSize(), paddingLeft: items[0]?.start }}>
          {items
            .map(({ index }) => textures[index])
            .map(([name, texture]) => (
              <StripTexture key={name} {...props} name={name} texture={texture} />
            ))}
        </div>
      </section>
    )
  );
}
