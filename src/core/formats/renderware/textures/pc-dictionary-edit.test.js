import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hash } from '../../../../games/mashed/sample/noise';
import { mipChain } from '../../codecs/pixels';
import { writePcDictionary } from './pc-dictionary';
import { putTextures } from './pc-dictionary-edit';

const SEEDED = { seed: 7, numRuns: 60 };
const noisy = (width, seed) => ({
  encoding: 'rgba',
  width,
  height: 8,
  data: new Uint8Array(width * 32).map((_, at) => hash(at, seed) * 256),
});

test('a texture changes only itself', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 20 }), fc.nat(3), (width, index) => {
      const pictures = [0, 1, 2].map((seed) => ({ name: `t${seed}`, levels: mipChain(noisy(8, seed)) }));
      const edit = { name: `t${index}`, nth: 0, levels: mipChain(noisy(width, 9)) };
      expect(putTextures(writePcDictionary(pictures), [edit])).toEqual(
        writePcDictionary(pictures.toSpliced(index, 1, edit)),
      );
    }),
    SEEDED,
  );
});
