import { PerspectiveCamera, Vector3, WebGLRenderer } from 'three';
import type { RgbaLevel } from '../../core/assets/pictures';
import type { Scene } from '../../core/assets/scene';
import { DrawnScene, hiddenByDefault } from './drawn-scene';
import { fitDepthRange, frameBox, THREE_QUARTERS } from './framing';
import { blankPicture, drawTile } from './tiles';

const STYLE = {
  showsWireframe: false,
  showsVertexColours: true,
  showsTextures: true,
  showsChecker: false,
  isTwoSided: false,
  hasHeadlamp: true,
};

let renderer: WebGLRenderer | undefined;

/** Draws a square picture of a model. It has a WebGL context of its own, in a worker wherever the browser allows. */
export function modelThumbnail(scene: Scene, side: number): RgbaLevel | undefined {
  const [drawn, hidden] = [
    new DrawnScene({ ...scene, placements: scene.placements.filter(({ isSky, follows }) => !isSky && !follows) }),
    hiddenByDefault(scene),
  ];
  if (drawn.meshNodes.length === 0) return undefined;
  try {
    const camera = new PerspectiveCamera(30);
    const bounds = drawn.boundsOf(({ node }) => !hidden.has(node));
    frameBox(camera, bounds, new Vector3(...THREE_QUARTERS));
    fitDepthRange(camera, bounds);
    drawn.show(hidden, STYLE);
    drawn.moveTo(0, camera);
    if (renderer?.getContext().isContextLost()) renderer = undefined;
    renderer ??= new WebGLRenderer({
      canvas: globalThis.document ? undefined : new OffscreenCanvas(1, 1),
      alpha: true,
    });
    renderer.setClearColor(0, 0);
    const picture = blankPicture(side, side);
    drawTile(
      { gl: renderer, scene: drawn.root, camera },
      picture,
      { left: 0, top: 0, width: side, height: side },
      true,
    );
    return picture;
  } finally {
    drawn.dispose();
  }
}
