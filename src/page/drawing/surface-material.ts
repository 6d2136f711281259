import { Matrix3, ShaderMaterial, Uniform, Vector2, Vector3 } from 'three';
import type { Mesh, MeshPart } from '../../core/assets/model';
import type { Scene } from '../../core/assets/scene';
import { isBareWorld, surfaceAlpha, tintOf } from '../../core/assets/surface';
import { DEFAULT_LIGHTING } from '../../games/mashed/assets/default-lighting';
import type { GpuTextures } from './gpu-textures';
import { FRAGMENT_SHADER, VERTEX_SHADER } from './surface-shader';

const MISSING_GREY = 0.72;
/** A world without textures, such as the gates', can be nearly black, so its colours are brightened by this much. */
const BARE_LIFT = 0.22;

export const newSceneUniforms = () => ({
  ambient: new Uniform(new Vector3(...DEFAULT_LIGHTING.ambient)),
  sunColour: new Uniform(new Vector3(...DEFAULT_LIGHTING.sun)),
  sunDirection: new Uniform(new Vector3(...DEFAULT_LIGHTING.direction)),
  fogRange: new Uniform(new Vector2()),
  fogColour: new Uniform(new Vector3()),
  showsTextures: new Uniform(true),
  showsVertexColours: new Uniform(true),
  showsChecker: new Uniform(false),
});

export type SceneUniforms = ReturnType<typeof newSceneUniforms>;

export interface SurfaceContext {
  scene: Scene;
  textures: GpuTextures;
  uniforms: SceneUniforms;
}

/**
 * Makes a material for each part of a mesh. Do not dispose of them: that would free the shared shader program, and
 * they hold nothing else on the GPU.
 */
export function surfaceMaterials(mesh: Mesh, { scene, textures, uniforms }: SurfaceContext): ShaderMaterial[] {
  const isBare = isBareWorld(mesh);
  const isLit = mesh.isLit && (mesh.normals ?? mesh.colours) !== undefined;
  return mesh.parts.map((part: MeshPart) => {
    const material = mesh.materials[part.material];
    const { texture, dual, environment } = material;
    const [baseMap, dualMap, environmentMap] = [texture, dual?.texture, environment?.texture].map((use) =>
      textures.get(use),
    );
    const shade = (value: number): number =>
      isBare ? BARE_LIFT + value * (1 - BARE_LIFT) : texture && !baseMap ? value * MISSING_GREY : value;
    const own = {
      baseMap,
      dualMap,
      environmentMap,
      hasBase: baseMap !== null,
      dualFactors: dual && dualMap ? [dual.source, dual.destination] : [0, 0],
      environmentStrength: environment && environmentMap ? environment.strength : 0,
      tint: tintOf(mesh, material, isBare).map((value, channel) => (channel < 3 ? shade(value) : value)),
      isPrelit: mesh.colours !== undefined && !isBare,
      isLit,
      hasNormals: mesh.normals !== undefined,
      hasSecondUv: mesh.uvs.length > 1,
      // With no light, colour or texture, a shape would be a flat silhouette.
      isFaceShaded: isBare || (!isLit && !mesh.colours && !baseMap),
      isSky: false,
      isSprite: false,
      uvTransform: new Matrix3(),
      secondUvTransform: new Matrix3(),
    };
    return new ShaderMaterial({
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      uniforms: {
        ...uniforms,
        ...Object.fromEntries(Object.entries(own).map(([name, value]) => [name, new Uniform(value)])),
      },
      transparent: !isBare && surfaceAlpha(mesh, part, scene.textures) !== 'opaque',
    });
  });
}
