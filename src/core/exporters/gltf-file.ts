import type { GLTF } from '@gltf-transform/core';
import type { Bytes } from '../assets/address';
import { boundsOf } from '../assets/geometry';
import type { Floats, Indices } from '../assets/model';
import { alignUp } from '../formats/binary/writer';

const [GLB, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
const [VERTEX_DATA, INDEX_DATA] = [34962, 34963];
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };

/** Adds `item` to one of a glTF's lists, and gives the index by which the others name it. */
export const indexIn = <Item>(list: Item[], item: Item): number => list.push(item) - 1;

/**
 * A binary glTF that is written as it is built. glTF-Transform's document tracks every link between its objects, which
 * took a third of the time of converting a game.
 */
export class GltfFile {
  readonly scenes: GLTF.IScene[] = [];
  readonly nodes: GLTF.INode[] = [];
  readonly meshes: GLTF.IMesh[] = [];
  readonly materials: GLTF.IMaterial[] = [];
  readonly textures: GLTF.ITexture[] = [];
  readonly samplers: GLTF.ISampler[] = [];
  readonly extensionsUsed = new Set<string>();

  private readonly images: GLTF.IImage[] = [];
  private readonly accessors: GLTF.IAccessor[] = [];
  private readonly bufferViews: GLTF.IBufferView[] = [];
  private readonly data: Uint8Array[] = [];
  private dataSize = 0;

  addImage(name: string, png: Bytes): number {
    return indexIn(this.images, { name, mimeType: 'image/png', bufferView: this.addView(png) });
  }

  addAccessor(type: keyof typeof WIDTHS, array: Floats | Indices): number {
    const componentType = array instanceof Float32Array ? 5126 : array instanceof Uint32Array ? 5125 : 5123;
    const bufferView = this.addView(array, type === 'SCALAR' ? INDEX_DATA : VERTEX_DATA);
    return indexIn(this.accessors, { type, componentType, count: array.length / WIDTHS[type], bufferView });
  }

  /** Positions must state their bounds. */
  addPositions(positions: Floats): number {
    const index = this.addAccessor('VEC3', positions);
    Object.assign(this.accessors[index], boundsOf(positions));
    return index;
  }

  /** The first scene is the default one. */
  finish(): Bytes {
    const { scenes, nodes, meshes, materials, textures, samplers, images, accessors, bufferViews, dataSize } = this;
    const buffers = dataSize > 0 ? [{ byteLength: dataSize }] : [];
    const extensionsUsed = [...this.extensionsUsed];
    const lists = {
      scenes,
      nodes,
      meshes,
      materials,
      textures,
      samplers,
      images,
      accessors,
      bufferViews,
      buffers,
      extensionsUsed,
    };
    const json = new TextEncoder().encode(
      JSON.stringify({
        asset: { version: '2.0', generator: 'Mashed Viewer' },
        scene: 0,
        // A list may be left out, but not be empty.
        ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)),
      }),
    );

    const jsonEnd = 20 + alignUp(json.length, 4);
    const file = new Uint8Array(jsonEnd + (dataSize > 0 ? 8 + dataSize : 0));
    const words = new Uint32Array(file.buffer);
    words.set([GLB, 2, file.length, jsonEnd - 20, JSON_CHUNK]);
    file.fill(0x20, 20, jsonEnd).set(json, 20);
    if (dataSize > 0) words.set([dataSize, BINARY_CHUNK], jsonEnd / 4);
    for (const [index, bytes] of this.data.entries())
      file.set(bytes, jsonEnd + 8 + (bufferViews[index].byteOffset ?? 0));
    return file;
  }

  private addView({ buffer, byteOffset, byteLength }: ArrayBufferView, target?: number): number {
    this.data.push(new Uint8Array(buffer, byteOffset, byteLength));
    const view = { buffer: 0, byteOffset: this.dataSize, byteLength, target };
    this.dataSize += alignUp(byteLength, 4);
    return indexIn(this.bufferViews, view);
  }
}
