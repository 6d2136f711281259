import {
  Box3,
  type Camera,
  CustomBlending,
  Group,
  type Intersection,
  Object3D,
  OneFactor,
  Raycaster,
  Vector3,
} from 'three';
import { boundsOf, positionOf, transformPoints, worldMatrices } from '../../core/assets/geometry';
import { type Lighting } from '../../core/assets/lighting';
import {
  type Matrix,
  type Mesh,
  type MeshPart,
  type ModelNode,
  type Sector,
  type Vector,
} from '../../core/assets/model';
import { looped, poseAt } from '../../core/assets/motion';
import {
  type Hideable,
  isPresent,
  type Placement,
  type Scene,
  sectorOf,
  withoutHiddenSectors,
} from '../../core/assets/scene';
import { DEFAULT_LIGHTING } from '../../games/mashed/assets/default-lighting';
import { DrawnMesh } from './drawn-mesh';
import { GpuTextures } from './gpu-textures';
import { newSceneUniforms, type SurfaceContext } from './surface-material';

export type Style = Record<
  'showsWireframe' | 'showsVertexColours' | 'showsTextures' | 'showsChecker' | 'isTwoSided' | 'hasHeadlamp',
  boolean
>;

/** A model node that has a mesh. The mesh is uploaded to the GPU when it is first shown. */
export interface MeshNode {
  placement: Placement;
  node: ModelNode;
  holder: Object3D;
  drawn?: DrawnMesh;
}

export interface Pick3d {
  placement: Placement;
  node: ModelNode;
  part?: MeshPart;
  sector?: Sector;
  instance?: number;
  point?: Vector;
}

const CLEAR_ALPHA = 32;
const ABOVE_ALL = 100_000;
const HEADLAMP = new Vector3(0.3, -0.5, -0.8).normalize();

/**
 * The nodes to hide at first. `chosen` has a step for each of a track's sequences, and defaults to the start of a
 * race.
 */
export const hiddenByDefault = ({ placements }: Scene, chosen?: number[]): Set<Hideable> =>
  new Set(
    placements.flatMap(({ model, presence }) =>
      model.nodes.filter(({ isHidden }) => (presence ? !isPresent(presence, chosen) : isHidden)),
    ),
  );

function holderOf(matrix: Matrix): Object3D {
  const holder = Object.assign(new Object3D(), { matrixAutoUpdate: false });
  holder.matrix.fromArray(matrix);
  return holder;
}

/** The positions of everything in the scene that has no surface: lights, cameras and guides. */
function markedPoints({ placements, guides }: Scene): number[] {
  const markers = placements.flatMap(({ model }) =>
    worldMatrices(model).filter((_, index) => ['light', 'camera'].includes(model.nodes[index].kind)),
  );
  const ofGuides = guides.flatMap((guide) =>
    guide.kind === 'matrices'
      ? guide.matrices.flatMap(positionOf)
      : Array.from(guide.kind === 'path' ? guide.keys.positions : guide.points),
  );
  return [...markers.flatMap(positionOf), ...ofGuides].map((value) => (Number.isFinite(value) ? value : 0));
}

/** Whether a ray has hit a mesh where its texture is all but transparent. */
function isClearAt({ face, uv }: Intersection, mesh: Mesh | undefined, { textures }: Scene): boolean {
  const name = face && mesh?.materials[mesh.parts[face.materialIndex].material].texture?.name;
  const level = name ? textures.get(name.toLowerCase())?.picture.levels.at(0) : undefined;
  if (!uv || level?.encoding !== 'rgba') return false;
  const texel = (share: number, size: number): number => Math.floor((share - Math.floor(share)) * size);
  return level.data[(texel(uv.y, level.height) * level.width + texel(uv.x, level.width)) * 4 + 3] < CLEAR_ALPHA;
}

/** A scene as three.js objects. */
export class DrawnScene {
  readonly root = new Group();
  readonly meshNodes: MeshNode[] = [];
  readonly uniforms = newSceneUniforms();
  private readonly context: SurfaceContext;
  private readonly placementGroups = new Map<Placement, Object3D>();
  private sunDirection = DEFAULT_LIGHTING.direction;
  private style?: Style;

  constructor(
    readonly scene: Scene,
    lighting?: Lighting,
  ) {
    this.context = { scene, textures: new GpuTextures(scene.textures), uniforms: this.uniforms };
    if (lighting) {
      this.uniforms.ambient.value.set(...lighting.ambient);
      this.uniforms.sunColour.value.set(...lighting.sun);
      this.sunDirection = lighting.direction;
    }
    for (const placement of scene.placements) {
      const { model, instances } = placement;
      const group = Object.assign(new Group(), { matrixAutoUpdate: false });
      const matrices = worldMatrices(model);
      const meshNodes = model.nodes.flatMap((node, index) =>
        node.mesh ? { placement, node, holder: instances ? new Object3D() : holderOf(matrices[index]) } : [],
      );
      for (const meshNode of instances ? meshNodes.slice(0, 1) : meshNodes) {
        group.add(meshNode.holder);
        this.meshNodes.push(meshNode);
      }
      this.placementGroups.set(placement, group);
      this.root.add(group);
    }
    this.moveTo(0);
  }

  show(hidden: ReadonlySet<Hideable>, style?: Style): void {
    this.style = style;
    for (const name of ['showsVertexColours', 'showsTextures', 'showsChecker'] as const)
      if (style) this.uniforms[name].value = style[name];
    for (const meshNode of this.meshNodes) {
      const { node, placement, holder } = meshNode;
      const mesh = node.mesh && !hidden.has(node) ? withoutHiddenSectors(node.mesh, hidden) : undefined;
      if (mesh !== meshNode.drawn?.mesh) {
        meshNode.drawn?.dispose();
        meshNode.drawn = mesh && new DrawnMesh(mesh, this.context, placement.instances);
        if (meshNode.drawn) holder.add(meshNode.drawn.object).updateMatrixWorld(true);
        if (meshNode.drawn && placement.isSky) this.makeSky(meshNode.drawn, this.meshNodes.indexOf(meshNode));
        // A sprite turns to face the camera, and so may reach into a view or a tile that its stored shape misses.
        if (meshNode.drawn && placement.isSprite) meshNode.drawn.object.frustumCulled = false;
        for (const { uniforms } of meshNode.drawn?.object.material ?? [])
          uniforms.isSprite.value = placement.isSprite ?? false;
      }
      meshNode.drawn?.setStyle(style?.showsWireframe ?? false, placement.isTwoSided || (style?.isTwoSided ?? false));
    }
  }

  /**
   * The box around the meshes that `isCounted` accepts. If there are none, it is around the lights, cameras and
   * guides.
   */
  boundsOf(isCounted: (meshNode: MeshNode) => boolean): Box3 {
    const box = new Box3();
    const include = (points: ArrayLike<number>): void => {
      const { min, max } = boundsOf(points);
      if (points.length > 0) box.expandByPoint(new Vector3(...min)).expandByPoint(new Vector3(...max));
    };
    for (const { node, holder, placement } of this.meshNodes.filter(isCounted)) {
      if (placement.instances) include(placement.instances.flatMap(positionOf));
      else if (node.mesh) include(transformPoints(node.mesh.positions, holder.matrixWorld.elements));
    }
    if (!box.isEmpty()) return box;
    include(markedPoints(this.scene));
    if (box.isEmpty()) include([0, 0, 0]);
    return box.expandByScalar(Math.max(1, box.getSize(new Vector3()).length() / 20));
  }

  moveTo(time: number, camera?: Camera): void {
    for (const [{ follows, isSky }, group] of this.placementGroups) {
      if (follows) group.matrix.fromArray(poseAt(follows, looped(time, follows.seconds)));
      else if (isSky && camera) group.matrix.setPosition(camera.position);
    }
    this.root.updateMatrixWorld(true);
    for (const { drawn } of this.meshNodes) drawn?.moveTo(time);
    const sun = this.uniforms.sunDirection.value;
    if (camera && this.style?.hasHeadlamp) sun.copy(HEADLAMP).applyQuaternion(camera.quaternion);
    else sun.set(...this.sunDirection);
  }

  pick(ray: Raycaster): Pick3d | undefined {
    const meshNodes = this.meshNodes.filter(({ placement }) => !placement.isSky);
    const meshNodeOf = (hit: Intersection) => meshNodes.find(({ drawn }) => drawn?.object === hit.object);
    const objects = meshNodes.flatMap(({ drawn }) => drawn?.object ?? []);
    // A tree is mostly the clear parts of its textures, which must not take the click from what shows through them.
    const hit = ray
      .intersectObjects(objects, false)
      .find((one) => one.instanceId === undefined || !isClearAt(one, meshNodeOf(one)?.node.mesh, this.scene));
    const meshNode = hit && meshNodeOf(hit);
    const mesh = meshNode?.node.mesh;
    if (!meshNode || !mesh || !hit.face) return undefined;
    return {
      placement: meshNode.placement,
      node: meshNode.node,
      part: mesh.parts[hit.face.materialIndex],
      sector: sectorOf(mesh, hit.face.a),
      instance: hit.instanceId,
      point: hit.point.toArray(),
    };
  }

  /** Moves, adds or takes away the copies of a placement. The placement itself is changed, so what is saved follows. */
  setInstances(placement: Placement, instances: Matrix[]): void {
    const old = placement.instances;
    if (old?.length === instances.length && old.every((matrix, at) => matrix === instances[at])) return;
    placement.instances = instances;
    for (const meshNode of this.meshNodes)
      if (meshNode.placement === placement) meshNode.drawn?.setInstances(instances);
  }

  /** The heights at which a vertical line meets the upper sides of what is shown and stands still, without the props. */
  heightsAt(x: number, z: number): number[] {
    const ground = this.meshNodes.flatMap(({ drawn, placement: { isSky, follows, instances } }) =>
      isSky || (follows ?? instances) ? [] : (drawn?.object ?? []),
    );
    const ray = new Raycaster(new Vector3(x, ABOVE_ALL, z), new Vector3(0, -1, 0));
    return ray.intersectObjects(ground, false).map(({ point }) => point.y);
  }

  dispose(): void {
    this.context.textures.dispose();
    for (const meshNode of this.meshNodes) {
      meshNode.drawn?.dispose();
      meshNode.drawn = undefined;
    }
  }

  private makeSky({ object }: DrawnMesh, layer: number): void {
    Object.assign(object, { renderOrder: layer - this.meshNodes.length, frustumCulled: false });
    for (const material of object.material) {
      // Custom blending keeps the sky in the opaque pass. three.js would draw a transparent layer after the world.
      Object.assign(material, { transparent: false, blending: CustomBlending, depthTest: false, depthWrite: false });
      // A see-through layer of the sky must not make the picture see-through.
      material.blendSrcAlpha = OneFactor;
      material.uniforms.isSky.value = true;
    }
  }
}
