import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hash } from '../../games/mashed/sample/noise';
import { mipChain, toRgba } from '../formats/codecs/pixels';
import { writePcDictionary } from '../formats/renderware/textures/pc-dictionary';
import { putTextures } from '../formats/renderware/textures/pc-dictionary-edit';
import { offerTexture } from './new-texture';

const SEEDED = { seed: 7, numRuns: 60 };
const noisy = (width, seed, alpha) => ({
  encoding: 'rgba',
  width,
  height: 8,
  data: new Uint8Array(width * 32).map((_, at) => (at % 4 === 3 && alpha ? alpha(at >> 2) : hash(at, seed) * 256)),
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

test('too many colours give a choice, and the old alpha is kept exactly', () => {
  const palette = new Uint8Array(64).fill(255, 4);
  const old = {
    levels: [{ encoding: 'indexed', width: 8, height: 8, palette, data: new Uint8Array(64).map((_, at) => at & 1) }],
  };
  const { choices, notes } = offerTexture(
    noisy(8, 1, () => 255),
    old,
    true,
  );
  expect(choices.map(({ levels: [level] }) => level.palette?.length)).toEqual([64, undefined]);
  for (const { levels } of choices)
    expect(Array.from(toRgba(levels[0]).data).filter((_, at) => at % 4 === 3)).toEqual(
      Array.from(old.levels[0].data, (index) => index * 255),
    );
  expect([notes.length, offerTexture(noisy(6, 1), undefined, true).notes[0]]).toEqual([
    2,
    expect.stringContaining('power of two'),
  ]);
  expect(offerTexture(old.levels[0], old, true).choices).toEqual([]);
});
