import type { Model } from './model';
import type { AlphaKind, Picture } from './pictures';

/** One file's model within a scene. */
export interface Placement {
  name: string;
  model: Model;
}

export interface SceneTexture {
  picture: Picture;
  alpha: AlphaKind;
  /** The entry that holds it. */
  path: string;
}

export interface Scene {
  kind: 'scene';
  placements: Placement[];
  /** By the lower-case name that materials use. A format leaves this empty, and `compose` fills it. */
  textures: Map<string, SceneTexture>;
  missingTextures: string[];
}

export const sceneOf = (placements: Placement[]): Scene => ({
  kind: 'scene',
  placements,
  textures: new Map(),
  missingTextures: [],
});
