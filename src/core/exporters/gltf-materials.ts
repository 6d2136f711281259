import type { Document, GLTF, Material as GltfMaterial, Texture, TextureInfo } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import type { Mesh, MeshPart, TextureUse, UserData } from '../assets/model';
import { splitSampler } from '../assets/pictures';
import type { Scene, SceneTexture } from '../assets/scene';
import { isBareWorld, surfaceAlpha, tintOf } from '../assets/surface';
import { pngOf } from './png';

/** glTF's wrap modes and filters, indexed by RenderWare's. */
const WRAPS: GLTF.TextureWrapMode[] = [10497, 10497, 33648, 33071, 33071];
const MIN_FILTERS: GLTF.TextureMinFilter[] = [9729, 9728, 9729, 9984, 9985, 9986, 9987];
const ALPHA_MODES = { opaque: 'OPAQUE', 'cut-out': 'MASK', blended: 'BLEND' } as const;

export const toLinear = (value: number): number =>
  value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

export const extrasOf = (userData: UserData): Record<string, unknown> =>
  Object.fromEntries(userData.map(({ name, values }) => [name, values.length === 1 ? values[0] : values]));

/** Whether a mesh's vertex colours are all the light that it gets. */
export const isPrelitOnly = (mesh: Mesh): boolean => mesh.colours !== undefined && !mesh.isLit && !isBareWorld(mesh);

export class GltfMaterials {
  private readonly materials = new Map<string, GltfMaterial>();
  private readonly images = new Map<SceneTexture, Texture>();

  constructor(
    private readonly document: Document,
    private readonly textures: Scene['textures'],
  ) {}

  /** The material for a part of a mesh. Parts that would look alike share one. */
  of(mesh: Mesh, part: MeshPart, isTwoSided: boolean): GltfMaterial {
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
    if (known) return known;

    const { texture, dual, environment, uvAnimations, userData, colour } = source;
    const material = this.document.createMaterial(texture?.name ?? `colour ${colour.join(' ')}`);
    material
      .setBaseColorFactor([toLinear(red), toLinear(green), toLinear(blue), opacity])
      .setMetallicFactor(0)
      .setAlphaMode(ALPHA_MODES[alpha])
      .setDoubleSided(isBare || isTwoSided);
    if (isPrelitOnly(mesh))
      material.setExtension('KHR_materials_unlit', this.document.createExtension(KHRMaterialsUnlit).createUnlit());
    if (mesh.uvs.length > 0) {
      this.attach(texture, 0, (image) => material.setBaseColorTexture(image).getBaseColorTextureInfo());
      // glTF has no second layer. At strength 0 this slot carries the texture and its UV set, and changes nothing.
      this.attach(dual?.texture, Math.min(1, mesh.uvs.length - 1), (image) =>
        material.setOcclusionTexture(image).setOcclusionStrength(0).getOcclusionTextureInfo(),
      );
    }
    material.setExtras({
      ...extrasOf(userData),
      ...(dual && { dualTexture: dual.texture.name, dualBlend: [dual.source, dual.destination] }),
      ...(environment && { environmentMap: environment.texture.name, environmentStrength: environment.strength }),
      ...(uvAnimations.length > 0 && { uvAnimation: uvAnimations.join() }),
    });
    this.materials.set(key, material);
    return material;
  }

  private attach(use: TextureUse | undefined, uvSet: number, assign: (image: Texture) => TextureInfo | null): void {
    const found = this.textures.get(use?.name.toLowerCase() ?? '');
    if (!use || !found) return;
    const { picture } = found;
    const image =
      this.images.get(found) ??
      this.document.createTexture(picture.name).setMimeType('image/png').setImage(pngOf(picture));
    this.images.set(found, image);
    const { filter, u, v } = splitSampler(picture.sampler ?? use.sampler);
    const info = assign(image)
      ?.setTexCoord(uvSet)
      .setWrapS(WRAPS[u] ?? WRAPS[0])
      .setWrapT(WRAPS[v] ?? WRAPS[0]);
    info?.setMagFilter(filter % 2 === 1 ? 9728 : 9729).setMinFilter(MIN_FILTERS[filter] ?? MIN_FILTERS[0]);
  }
}
