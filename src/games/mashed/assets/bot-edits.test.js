import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read } from '../../../testing/formats';
import { putBotData } from '../formats/ai';
import { botFile } from '../sample/race-data';
import { dangerAt } from './bot-data';
import { withDanger } from './bot-edits';

test('painting changes only the painted samples, though cells share a tile', async () => {
  const file = botFile();
  const { data } = (await read('a.ai', file)).assets[0].plot;
  data.cells.fill(1, 0, 4);
  fc.assert(
    fc.property(fc.nat(40), fc.nat(15), (x, z) => {
      const painted = withDanger(data, [[x, z]], 3);
      for (let at = 0; at < 48 * 16; at++)
        expect(dangerAt(painted, at >> 4, at & 15)).toBe(at === x * 16 + z ? 3 : dangerAt(data, at >> 4, at & 15));
      expect(Buffer.from(putBotData(file, painted)).subarray(0x10010).equals(file.subarray(0x10010))).toBe(true);
    }),
    { seed: 7, numRuns: 10 },
  );
});
