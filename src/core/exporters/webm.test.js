import { expect, onTestFinished, test, vi } from 'vitest';
import { read } from '../../testing/formats';
import { bytesSource } from '../formats/binary/source';
import { concat } from '../formats/binary/writer';
import { twoChannelStr } from '../formats/playstation/testing';
import { encodeWebm } from './webm';

test('a browser that encodes video but no sound is told so before anything is encoded', async () => {
  vi.stubGlobal('VideoEncoder', { isConfigSupported: (config) => Promise.resolve({ supported: true, config }) });
  onTestFinished(() => vi.unstubAllGlobals());
  const str = concat(twoChannelStr(4));
  const [movie] = (await read('A.STR', str)).assets;
  // mediabunny remembers its answer for each size, so this is one that no other test asks about.
  await expect(encodeWebm(bytesSource(str), { ...movie, width: 998 }, [])).rejects.toThrow('cannot encode Opus sound');
});
