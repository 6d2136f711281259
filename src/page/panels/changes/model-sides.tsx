// One side of a change to a model.
import type { ReactNode } from 'react';
import { assetOf } from '../../../core/assets/asset';
import { asShown, nodesOf, type Scene } from '../../../core/assets/scene';
import { tintOf } from '../../../core/assets/surface';
import { splitMaterialName } from '../../../core/importers/model/model-part';
import { useJob } from '../../state/use-job';
import { Swatch } from '../common/controls';
import { runSceneThumbnail } from '../common/scene-thumbnail';
import { Thumbnail } from '../common/thumbnail';
import { lengthText, partNamed, partsToShow, shapeFacts, shapeOf } from '../model/shape-facts';
import type { Version, Versions } from './use-versions';

export interface SideProps {
  versions?: Versions;
  side: 'before' | 'after';
  /** The part's name. Without one, the whole model is meant. */
  name?: string;
}

const SIZE = 96;
/** The least share of the square that a model takes, however much smaller it is than its other version. */
const LEAST_SHARE = 0.15;

export const sceneIn = (version?: Version): Scene | undefined =>
  version?.contents && assetOf(version.contents, 'scene');

function ModelThumbnail({ versions, side, name }: SideProps): ReactNode {
  const { value } = useJob(
    async (signal) => {
      const scene = sceneIn(versions?.[side]);
      if (!scene) return undefined;
      const spanOf = (one?: Scene): number => Math.hypot(...((one && shapeOf(partsToShow(one, name))?.size) ?? []));
      const share = spanOf(scene) / Math.max(spanOf(sceneIn(versions?.before)), spanOf(sceneIn(versions?.after)));
      if (!(share > 0)) return undefined;
      const size = Math.round(SIZE * Math.max(LEAST_SHARE, share));
      const shown = new Set(partsToShow(scene, name).map(({ node }) => node));
      const seen = asShown(scene, new Set(nodesOf(scene)).difference(shown));
      const pixels = Math.ceil(size * devicePixelRatio);
      return { size, pixels: await runSceneThumbnail((api) => api.drawScene(seen, pixels), pixels, signal) };
    },
    [versions, side, name],
  );
  return (
    <div className="thumbnail model-thumbnail" style={{ width: SIZE, height: SIZE }}>
      {value && <Thumbnail {...value} />}
    </div>
  );
}

/** The model, drawn in proportion to its other version, and the measures of the part that changes. */
export function ShapeSide(props: SideProps): ReactNode {
  const { versions, side, name } = props;
  const scene = sceneIn(versions?.[side]);
  const part = scene && partNamed(scene, name);
  const shape = scene && shapeOf(name === undefined ? partsToShow(scene) : part ? [part] : []);
  const place = shape && name !== undefined ? [`at ${shape.centre.map(lengthText).join(', ')}`] : [];
  return (
    <div className="row">
      <ModelThumbnail {...props} />
      {scene ? [...shapeFacts(shape), ...place].join('\n') : versions && <i>not there</i>}
    </div>
  );
}

function materialAt({ versions, side, name = '' }: SideProps) {
  const [scene, place] = [sceneIn(versions?.[side]), splitMaterialName(name)];
  const mesh = scene && place && partNamed(scene, place.part)?.mesh;
  const material = place && mesh?.materials.at(place.slot);
  return mesh && material && { mesh, material };
}

export function ColourSide(props: SideProps): ReactNode {
  const found = materialAt(props);
  if (!found) return props.versions && <i>not there</i>;
  const colour = tintOf(found.mesh, found.material, false).map((value) => Math.round(value * 255));
  return (
    <>
      <Swatch colour={`rgb(${colour.slice(0, 3).join(' ')})`} /> {colour.join(', ')}
    </>
  );
}

export const TextureNameSide = (props: SideProps): ReactNode =>
  materialAt(props)?.material.texture?.name ?? (props.versions && <i>none</i>);
