import { advance, type RootState } from '@react-three/fiber';
import { PerspectiveCamera } from 'three';
import type { RgbaLevel } from '../../../../core/assets/pictures';
import { blankPicture, drawTile, tilesOf } from '../../../drawing/tiles';
import type { Size } from '../../common/use-size';
import { graphics } from '../render/renderer';

export interface Progress {
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

export interface HeldStage extends Pick<RootState, 'gl' | 'scene' | 'controls'> {
  camera: PerspectiveCamera;
  /** Puts everything where its clock says, and draws the canvas. No time passes. */
  draw: () => void;
  /** Reports progress and lets the page answer. It throws if the work cannot go on. */
  pause: (share: number) => Promise<void>;
}

/** Unlike a timer, a message is not slowed down in a tab that is in the background. */
const nextTask = (): Promise<unknown> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => resolve(port1.close()));
    port1.start();
    port2.postMessage(undefined);
  });

/** Stops the stage from drawing by itself while `work` runs, and then puts its size and its camera back. */
export async function holdStage<Result>(
  { signal, onProgress }: Progress,
  work: (stage: HeldStage) => Promise<Result>,
): Promise<Result> {
  const { getState, canvas } = await graphics();
  const { gl, scene, camera, controls, setFrameloop, internal } = getState();
  if (!(camera instanceof PerspectiveCamera)) throw new Error('The view has no perspective camera.');
  const control = new AbortController();
  let isLost = false;
  canvas.addEventListener('webglcontextlost', () => (isLost = true), control);
  const before = camera.clone();
  setFrameloop('never');
  // A frame that was already asked for would still be drawn, and would move the clocks.
  internal.frames = 0;
  async function pause(share: number): Promise<void> {
    onProgress(share);
    await nextTask();
    signal.throwIfAborted();
    if (isLost || gl.getContext().isContextLost())
      throw new Error('The browser took the graphics card away from the page. A smaller size may help.');
  }
  // On Cancel, the work stops by itself at its next pause. But if the view has closed, which takes the canvas out of
  // photo mode, the work may be waiting for that view for ever, so the stage is given back at once.
  const cancelled = new Promise<never>((_, reject) =>
    signal.addEventListener('abort', () => canvas.closest('.photo') ?? reject(new Error('Cancelled.')), control),
  );
  function draw(): void {
    signal.throwIfAborted();
    advance(0, false, getState());
  }
  try {
    return await Promise.race([pause(0).then(() => work({ gl, scene, camera, controls, draw, pause })), cancelled]);
  } finally {
    control.abort();
    const { size, viewport, invalidate } = getState();
    gl.setDrawingBufferSize(size.width, size.height, viewport.dpr);
    camera.copy(before).aspect = size.width / size.height;
    camera.updateProjectionMatrix();
    setFrameloop('demand');
    invalidate();
  }
}

/** Draws what the stage shows at any size. */
export const takePicture = ({ width, height }: Size, isClear: boolean, progress: Progress): Promise<RgbaLevel> =>
  holdStage(progress, async (stage) => {
    const picture = blankPicture(width, height);
    const tiles = tilesOf(width, height);
    stage.draw();
    for (const [done, tile] of tiles.entries()) {
      drawTile(stage, picture, tile, isClear);
      await stage.pause((done + 1) / tiles.length);
    }
    return picture;
  });
