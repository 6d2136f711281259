import {
  type Accessor,
  Document,
  type Mesh as GltfMesh,
  type Scene as GltfScene,
  Logger,
  type Node,
  WebIO,
} from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import type { Bytes } from '../assets/address';
import { determinant, dot, multiply, normalise, positionOf, vectorAt } from '../assets/geometry';
import { type Floats, IDENTITY, type Indices, type Matrix, type Mesh, type MeshPart } from '../assets/model';
import { modelParts } from '../assets/model-parts';
import { type Scene } from '../assets/scene';
import { isBareWorld } from '../assets/surface';
import { asSeen, type SceneToSave } from './as-seen';
import { extrasOf, GltfMaterials, isPrelitOnly, toLinear } from './gltf-materials';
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
  node: Node;
  skew?: Matrix;
  isMirrored: boolean;
}

class GlbBuilder {
  readonly document = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  private readonly materials: GltfMaterials;
  /** A mesh is written once for each way of drawing it: mirrored or not, and with or without its back faces. */
  private readonly meshes = Array.from({ length: 4 }, () => new Map<Mesh, GltfMesh>());

  constructor(private readonly scene: Scene) {
    this.materials = new GltfMaterials(this.document, scene.textures);
  }

  addScene(name: string, showsAll: boolean): GltfScene {
    const scene = this.document.createScene(name);
    for (const { name: file, matrix, model, isTwoSided = false } of placedModels(this.scene)) {
      const top = this.scene.environment ? this.addNode(file, matrix) : undefined;
      if (top) scene.addChild(top.node);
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
        const isMerged = parent && source.mesh && isIdentity(source.matrix) && !parent.node.getMesh();
        const own = isMerged ? parent : this.addNode(source.name, source.matrix, parent);
        if (!isMerged) (parent?.node ?? scene).addChild(own.node);
        else if (own !== top && !source.name.startsWith('atomic ')) own.node.setName(source.name);
        own.node.setName(names.get(source) ?? own.node.getName());
        own.node.setExtras({
          ...own.node.getExtras(),
          ...extrasOf([...source.userData, ...(source.mesh?.userData ?? [])]),
          ...(source.light && { light: source.light }),
        });
        if (source.mesh?.indices.length)
          own.node.setMesh(this.meshOf(own.skew ? baked(source.mesh, own.skew) : source.mesh, own, isTwoSided));
        made[index] = own;
      }
    }
    return scene;
  }

  private addNode(name: string, local: Matrix, parent?: BuiltNode): BuiltNode {
    const matrix = parent?.skew ? multiply(parent.skew, local) : local;
    const node = this.document.createNode(name);
    const isMirrored = parent?.isMirrored ?? false;
    if (!isDecomposable(matrix))
      return { node: node.setTranslation(positionOf(matrix)), skew: [...matrix.slice(0, 12), 0, 0, 0, 1], isMirrored };
    node.setMatrix(matrix as Parameters<Node['setMatrix']>[0]);
    const [x, y, z, w] = node.getRotation();
    const length = Math.hypot(x, y, z, w);
    return {
      node: node.setRotation([x / length, y / length, z / length, w / length]),
      isMirrored: isMirrored !== determinant(matrix) < 0,
    };
  }

  private meshOf(source: Mesh, { node, isMirrored }: BuiltNode, isTwoSided: boolean): GltfMesh {
    const known = this.meshes[Number(isMirrored) + 2 * Number(isTwoSided)];
    let mesh = known.get(source);
    if (mesh) return mesh;
    mesh = this.document.createMesh(node.getName());
    const repaired = { ...source, normals: repairedNormals(source) };
    for (const part of source.parts)
      if (part.count > 0) mesh.addPrimitive(this.primitiveOf(repaired, part, isMirrored, isTwoSided));
    known.set(source, mesh);
    return mesh;
  }

  private primitiveOf(mesh: Mesh, part: MeshPart, isMirrored: boolean, isTwoSided: boolean) {
    const { vertices, indices } = compactPart(mesh, part);
    // glTF swaps front and back faces under a mirroring matrix. RenderWare does not, so this undoes the swap.
    if (isMirrored) indices.reverse();
    const positions = gather(mesh.positions, 3, vertices);
    const primitive = this.document
      .createPrimitive()
      .setMaterial(this.materials.of(mesh, part, isTwoSided))
      .setIndices(this.accessor('SCALAR', indices));
    primitive.setAttribute('POSITION', this.accessor('VEC3', positions));
    if (mesh.normals) primitive.setAttribute('NORMAL', this.accessor('VEC3', gather(mesh.normals, 3, vertices)));
    for (const [set, uvs] of mesh.uvs.entries())
      primitive.setAttribute(`TEXCOORD_${set}`, this.accessor('VEC2', gather(uvs, 2, vertices)));
    if (mesh.colours && !isBareWorld(mesh)) {
      const colours = gather(mesh.colours, 4, vertices).map((byte, at) => (at % 4 === 3 ? byte / 255 : LINEAR[byte]));
      // The game adds the vertex colours of a lit mesh to its light. As COLOR_0 they would multiply it, and darken the
      // model.
      primitive.setAttribute(isPrelitOnly(mesh) ? 'COLOR_0' : '_PRELIGHT', this.accessor('VEC4', colours));
    }
    for (const [index, target] of mesh.morphTargets.entries()) {
      const moves = gather(target, 3, vertices).map((value, at) => value - positions[at]);
      primitive.addTarget(
        this.document
          .createPrimitiveTarget(`target ${index + 1}`)
          .setAttribute('POSITION', this.accessor('VEC3', moves)),
      );
    }
    return primitive;
  }

  private accessor(type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4', array: Floats | Indices): Accessor {
    const buffer = this.document.getRoot().listBuffers()[0] ?? this.document.createBuffer();
    return this.document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  }
}

/**
 * Writes a binary glTF whose default scene has the visible parts. With `keepsHidden`, a second scene also has any
 * hidden ones.
 */
export function encodeGlb(scene: SceneToSave, keepsHidden: boolean): Promise<Bytes> {
  const builder = new GlbBuilder(asSeen(scene));
  builder.document.getRoot().setDefaultScene(builder.addScene('Shown', false));
  if (keepsHidden && placedModels(scene).some(({ model }) => model.nodes.some(({ isHidden }) => isHidden)))
    builder.addScene('All parts', true);
  return new WebIO().registerExtensions([KHRMaterialsUnlit]).writeBinary(builder.document);
}
