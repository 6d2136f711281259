import {
  ClampToEdgeWrapping,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  NearestMipmapLinearFilter,
  NearestMipmapNearestFilter,
  RepeatWrapping,
} from 'three';
import type { TextureUse } from '../../core/assets/model';
import { type Level, splitSampler } from '../../core/assets/pictures';
import type { SceneTexture } from '../../core/assets/scene';

/** Indexed by RenderWare's addressing mode. WebGL has no border mode, so that one clamps. */
const WRAPPING = [RepeatWrapping, RepeatWrapping, MirroredRepeatWrapping, ClampToEdgeWrapping, ClampToEdgeWrapping];
const MIN_FILTERS = [
  LinearFilter,
  NearestFilter,
  LinearFilter,
  NearestMipmapNearestFilter,
  LinearMipmapNearestFilter,
  NearestMipmapLinearFilter,
  LinearMipmapLinearFilter,
];

/** The mipmap levels that WebGL accepts: it stops before the first that is not half the size of the one before. */
function usableLevels(levels: Level[]): Level[] {
  const [{ width, height }] = levels;
  const most = Math.floor(Math.log2(Math.max(width, height))) + 1;
  const end = levels.findIndex(
    (level, index) =>
      index >= most || level.width !== Math.max(1, width >> index) || level.height !== Math.max(1, height >> index),
  );
  return end < 0 ? levels : levels.slice(0, end);
}

export function upload(levels: Level[], sampler: number): DataTexture {
  const { filter, u, v } = splitSampler(sampler);
  const texture = new DataTexture(levels[0].data, levels[0].width, levels[0].height);
  texture.mipmaps = usableLevels(levels);
  texture.magFilter = filter % 2 === 1 ? NearestFilter : LinearFilter;
  texture.minFilter = levels.length > 1 ? (MIN_FILTERS[filter] ?? LinearFilter) : texture.magFilter;
  texture.wrapS = WRAPPING[u] ?? RepeatWrapping;
  texture.wrapT = WRAPPING[v] ?? RepeatWrapping;
  texture.needsUpdate = true;
  return texture;
}

/** A scene's textures, each uploaded when it is first used. */
export class GpuTextures {
  private readonly uploaded = new Map<string, DataTexture>();

  constructor(private readonly textures: Map<string, SceneTexture>) {}

  get(use: TextureUse | undefined): DataTexture | null {
    const found = use && this.textures.get(use.name.toLowerCase());
    if (!use || !found) return null;
    // The engine keeps one texture object for a name, so the dictionary's sampler wins over the material's.
    const sampler = found.picture.sampler ?? use.sampler;
    const key = `${sampler} ${use.name.toLowerCase()}`;
    const texture = this.uploaded.get(key) ?? upload(found.picture.levels, sampler);
    this.uploaded.set(key, texture);
    return texture;
  }

  dispose(): void {
    for (const texture of this.uploaded.values()) texture.dispose();
  }
}
