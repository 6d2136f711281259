import type { Lighting } from './lighting';
import type { Floats, Matrix, Mesh, Model, ModelNode, Sector, Vector } from './model';
import type { Path, UvAnimation } from './motion';
import type { AlphaKind, Picture, UnpackedLevel } from './pictures';

export interface Fog {
  near: number;
  far: number;
  colour: Vector;
}

export interface Environment {
  lighting?: Lighting;
  fog?: Fog;
}

/** Says when a thing is present: in these steps of one of the scene's sequences of changes. */
export interface Presence {
  sequence: number;
  steps: number[];
}

/** `chosen` has a step for each sequence. A sequence that it lacks is at its start. */
export const isPresent = (presence: Presence | undefined, chosen: number[] = []): boolean =>
  presence?.steps.includes(chosen[presence.sequence] ?? 0) ?? true;

/** One file's model within a scene. */
export interface Placement {
  name: string;
  model: Model;
  /** The entry that it came from, in a scene of several. */
  path?: string;
  /** The model's first atomic is drawn once for each of these matrices, which replace its frame. */
  instances?: Matrix[];
  follows?: Path;
  /** Drawn first, around the camera, without fog or depth. */
  isSky?: boolean;
  isTwoSided?: boolean;
  /** Each instance turns to face the camera, and keeps only the X and Y of its vertices. */
  isSprite?: boolean;
  /** If it is absent at the first step, its nodes start hidden. No other placement shares those nodes. */
  presence?: Presence;
}

/** Something with a place but no surface. */
export type Guide = { name: string; path?: string } & (
  | { kind: 'path'; keys: Path }
  | { kind: 'curve'; points: Floats }
  | { kind: 'matrices'; matrices: Matrix[] }
);

export interface SceneTexture {
  picture: Picture;
  alpha: AlphaKind;
  /** The entry that holds it. */
  path: string;
  /** The largest level with its palette, where the picture has been turned into RGBA for drawing. */
  paletted?: UnpackedLevel;
}

/** A format gives the placements and guides; `compose` finds the rest by name. Keys are in lower case. */
export interface Scene {
  kind: 'scene';
  placements: Placement[];
  guides: Guide[];
  textures: Map<string, SceneTexture>;
  uvAnimations: Map<string, UvAnimation>;
  missingTextures: string[];
  missingAnimations: string[];
  /** Set where the scene is a whole place, put together from many files. */
  environment?: Environment;
}

export const sceneOf = (placements: Placement[], guides: Guide[] = []): Scene => ({
  kind: 'scene',
  placements,
  guides,
  textures: new Map(),
  uvAnimations: new Map(),
  missingTextures: [],
  missingAnimations: [],
});

export const nodesOf = ({ placements }: Scene): ModelNode[] => placements.flatMap(({ model }) => model.nodes);

/** What the user can turn off. */
export type Hideable = ModelNode | Sector;

export function sectorOf({ sectors }: Mesh, vertex: number): Sector | undefined {
  return sectors?.findLast(({ firstVertex, vertexCount }) => vertexCount > 0 && firstVertex <= vertex);
}

/** A copy of the mesh with only the triangles whose first vertex passes the test. */
export function keepTriangles(mesh: Mesh, passes: (vertex: number) => boolean): Mesh {
  const indices = mesh.indices.slice();
  let size = 0;
  const parts = mesh.parts.map(({ material, start, count }) => {
    const first = size;
    for (let at = start; at < start + count; at += 3) {
      if (passes(indices[at])) indices.copyWithin((size += 3) - 3, at, at + 3);
    }
    return { material, start: first, count: size - first };
  });
  return { ...mesh, indices: indices.slice(0, size), parts };
}

/** The same mesh object, unless some of its sectors are hidden. */
export function withoutHiddenSectors(mesh: Mesh, hidden: ReadonlySet<Hideable>): Mesh {
  const sectors = mesh.sectors?.filter((sector) => hidden.has(sector)) ?? [];
  if (sectors.length === 0) return mesh;
  const isHidden = new Uint8Array(mesh.positions.length / 3);
  for (const { firstVertex, vertexCount } of sectors) isHidden.fill(1, firstVertex, firstVertex + vertexCount);
  return keepTriangles(mesh, (vertex) => !isHidden[vertex]);
}

/** What is on screen, as a scene of its own, for saving. */
export function asShown(scene: Scene, hidden: ReadonlySet<Hideable>): Scene {
  const shown = (node: ModelNode): ModelNode => ({
    ...node,
    isHidden: hidden.has(node),
    mesh: node.mesh && withoutHiddenSectors(node.mesh, hidden),
  });
  return {
    ...scene,
    placements: scene.placements.map((placement) => ({
      ...placement,
      model: { nodes: placement.model.nodes.map(shown) },
    })),
  };
}

/** A drawn scene's textures as a file holds them: one level each, and paletted ones, which pack much faster, as stored. */
export const texturesToSave = ({ textures }: Scene): Scene['textures'] =>
  new Map(
    Array.from(textures, ([name, { picture, paletted, ...rest }]) => [
      name,
      { ...rest, picture: { ...picture, levels: [paletted ?? picture.levels[0]] } },
    ]),
  );
