import { PerspectiveCamera } from 'three';
import { expect, test, vi } from 'vitest';
import { record } from './record';

// Node 20 has no navigator, which the recorder asks for the browser's name as it loads.
vi.hoisted(() => vi.stubGlobal('navigator', { userAgent: '' }));

const calls = vi.hoisted(() => []);

// Nor has it bitmaps or a video encoder.
vi.stubGlobal('ImageBitmap', Blob);
vi.mock('mediabunny', async (original) => ({
  ...(await original()),
  getFirstEncodableVideoCodec: async () => 'vp9',
  VideoSample: class {
    constructor(_picture, { timestamp }) {
      this.timestamp = timestamp;
    }
    close() {}
  },
  VideoSampleSource: class {
    add = async ({ timestamp }) => calls.push(timestamp);
  },
  Output: class {
    addVideoTrack() {}
    start() {}
    finalize = () => calls.push('finalize');
    cancel = () => calls.push('cancel');
  },
}));

test('a cancelled recording gives up its encoder, and puts the clocks back', async () => {
  const size = { width: 16, height: 16 };
  const clock = { time: 7 };
  const stage = {
    gl: { domElement: size },
    camera: new PerspectiveCamera(),
    draw() {},
    async pause(share) {
      if (share >= 0.5) throw new Error('Cancelled.');
    },
  };
  await expect(record({ ...size, seconds: 1, rate: 4, clocks: [clock] }, stage)).rejects.toThrow('Cancelled.');
  expect([calls, clock.time]).toEqual([[0, 0.25, 'cancel'], 7]);
});
