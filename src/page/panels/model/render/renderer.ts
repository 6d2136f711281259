import { advance, createRoot, type ReconcilerRoot, type RootState } from '@react-three/fiber';
import { WebGLRenderer } from 'three';
import { create } from 'zustand';

/** A browser takes the context away when the GPU is reset or short of memory, and usually gives it back. */
export const useIsContextLost = create<boolean>(() => false);

export interface Graphics {
  /** What is on screen, with the labels over it, as a PNG. */
  screenshot(): Promise<Blob>;
  canvas: HTMLCanvasElement;
  root: ReconcilerRoot<HTMLCanvasElement>;
  getState: () => RootState;
}

async function start(): Promise<Graphics> {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgl2', { antialias: true });
  if (!context) {
    throw new Error(
      '3D needs WebGL 2, which this browser has turned off or lacks. Turning on hardware acceleration in its settings often helps. Saving and the other views still work.',
    );
  }
  const renderer = new WebGLRenderer({ canvas, context, alpha: true });
  const root = createRoot(canvas);
  // The game multiplies colours in gamma space, so nothing is converted or tone-mapped.
  await root.configure({
    gl: renderer,
    legacy: true,
    linear: true,
    flat: true,
    frameloop: 'demand',
    camera: { fov: 40 },
    size: { width: 1, height: 1, top: 0, left: 0 },
  });
  const store = root.render(null);
  canvas.addEventListener('webglcontextlost', () => useIsContextLost.setState(true, true));
  canvas.addEventListener('webglcontextrestored', () => useIsContextLost.setState(false, true));
  const screenshot = async (): Promise<Blob> => {
    if (context.isContextLost()) throw new Error('The 3D view has stopped.');
    // A WebGL canvas is cleared once the browser has shown it, so a frame is drawn just before it is copied.
    advance(performance.now());
    const { width, height } = canvas;
    const picture = new OffscreenCanvas(width, height);
    for (const layer of canvas.parentElement?.querySelectorAll('canvas') ?? [])
      if (layer.width * layer.height > 0) picture.getContext('2d')?.drawImage(layer, 0, 0, width, height);
    return picture.convertToBlob();
  };
  const made = { canvas, root, getState: () => store.getState(), screenshot };
  useStartedGraphics.setState(made, true);
  return made;
}

let started: Promise<Graphics> | undefined;

/** The page's one WebGL context. Its canvas moves to whichever panel needs it. */
export const graphics = (): Promise<Graphics> => (started ??= start());

/** The graphics once they have started, so that every later panel has them in its first render. */
export const useStartedGraphics = create<Graphics | undefined>(() => undefined);
