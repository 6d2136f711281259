import type { GLTF } from '@gltf-transform/core';
import type { Mesh, MeshPart, TextureUse, UserData } from '../assets/model';
import { splitSampler } from '../assets/pictures';
import type { Scene, SceneTexture } from '../assets/scene';
import { isBareWorld, surfaceAlpha, tintOf } from '../assets/surface';
import { type GltfFile, indexIn } from './gltf-file';
import { pngOf } from './png';

/** glTF's wrap modes and filters, indexed by RenderWare's. */
const WRAPS: GLTF.TextureWrapMode[] = [10497, 10497, 33648, 33071, 33071];
const MIN_FILTERS: GLTF.TextureMinFilter[] = [9729, 9728, 9729, 9984, 9985, 9986, 9987];
const ALPHA_MODES = { opaque: 'OPAQUE', 'cut-out': 'MASK', blended: 'BLEND' } as const;

const UNLIT = 'KHR_materials_unlit';

function samplerOf(word: number): GLTF.ISampler {
  const { filter, u, v } = splitSampler(word);
  return {
    magFilter: filter % 2 === 1 ? 9728 : 9729,
    minFilter: MIN_FILTERS[filter] ?? MIN_FILTERS[0],
    wrapS: WRAPS[u] ?? WRAPS[0],
    wrapT: WRAPS[v] ?? WRAPS[0],
  };
}

export const toLinear = (value: number): number =>
  value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

export const extrasOf = (userData: UserData): Record<string, unknown> =>
  Object.fromEntries(userData.map(({ name, values }) => [name, values.length === 1 ? values[0] : values]));

/** Extras that hold nothing are left out of the file. */
export const unlessEmpty = (extras: Record<string, unknown>): typeof extras | undefined =>
  Object.keys(extras).length > 0 ? extras : undefined;

/** Whether a mesh's vertex colours are all the light that it gets. */
export const isPrelitOnly = (mesh: Mesh): boolean => mesh.colours !== undefined && !mesh.isLit && !isBareWorld(mesh);

export class GltfMaterials {
  private readonly materials = new Map<string, number>();
  private readonly images = new Map<SceneTexture, number>();
  private readonly samplings = new Map<string, number>();

  constructor(
    private readonly file: GltfFile,
    private readonly textures: Scene['textures'],
  ) {}

  /** The index of the material for a part of a mesh. Parts that would look alike share one. */
  of(mesh: Mesh, part: MeshPart, isTwoSided: boolean): number {
    const source = mesh.materials[part.material];
    const isBare = isBareWorld(mesh);
    const [red, green, blue, opacity] = tintOf(mesh, source, isBare);
    const alpha = isBare ? 'opaque' : surfaceAlpha(mesh, part, this.textures);
    const key = JSON.stringify([
      source,
      red,
      green,
      blue,
      opacity,
      alpha,
      isBare,
      isTwoSided,
      isPrelitOnly(mesh),
      Math.min(2, mesh.uvs.length),
    ]);
    const known = this.materials.get(key);
    if (known !== undefined) return known;

    const { texture, dual, environment, uvAnimations, userData, colour } = source;
    const uvSets = mesh.uvs.length;
    const base = uvSets > 0 ? this.textureFor(texture, 0) : undefined;
    // glTF has no second layer. At strength 0 the occlusion slot carries the texture and its UV set, and changes nothing.
    const second = uvSets > 0 ? this.textureFor(dual?.texture, Math.min(1, uvSets - 1)) : undefined;
    if (isPrelitOnly(mesh)) this.file.extensionsUsed.add(UNLIT);
    const material = indexIn(this.file.materials, {
      name: texture?.name ?? `colour ${colour.join(' ')}`,
      pbrMetallicRoughness: {
        baseColorFactor: [toLinear(red), toLinear(green), toLinear(blue), opacity],
        metallicFactor: 0,
        baseColorTexture: base,
      },
      occlusionTexture: second && { ...second, strength: 0 },
      alphaMode: ALPHA_MODES[alpha],
      doubleSided: isBare || isTwoSided,
      extensions: isPrelitOnly(mesh) ? { [UNLIT]: {} } : undefined,
      extras: unlessEmpty({
        ...extrasOf(userData),
        ...(dual && { dualTexture: dual.texture.name, dualBlend: [dual.source, dual.destination] }),
        ...(environment && { environmentMap: environment.texture.name, environmentStrength: environment.strength }),
        ...(uvAnimations.length > 0 && { uvAnimation: uvAnimations.join() }),
      }),
    });
    this.materials.set(key, material);
    return material;
  }

  private textureFor(use: TextureUse | undefined, texCoord: number): GLTF.ITextureInfo | undefined {
    const found = this.textures.get(use?.name.toLowerCase() ?? '');
    if (!use || !found) return undefined;
    const { picture } = found;
    const source = this.images.get(found) ?? this.file.addImage(picture.name, pngOf(picture));
    this.images.set(found, source);
    const word = picture.sampler ?? use.sampler;
    const key = `${source} ${word}`;
    const index =
      this.samplings.get(key) ??
      indexIn(this.file.textures, { source, sampler: indexIn(this.file.samplers, samplerOf(word)) });
    this.samplings.set(key, index);
    return { index, texCoord };
  }
}
