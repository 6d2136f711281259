import { type GLTF, MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';
import type { Bytes } from '../assets/address';
import { determinant, dot, multiply, normalise, positionOf, vectorAt } from '../assets/geometry';
import { IDENTITY, type Matrix, type Mesh, type MeshPart } from '../assets/model';
import { modelParts } from '../assets/model-parts';
import { type Scene } from '../assets/scene';
import { isBareWorld } from '../assets/surface';
import { asSeen, type SceneToSave } from './as-seen';
import { GltfFile, indexIn } from './gltf-file';
import { extrasOf, GltfMaterials, isPrelitOnly, toLinear, unlessEmpty } from './gltf-materials';
import { baked, compactPart, gather, repairedNormals } from './mesh-arrays';
import { placedModels } from './placed-models';

const LINEAR = Float32Array.from({ length: 256 }, (_, byte) => toLinear(byte / 255));

const isIdentity = (matrix: Matrix): boolean => IDENTITY.every((value, at) => value === matrix[at]);

/** Whether a matrix is only a translation, a rotation and a scale, which is all that a glTF node can hold. */
export function isDecomposable(matrix: Matrix): boolean {
  const [x, y, z] = [0, 4, 8].map((at) => normalise(vectorAt(matrix, at)));
  return (
    Math.abs(determinant(matrix)) > 1e-18 &&
    [dot(x, y), dot(y, z), dot(z, x)].every((cosine) => Math.abs(cosine) < 1e-4)
  );
}

/** A glTF node, with what its children inherit: the skew that it could not hold, and whether it is mirrored. */
interface BuiltNode {
  node: GLTF.INode;
  index: number;
  skew?: Matrix;
  isMirrored: boolean;
}

class GlbBuilder {
  readonly file = new GltfFile();
  private readonly materials: GltfMaterials;
  /** A mesh is written once for each way of drawing it: mirrored or not, and with or without its back faces. */
  private readonly meshes = Array.from({ length: 4 }, () => new Map<Mesh, number>());

  constructor(private readonly scene: Scene) {
    this.materials = new GltfMaterials(this.file, scene.textures);
  }

  addScene(name: string, showsAll: boolean): void {
    const scene: GLTF.IScene = { name, nodes: [] };
    for (const { name: file, matrix, model, isTwoSided = false } of placedModels(this.scene)) {
      const top = this.scene.environment ? this.addNode(file, matrix) : undefined;
      if (top) scene.nodes.push(top.index);
      const isKept = model.nodes.map(({ kind, isHidden }) => showsAll || (kind !== 'frame' && !isHidden));
      for (let index = isKept.length - 1; index >= 0; index--)
        if (isKept[index] && model.nodes[index].parent >= 0) isKept[model.nodes[index].parent] = true;

      // A model's parts come back by these names, so each has its own, and the same one in both scenes.
      const names = new Map(top ? [] : modelParts(model).map((part) => [part.node, part.name]));
      const made: (BuiltNode | undefined)[] = [];
      for (const [index, source] of model.nodes.entries()) {
        if (!isKept[index]) continue;
        const parent = made[source.parent] ?? top;
        // An atomic has no matrix of its own, so the first on a frame becomes that frame's mesh.
        const isMerged = parent && source.mesh && isIdentity(source.matrix) && parent.node.mesh === undefined;
        const own = isMerged ? parent : this.addNode(source.name, source.matrix, parent);
        if (!isMerged) (parent ? (parent.node.children ??= []) : scene.nodes).push(own.index);
        else if (own !== top && !source.name.startsWith('atomic ')) own.node.name = source.name;
        own.node.name = names.get(source) ?? own.node.name;
        own.node.extras = unlessEmpty({
          ...own.node.extras,
          ...extrasOf([...source.userData, ...(source.mesh?.userData ?? [])]),
          ...(source.light && { light: source.light }),
        });
        if (source.mesh?.indices.length)
          own.node.mesh = this.meshOf(own.skew ? baked(source.mesh, own.skew) : source.mesh, own, isTwoSided);
        made[index] = own;
      }
    }
    // A scene without nodes must leave their list out, which the types do not allow for.
    this.file.scenes.push(scene.nodes.length > 0 ? scene : ({ name } as GLTF.IScene));
  }

  private addNode(name: string, local: Matrix, parent?: BuiltNode): BuiltNode {
    const matrix = parent?.skew ? multiply(parent.skew, local) : local;
    const node: GLTF.INode = { name };
    const [index, isMirrored] = [indexIn(this.file.nodes, node), parent?.isMirrored ?? false];
    if (!isDecomposable(matrix)) {
      node.translation = positionOf(matrix);
      return { node, index, skew: [...matrix.slice(0, 12), 0, 0, 0, 1], isMirrored };
    }
    if (!isIdentity(matrix)) {
      const [translation, rotation, scale]: [vec3, vec4, vec3] = [
        [0, 0, 0],
        [0, 0, 0, 1],
        [1, 1, 1],
      ];
      MathUtils.decompose(matrix as mat4, translation, rotation, scale);
      const length = Math.hypot(...rotation);
      Object.assign(node, { translation, rotation: rotation.map((value) => value / length), scale });
    }
    return { node, index, isMirrored: isMirrored !== determinant(matrix) < 0 };
  }

  private meshOf(source: Mesh, { node, isMirrored }: BuiltNode, isTwoSided: boolean): number {
    const known = this.meshes[Number(isMirrored) + 2 * Number(isTwoSided)];
    let mesh = known.get(source);
    if (mesh !== undefined) return mesh;
    const repaired = { ...source, normals: repairedNormals(source) };
    const targetNames = source.morphTargets.map((_, index) => `target ${index + 1}`);
    mesh = indexIn(this.file.meshes, {
      name: node.name,
      primitives: source.parts
        .filter(({ count }) => count > 0)
        .map((part) => this.primitiveOf(repaired, part, isMirrored, isTwoSided)),
      extras: targetNames.length > 0 ? { targetNames } : undefined,
    });
    known.set(source, mesh);
    return mesh;
  }

  private primitiveOf(mesh: Mesh, part: MeshPart, isMirrored: boolean, isTwoSided: boolean): GLTF.IMeshPrimitive {
    const { file } = this;
    const { vertices, indices } = compactPart(mesh, part);
    // glTF swaps front and back faces under a mirroring matrix. RenderWare does not, so this undoes the swap.
    if (isMirrored) indices.reverse();
    const positions = gather(mesh.positions, 3, vertices);
    const attributes: Record<string, number> = { POSITION: file.addPositions(positions) };
    if (mesh.normals) attributes.NORMAL = file.addAccessor('VEC3', gather(mesh.normals, 3, vertices));
    for (const [set, uvs] of mesh.uvs.entries())
      attributes[`TEXCOORD_${set}`] = file.addAccessor('VEC2', gather(uvs, 2, vertices));
    if (mesh.colours && !isBareWorld(mesh)) {
      const colours = gather(mesh.colours, 4, vertices);
      for (let at = 0; at < colours.length; at++) colours[at] = at % 4 === 3 ? colours[at] / 255 : LINEAR[colours[at]];
      // The game adds the vertex colours of a lit mesh to its light. As COLOR_0 they would multiply it, and darken the
      // model.
      attributes[isPrelitOnly(mesh) ? 'COLOR_0' : '_PRELIGHT'] = file.addAccessor('VEC4', colours);
    }
    const targets = mesh.morphTargets.map((target) => ({
      POSITION: file.addPositions(gather(target, 3, vertices).map((value, at) => value - positions[at])),
    }));
    return {
      attributes,
      indices: file.addAccessor('SCALAR', indices),
      material: this.materials.of(mesh, part, isTwoSided),
      targets: targets.length > 0 ? targets : undefined,
    };
  }
}

/**
 * Writes a binary glTF whose default scene has the visible parts. With `keepsHidden`, a second scene also has any
 * hidden ones.
 */
export function encodeGlb(scene: SceneToSave, keepsHidden: boolean): Bytes {
  const builder = new GlbBuilder(asSeen(scene));
  builder.addScene('Shown', false);
  if (keepsHidden && placedModels(scene).some(({ model }) => model.nodes.some(({ isHidden }) => isHidden)))
    builder.addScene('All parts', true);
  return builder.file.finish();
}
