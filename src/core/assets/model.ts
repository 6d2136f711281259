import type { Bytes } from './address';

export type Floats = Float32Array<ArrayBuffer>;
export type Indices = Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;
export type Vector = [number, number, number];
/** Sixteen numbers, column by column, as in glTF and three.js. */
export type Matrix = number[];
export type UserData = { name: string; values: (number | string)[] }[];

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export interface Box {
  min: Vector;
  max: Vector;
}

export interface TextureUse {
  name: string;
  sampler: number;
}

export interface Material {
  /** RGBA, 0 to 255. */
  colour: number[];
  texture?: TextureUse;
  /** A second layer, with RenderWare's blend factors. */
  dual?: { texture: TextureUse; source: number; destination: number };
  environment?: { texture: TextureUse; strength: number };
  bump?: { texture: TextureUse; strength: number };
  /** Names of UV animations. */
  uvAnimations: string[];
  userData: UserData;
}

/** A run of `indices` drawn with one material. */
export interface MeshPart {
  material: number;
  start: number;
  count: number;
}

export interface MorphStep {
  from: number;
  to: number;
  seconds: number;
}

export interface Sector {
  box: Box;
  firstVertex: number;
  vertexCount: number;
  triangleCount: number;
  userData: UserData;
  /** The leaves of its collision tree, if it has one. */
  collisionBoxes: Box[];
}

export interface Mesh {
  positions: Floats;
  normals?: Floats;
  /** RGBA bytes in gamma space. */
  colours?: Bytes;
  uvs: Floats[];
  indices: Indices;
  parts: MeshPart[];
  materials: Material[];
  isLit: boolean;
  isTinted: boolean;
  /** The morph targets after the first, which is `positions`. */
  morphTargets: Floats[];
  morphSteps: MorphStep[];
  userData: UserData;
  /** A world's sectors share one mesh, so that it needs only one draw call for each material. */
  sectors?: Sector[];
}

export interface Light {
  type: 'directional' | 'ambient' | 'point' | 'spot';
  /** Each channel runs from 0 to 1. */
  colour: Vector;
  radius: number;
}

export interface ModelNode {
  kind: 'frame' | 'atomic' | 'world' | 'light' | 'camera';
  name: string;
  /** The index of an earlier node, or -1 for a root. */
  parent: number;
  matrix: Matrix;
  userData: UserData;
  mesh?: Mesh;
  light?: Light;
  /** Not drawn until the user asks. */
  isHidden?: boolean;
}

export interface Model {
  nodes: ModelNode[];
}

export const meshesOf = ({ nodes }: Model): Mesh[] => [...new Set(nodes.flatMap((node) => node.mesh ?? []))];

export const usedMaterials = (mesh: Mesh): Material[] => mesh.parts.map((part) => mesh.materials[part.material]);

export const texturesOf = ({ texture, dual, environment }: Material): TextureUse[] =>
  [texture, dual?.texture, environment?.texture].filter((use) => use !== undefined);
