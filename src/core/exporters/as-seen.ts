// A panel's Save gives what is on screen. Some of that is drawn in ways that glTF and OBJ lack, and is rebuilt here.
import type { Mesh } from '../assets/model';
import type { Scene } from '../assets/scene';
import { DualLayers } from './dual-layers';
import { withSkyAround } from './sky';

/** The panel's switches that change the model itself. The others, such as the wireframe, only help to inspect it. */
export interface Look {
  showsTextures: boolean;
  showsVertexColours: boolean;
  isTwoSided: boolean;
}

/**
 * A scene to write to a file. A panel's Save sets `look`. An export does not, and keeps the meshes and textures as
 * stored.
 */
export type SceneToSave = Scene & { look?: Look };

/** The scene that looks, in an ordinary viewer, as it does in the panel. */
export function asSeen(scene: SceneToSave): Scene {
  const { look } = scene;
  if (!look) return scene;
  const textures: Scene['textures'] = new Map(look.showsTextures ? scene.textures : []);
  const layers = new DualLayers(textures);
  const meshes = new Map<Mesh, Mesh>();
  const seen = (mesh: Mesh): Mesh => {
    const made = meshes.get(mesh) ?? layers.flatten(look.showsVertexColours ? mesh : { ...mesh, colours: undefined });
    meshes.set(mesh, made);
    return made;
  };
  const placements = withSkyAround(scene).map((placement) => ({
    ...placement,
    isTwoSided: placement.isTwoSided || look.isTwoSided,
    model: {
      nodes: placement.model.nodes.map((node) =>
        node.mesh && !node.isHidden ? { ...node, mesh: seen(node.mesh) } : node,
      ),
    },
  }));
  return { ...scene, placements, textures };
}
