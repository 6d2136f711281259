import { Box3, BufferAttribute, BufferGeometry, Group, Object3D, Mesh as ThreeMesh } from 'three';
import type { Mesh } from '../../../assets/model';
import type { Scene } from '../../../assets/scene';
import { GpuTextures } from './gpu-textures';
import { newSceneUniforms, surfaceMaterials } from './surface-material';

function geometryOf({ positions, normals, colours, uvs, indices, parts }: Mesh): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  if (normals) geometry.setAttribute('normal', new BufferAttribute(normals, 3));
  if (colours) geometry.setAttribute('prelight', new BufferAttribute(colours, 4, true));
  for (const [set, values] of uvs.slice(0, 2).entries())
    geometry.setAttribute(set ? 'secondUv' : 'uv', new BufferAttribute(values, 2));
  for (const [index, { start, count }] of parts.entries()) geometry.addGroup(start, count, index);
  return geometry;
}

/** A scene as three.js objects. */
export class DrawnScene {
  readonly root = new Group();
  readonly bounds = new Box3();
  private readonly textures: GpuTextures;
  private readonly geometries: BufferGeometry[] = [];

  constructor(scene: Scene) {
    this.textures = new GpuTextures(scene.textures);
    const context = { scene, textures: this.textures, uniforms: newSceneUniforms() };
    for (const { model } of scene.placements) {
      const objects: Object3D[] = [];
      for (const { mesh, matrix, parent, isHidden } of model.nodes) {
        const object =
          mesh && !isHidden ? new ThreeMesh(geometryOf(mesh), surfaceMaterials(mesh, context)) : new Object3D();
        if (object instanceof ThreeMesh) this.geometries.push(object.geometry);
        object.matrixAutoUpdate = false;
        object.matrix.fromArray(matrix);
        objects.push(object);
        (objects[parent] ?? this.root).add(object);
      }
    }
    this.root.updateMatrixWorld(true);
    this.bounds.setFromObject(this.root);
  }

  dispose(): void {
    this.textures.dispose();
    for (const geometry of this.geometries) geometry.dispose();
  }
}
