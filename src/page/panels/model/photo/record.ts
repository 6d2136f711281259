import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from 'mediabunny';
import { Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { uprightPicture } from '../../../workers/webkit-linux';
import type { Size } from '../../common/use-size';
import type { Clock } from '../render/guides';
import type { HeldStage } from './capture';

const UP = new Vector3(0, 1, 0);
/** About 15 Mbit/s at 1080p and 60 frames a second, which keeps a fast camera's picture sharp. */
const BITS_PER_PIXEL = 0.12;

export interface Shot extends Size {
  seconds: number;
  /** Frames a second. */
  rate: number;
  /** The clocks that run during the video, each from the time that it shows. */
  clocks: Clock[];
  /** Takes the camera once round what it looks at, so that the video loops. */
  isTurntable: boolean;
}

/** Draws and encodes one frame after another, each at its exact time, however long the machine takes over it. */
export async function record(
  { width, height, seconds, rate, clocks, isTurntable }: Shot,
  { gl, camera, controls, draw, pause }: HeldStage,
): Promise<{ video: Blob; extension: string }> {
  const quality = new Quality({ bitrate: Math.round(width * height * rate * BITS_PER_PIXEL) });
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width, height, quality });
  if (!codec)
    throw new Error(
      'VideoEncoder' in globalThis
        ? `This browser cannot encode video of ${width} × ${height}. Try a smaller size.`
        : 'This browser cannot encode video. A recent Chrome, Edge, Firefox or Safari can, on localhost or over HTTPS.',
    );
  const format = codec === 'avc' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });

  const source = new VideoSampleSource({ codec, quality });
  output.addVideoTrack(source, { frameRate: rate });
  const frames = Math.round(seconds * rate);
  const starts = clocks.map(({ time }) => time);
  const pivot = controls instanceof OrbitControls ? controls.target.clone() : new Vector3();
  const arm = camera.position.clone().sub(pivot);
  try {
    await output.start();
    for (let frame = 0; frame < frames; frame++) {
      for (const [at, clock] of clocks.entries()) clock.time = starts[at] + frame / rate;
      if (isTurntable) {
        camera.position
          .copy(arm)
          .applyAxisAngle(UP, (frame / frames) * 2 * Math.PI)
          .add(pivot);
        camera.lookAt(pivot);
      }
      // The size is checked for each frame, because resizing the window resizes the canvas.
      if (gl.domElement.width !== width || gl.domElement.height !== height) gl.setDrawingBufferSize(width, height, 1);
      Object.assign(camera, { aspect: width / height }).updateProjectionMatrix();
      draw();
      const picture = await uprightPicture(gl.domElement);
      const sample = new VideoSample(picture, { timestamp: frame / rate, duration: 1 / rate });
      if (picture instanceof ImageBitmap) picture.close();
      await source.add(sample).finally(() => sample.close());
      await pause((frame + 1) / frames);
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  } finally {
    for (const [at, clock] of clocks.entries()) clock.time = starts[at];
  }
  if (!output.target.buffer) throw new Error('The encoder gave nothing.');
  return { video: new Blob([output.target.buffer]), extension: format.fileExtension.slice(1) };
}
