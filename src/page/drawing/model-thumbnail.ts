import { PerspectiveCamera, Vector3, WebGLRenderer, WebGLRenderTarget } from 'three';
import type { RgbaLevel } from '../../core/assets/pictures';
import type { Scene } from '../../core/assets/scene';
import { DrawnScene, hiddenByDefault } from './drawn-scene';
import { fitDepthRange, frameBox, THREE_QUARTERS } from './framing';

const STYLE = {
  showsWireframe: false,
  showsVertexColours: true,
  showsTextures: true,
  showsChecker: false,
  isTwoSided: false,
  hasHeadlamp: true,
};

let renderer: WebGLRenderer | undefined;

/** Draws a square picture of a model. It runs in a worker, which has its own WebGL context. */
export function modelThumbnail(scene: Scene, side: number): RgbaLevel | undefined {
  const [drawn, hidden] = [
    new DrawnScene({ ...scene, placements: scene.placements.filter(({ isSky, follows }) => !isSky && !follows) }),
    hiddenByDefault(scene),
  ];
  if (drawn.meshNodes.length === 0) return undefined;
  const target = new WebGLRenderTarget(side, side, { samples: 4 });
  try {
    const camera = new PerspectiveCamera(30);
    const bounds = drawn.boundsOf(({ node }) => !hidden.has(node));
    frameBox(camera, bounds, new Vector3(...THREE_QUARTERS));
    fitDepthRange(camera, bounds);
    drawn.show(hidden, STYLE);
    drawn.moveTo(0, camera);
    renderer ??= new WebGLRenderer({ canvas: new OffscreenCanvas(1, 1), alpha: true });
    renderer.setRenderTarget(target);
    renderer.setClearColor(0xffffff, 0);
    renderer.render(drawn.root, camera);
    const rows = new Uint8Array(side * side * 4);
    renderer.readRenderTargetPixels(target, 0, 0, side, side, rows);
    const data = new Uint8Array(rows.length);
    for (let y = 0; y < side; y++) data.set(rows.subarray(y * side * 4, (y + 1) * side * 4), (side - 1 - y) * side * 4);
    return { encoding: 'rgba', width: side, height: side, data };
  } finally {
    target.dispose();
    drawn.dispose();
  }
}
