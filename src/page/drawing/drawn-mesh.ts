import {
  BackSide,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  FrontSide,
  InstancedBufferAttribute,
  InstancedMesh,
  type Matrix3,
  type ShaderMaterial,
  Mesh as ThreeMesh,
} from 'three';
import type { Matrix, Mesh, MorphStep } from '../../core/assets/model';
import { looped, uvTransformAt } from '../../core/assets/motion';
import { isBareWorld } from '../../core/assets/surface';
import { type SurfaceContext, surfaceMaterials } from './surface-material';

function geometryOf({ positions, normals, colours, uvs, indices, parts, morphTargets }: Mesh): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  if (normals) geometry.setAttribute('normal', new BufferAttribute(normals, 3));
  if (colours) geometry.setAttribute('prelight', new BufferAttribute(colours, 4, true));
  for (const [set, values] of uvs.slice(0, 2).entries())
    geometry.setAttribute(set ? 'secondUv' : 'uv', new BufferAttribute(values, 2));
  if (morphTargets.length > 0)
    geometry.morphAttributes.position = morphTargets.map((target) => new BufferAttribute(target, 3));
  for (const [index, { start, count }] of parts.entries()) if (count > 0) geometry.addGroup(start, count, index);
  return geometry;
}

/** The steps of a morph animation. If the file stores none, each target is shown in turn for a second. */
function morphStepsOf({ morphSteps, morphTargets }: Mesh): MorphStep[] {
  if (morphTargets.length === 0) return [];
  const stored = morphSteps.filter(({ seconds }) => seconds > 0);
  return stored.length > 0
    ? stored
    : [0, ...morphTargets].map((_, from) => ({ from, to: (from + 1) % (morphTargets.length + 1), seconds: 1 }));
}

/** One mesh on the GPU, with its animations. */
export class DrawnMesh {
  readonly object: ThreeMesh<BufferGeometry, ShaderMaterial[]>;
  private readonly morphSteps: MorphStep[];
  private readonly uvMovers: ((time: number) => void)[];

  constructor(
    readonly mesh: Mesh,
    context: SurfaceContext,
    instances?: Matrix[],
  ) {
    const materials = surfaceMaterials(mesh, context);
    if (instances) {
      this.object = new InstancedMesh(geometryOf({ ...mesh, morphTargets: [] }), materials, instances.length);
      this.setInstances(instances);
    } else this.object = new ThreeMesh(geometryOf(mesh), materials);
    this.morphSteps = instances ? [] : morphStepsOf(mesh);
    this.uvMovers = mesh.parts.flatMap((part, index) =>
      mesh.materials[part.material].uvAnimations
        .flatMap((name) => context.scene.uvAnimations.get(name.toLowerCase()) ?? [])
        .flatMap((animation) =>
          animation.curves.map((curve) => (time: number) => {
            const [a, b, c, d, e, f] = uvTransformAt(animation, curve, time);
            const transform: Matrix3 =
              materials[index].uniforms[curve.channel === 1 ? 'secondUvTransform' : 'uvTransform'].value;
            transform.set(a, c, e, b, d, f, 0, 0, 1);
          }),
        ),
    );
  }

  /** Uploads only the matrices. The geometry and the textures stay on the GPU. */
  setInstances(instances: Matrix[]): void {
    const { object } = this;
    if (!(object instanceof InstancedMesh)) return;
    if (instances.length > object.instanceMatrix.count) {
      // This frees the buffer of matrices, which cannot grow, and nothing else.
      object.dispose();
      object.instanceMatrix = new InstancedBufferAttribute(new Float32Array(instances.length * 16), 16);
    }
    object.instanceMatrix.set(instances.flat()).needsUpdate = true;
    object.count = instances.length;
    object.computeBoundingSphere();
  }

  setStyle(isWireframe: boolean, isTwoSided: boolean): void {
    // three.js swaps front and back faces under a mirroring matrix. RenderWare does not, so this undoes the swap.
    const front = this.object.matrixWorld.determinant() < 0 ? BackSide : FrontSide;
    const side = isTwoSided || isBareWorld(this.mesh) ? DoubleSide : front;
    for (const material of this.object.material)
      Object.assign(material, { wireframe: isWireframe, side, forceSinglePass: true });
  }

  moveTo(time: number): void {
    for (const move of this.uvMovers) move(time);
    let left = looped(
      time,
      this.morphSteps.reduce((sum, { seconds }) => sum + seconds, 0),
    );
    for (const { from, to, seconds } of this.morphSteps) {
      if (left >= 0 && left < seconds) {
        const share = left / seconds;
        this.object.morphTargetInfluences = this.mesh.morphTargets.map(
          (_, at) => (at + 1 === from ? 1 - share : 0) + (at + 1 === to ? share : 0),
        );
      }
      left -= seconds;
    }
  }

  dispose(): void {
    this.object.removeFromParent().geometry.dispose();
    if (this.object instanceof InstancedMesh) this.object.dispose();
  }
}
