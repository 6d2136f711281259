import { strToU8 } from 'fflate';
import type { Bytes } from '../assets/address';
import { multiply, worldMatrices } from '../assets/geometry';
import type { Mesh, MeshPart } from '../assets/model';
import { safeName, stemOf, UniqueNames } from '../assets/names';
import type { Picture } from '../assets/pictures';
import type { Scene } from '../assets/scene';
import { isBareWorld, tintOf } from '../assets/surface';
import { toRgba } from '../formats/codecs/pixels';
import { asSeen, type SceneToSave } from './as-seen';
import { baked, repairedNormals } from './mesh-arrays';
import { placedModels } from './placed-models';
import { encodePng, pngOf } from './png';

/** Makes a name safe for an OBJ, which has no quoting. It is also cut short, because Blender keeps only 63 bytes. */
const plain = (name: string): string => safeName(name.replace(/[^\w.]+/g, '_').slice(0, 50));

function namer(): (name: string, extension?: string) => string {
  const names = new UniqueNames();
  return (name, extension = '') => names.claim(plain(name) + extension).replace(/ \((\d+)\)/, '-$1');
}

const numbers = (values: ArrayLike<number>, at: number, count: number, scale = 1): string =>
  Array.from({ length: count }, (_, part) => Math.round(values[at + part] * scale * 1e6) / 1e6).join(' ');

/** Blender ignores a material's colour where it has a texture, so the colour goes into the texture. */
function tintedPng(picture: Picture, tint: number[]): Bytes {
  if (tint.every((factor) => factor === 1)) return pngOf(picture).slice();
  const level = toRgba(picture.levels[0]);
  return encodePng({ ...level, data: level.data.map((value, at) => Math.round(value * tint[at & 3])) });
}

class MaterialLibrary {
  readonly lines: string[] = [];
  readonly images: { name: string; bytes: Bytes }[] = [];
  private readonly names = new Map<string, string>();
  private readonly nameMaterial = namer();
  private readonly nameImage = namer();

  constructor(private readonly textures: Scene['textures']) {}

  nameOf(mesh: Mesh, part: MeshPart): string {
    const material = mesh.materials[part.material];
    const tint = tintOf(mesh, material, isBareWorld(mesh));
    const key = `${material.texture?.name} ${tint.join()}`;
    const known = this.names.get(key);
    if (known) return known;
    const name = this.nameMaterial(material.texture?.name ?? 'colour');
    this.names.set(key, name);
    const texture = this.textures.get(material.texture?.name.toLowerCase() ?? '');
    const factors = texture ? [1, 1, 1, 1] : tint;
    this.lines.push(
      `newmtl ${name}`,
      `Kd ${numbers(factors, 0, 3)}`,
      'Ks 0 0 0',
      `d ${numbers(factors, 3, 1)}`,
      'illum 1',
    );
    if (texture) {
      const image = this.nameImage(texture.picture.name, '.png');
      this.images.push({ name: image, bytes: tintedPng(texture.picture, tint) });
      this.lines.push(`map_Kd ${image}`, ...(texture.alpha === 'opaque' && tint[3] === 1 ? [] : [`map_d ${image}`]));
    }
    return name;
  }
}

/** The OBJ, its MTL and their PNGs, with every shown mesh in world space. */
export function encodeObj(toSave: SceneToSave, fileName: string): { name: string; bytes: Bytes }[] {
  const scene = asSeen(toSave);
  const stem = plain(stemOf(fileName));
  const library = new MaterialLibrary(scene.textures);
  const nameObject = namer();
  const lines = [`mtllib ${stem}.mtl`];
  const next = { vertex: 1, uv: 1, normal: 1 };

  function addMesh(name: string, mesh: Mesh): void {
    const {
      positions,
      colours,
      indices,
      uvs: [uvs],
    } = mesh;
    const normals = repairedNormals(mesh);
    const count = positions.length / 3;
    lines.push(`o ${nameObject(name)}`);
    for (let vertex = 0; vertex < count; vertex++) {
      lines.push(
        `v ${numbers(positions, vertex * 3, 3)}${colours ? ` ${numbers(colours, vertex * 4, 3, 1 / 255)}` : ''}`,
      );
      if (uvs) lines.push(`vt ${numbers([uvs[vertex * 2], 1 - uvs[vertex * 2 + 1]], 0, 2)}`);
      if (normals) lines.push(`vn ${numbers(normals, vertex * 3, 3)}`);
    }
    const corner = (at: number): string =>
      `${next.vertex + indices[at]}/${uvs ? next.uv + indices[at] : ''}/${normals ? next.normal + indices[at] : ''}`.replace(
        /\/+$/,
        '',
      );
    for (const part of mesh.parts) {
      lines.push(`usemtl ${library.nameOf(mesh, part)}`);
      for (let at = part.start; at < part.start + part.count; at += 3)
        lines.push(`f ${corner(at)} ${corner(at + 1)} ${corner(at + 2)}`);
    }
    next.vertex += count;
    next.uv += uvs ? count : 0;
    next.normal += normals ? count : 0;
  }

  for (const { name: file, matrix, model } of placedModels(scene)) {
    const matrices = worldMatrices(model);
    for (const [index, { name, mesh, parent, isHidden }] of model.nodes.entries()) {
      const ownName = name.startsWith('atomic ') ? (model.nodes[parent]?.name ?? name) : name;
      if (mesh && !isHidden)
        addMesh(scene.environment ? file : ownName, baked(mesh, multiply(matrix, matrices[index])));
    }
  }
  return [
    { name: `${stem}.obj`, bytes: strToU8(`${lines.join('\n')}\n`) },
    { name: `${stem}.mtl`, bytes: strToU8(`${library.lines.join('\n')}\n`) },
    ...library.images,
  ];
}
