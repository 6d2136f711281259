// A dual texture, such as a car's dirt or a world's shadows, is a second layer, which neither glTF nor OBJ has.
import { boundsOf, subtract } from '../assets/geometry';
import type { Floats, Material, Mesh, MeshPart, TextureUse } from '../assets/model';
import { type RgbaLevel, splitSampler } from '../assets/pictures';
import type { Scene, SceneTexture } from '../assets/scene';
import { alphaKind, toRgba } from '../formats/codecs/pixels';
import { type BlendFactors, bakedImage, overlayImage } from './dual-blend';
import { gather, repairedNormals } from './mesh-arrays';

/** An overlay floats this share of its mesh's size above the surface, so that a depth buffer tells the two apart. */
const LIFT = 1e-4;
/** A small part is lifted as if it were this large, because it is seen together with larger ones. */
const LEAST_SIZE = 10;
/** How many points along each side of a triangle are tested for holes. */
const HOLE_STEPS = 6;
const [ZERO, ONE, SOURCE_ALPHA, INVERSE_SOURCE_ALPHA] = [1, 2, 5, 6];

/** Triangles of a mesh, to be drawn again with another material. */
interface Overlay {
  material: Material;
  corners: number[];
}

const imageOf = ({ picture }: SceneTexture): RgbaLevel => toRgba(picture.levels[0]);

/** Tells apart the textures that one picture gives under different factors. */
const suffixOf = ({ source, destination }: BlendFactors): string =>
  source === SOURCE_ALPHA && destination === INVERSE_SOURCE_ALPHA ? '' : ` ${source}-${destination}`;

function addressingOf({ picture }: SceneTexture, use: TextureUse): string {
  const { u, v } = splitSampler(picture.sampler ?? use.sampler);
  return `${u || 1} ${v || 1}`;
}

/** Whether a triangle shows a clear texel. An overlay would fill such a hole. */
function hasHole({ width, height, data }: RgbaLevel, uvs: Floats, [a, b, c]: number[]): boolean {
  for (let towardsB = 0.3; towardsB < HOLE_STEPS; towardsB++) {
    for (let towardsC = 0.3; towardsB + towardsC < HOLE_STEPS; towardsC++) {
      const [x, y] = [width, height].map((side, axis) => {
        const [first, second, third] = [a, b, c].map((vertex) => uvs[vertex * 2 + axis]);
        const place = first + ((second - first) * towardsB + (third - first) * towardsC) / HOLE_STEPS;
        return Math.floor((place - Math.floor(place)) * side);
      });
      if (data[(y * width + x) * 4 + 3] < 128) return true;
    }
  }
  return false;
}

/** The mesh with a part for each overlay, on copies of its vertices that take the second UV set as their first. */
function withOverlays(mesh: Mesh, overlays: Overlay[]): Mesh {
  const count = mesh.positions.length / 3;
  const copied = [...new Set(overlays.flatMap(({ corners }) => corners))];
  const numbers = new Map(copied.map((vertex, index) => [vertex, count + index]));
  const vertices = [...Array(count).keys(), ...copied];

  const { min, max } = boundsOf(mesh.positions);
  const lift = LIFT * Math.max(LEAST_SIZE, Math.hypot(...subtract(max, min)) || 0);
  // The outward direction comes from the triangles' winding, because a world stores no normals.
  const outwards = repairedNormals({ ...mesh, normals: new Float32Array(count * 3) }) ?? [];
  const lifts = gather(outwards, 3, vertices).map((value, at) => (at < count * 3 ? 0 : value * lift));
  const lifted = (positions: Floats): Floats => gather(positions, 3, vertices).map((value, at) => value + lifts[at]);

  const uvs = mesh.uvs.map((set) => gather(set, 2, vertices));
  if (uvs.length > 1) uvs[0].set(uvs[1].subarray(count * 2), count * 2);
  let end = mesh.indices.length;
  const parts = overlays.map(({ corners: { length } }, index): MeshPart => {
    end += length;
    return { material: mesh.materials.length + index, start: end - length, count: length };
  });
  const indices = new Uint32Array(end);
  indices.set(mesh.indices);
  indices.set(
    overlays.flatMap(({ corners }) => corners.map((vertex) => numbers.get(vertex) ?? 0)),
    mesh.indices.length,
  );
  return {
    ...mesh,
    positions: lifted(mesh.positions),
    morphTargets: mesh.morphTargets.map(lifted),
    normals: mesh.normals && gather(mesh.normals, 3, vertices),
    colours: mesh.colours && Uint8Array.from(gather(mesh.colours, 4, vertices)),
    uvs,
    indices,
    parts: [...mesh.parts, ...parts],
    materials: [...mesh.materials, ...overlays.map(({ material }) => material)],
  };
}

/**
 * Rebuilds meshes so that their second layers show with one texture for each material. New textures are added to
 * `textures`.
 */
export class DualLayers {
  constructor(private readonly textures: Scene['textures']) {}

  /**
   * A second layer with the same UVs as the first is baked into its texture. Any other becomes a translucent copy of
   * the surface.
   */
  flatten(mesh: Mesh): Mesh {
    if (mesh.uvs.length === 0) return mesh;
    const materials = [...mesh.materials];
    const overlays: Overlay[] = [];
    const parts = mesh.parts.map((part) => {
      const { baked, overlay } = this.layerOf(mesh, part);
      if (overlay?.corners.length) overlays.push(overlay);
      return baked ? { ...part, material: materials.push(baked) - 1 } : part;
    });
    const withBaked = { ...mesh, parts, materials };
    return overlays.length > 0 ? withOverlays(withBaked, overlays) : withBaked;
  }

  private layerOf(mesh: Mesh, { material: index, start, count }: MeshPart): { baked?: Material; overlay?: Overlay } {
    const { dual, ...material } = mesh.materials[index];
    const { texture } = material;
    const [under, over] = [texture, dual?.texture].map((use) => use && this.textures.get(use.name.toLowerCase()));
    if (!dual || !over || dual.source < ZERO || (dual.source === ZERO && dual.destination === ONE)) return {};

    const corners = Array.from(mesh.indices.subarray(start, start + count));
    const [first, second = first] = mesh.uvs;
    const isMappedAlike = (vertex: number): boolean =>
      first[vertex * 2] === second[vertex * 2] && first[vertex * 2 + 1] === second[vertex * 2 + 1];
    const overName = over.picture.name + suffixOf(dual);
    if (
      texture &&
      under &&
      addressingOf(under, texture) === addressingOf(over, dual.texture) &&
      corners.every(isMappedAlike)
    ) {
      const name = `${under.picture.name} with ${overName}`;
      this.add(name, under, () => bakedImage(imageOf(under), imageOf(over), dual));
      return { baked: { ...material, texture: { ...texture, name } } };
    }

    const name = `${overName} layer`;
    this.add(name, over, () => overlayImage(imageOf(over), dual));
    const holes = under && under.alpha !== 'opaque' ? imageOf(under) : undefined;
    const solid: number[] = [];
    for (let at = 0; at < count; at += 3) {
      const triangle = corners.slice(at, at + 3);
      if (!holes || !hasHole(holes, first, triangle)) solid.push(...triangle);
    }
    const layer = { colour: material.colour, texture: { ...dual.texture, name }, uvAnimations: [], userData: [] };
    return { overlay: { material: layer, corners: solid } };
  }

  /** Makes a texture once, however many materials need it. It is filtered and addressed as `like` is. */
  private add(name: string, like: SceneTexture, make: () => RgbaLevel): void {
    if (this.textures.has(name.toLowerCase())) return;
    const level = make();
    const picture = { ...like.picture, name, levels: [level] };
    this.textures.set(name.toLowerCase(), { ...like, picture, alpha: alphaKind(level) });
  }
}
