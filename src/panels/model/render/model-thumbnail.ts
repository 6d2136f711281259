import { Color, PerspectiveCamera, Vector3, WebGLRenderTarget } from 'three';
import type { RgbaLevel } from '../../../assets/pictures';
import type { Scene } from '../../../assets/scene';
import { fitDepthRange, frameBox, THREE_QUARTERS } from './camera-rig';
import { DrawnScene, hiddenByDefault } from './drawn-scene';
import { graphics } from './renderer';

const STYLE = {
  showsWireframe: false,
  showsVertexColours: true,
  showsTextures: true,
  showsChecker: false,
  isTwoSided: false,
  hasHeadlamp: true,
};
const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

async function draw(scene: Scene, side: number): Promise<RgbaLevel | undefined> {
  const { renderer } = await graphics();
  const [drawn, hidden] = [
    new DrawnScene({ ...scene, placements: scene.placements.filter(({ isSky, follows }) => !isSky && !follows) }),
    hiddenByDefault(scene),
  ];
  if (drawn.slots.length === 0) return undefined;
  const target = new WebGLRenderTarget(side, side, { samples: 4 });
  try {
    const camera = new PerspectiveCamera(30);
    const bounds = drawn.boundsOf(({ node }) => !hidden.has(node));
    frameBox(camera, bounds, new Vector3(...THREE_QUARTERS));
    fitDepthRange(camera, bounds);
    drawn.show(hidden, STYLE);
    drawn.moveTo(0, camera);
    await nextFrame();
    renderer.setRenderTarget(target);
    renderer.setClearColor(new Color(), 0);
    renderer.render(drawn.root, camera);
    renderer.setRenderTarget(null);
    const rows = new Uint8Array(side * side * 4);
    await renderer.readRenderTargetPixelsAsync(target, 0, 0, side, side, rows);
    const data = new Uint8Array(rows.length);
    for (let y = 0; y < side; y++) data.set(rows.subarray(y * side * 4, (y + 1) * side * 4), (side - 1 - y) * side * 4);
    return { encoding: 'rgba', width: side, height: side, data };
  } finally {
    target.dispose();
    drawn.dispose();
  }
}

let queue: Promise<unknown> = Promise.resolve();

/** One at a time, with the page's one context. `load` is not called if the thumbnail is no longer wanted by its turn. */
export function modelThumbnail(
  load: () => Promise<Scene | undefined>,
  side: number,
  signal: AbortSignal,
): Promise<RgbaLevel | undefined> {
  const drawing = queue.then(async () => {
    signal.throwIfAborted();
    const scene = await load();
    return scene && draw(scene, side);
  });
  queue = drawing.catch(() => undefined);
  return drawing;
}
