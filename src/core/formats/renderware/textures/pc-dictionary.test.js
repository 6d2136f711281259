import { zlibSync } from 'fflate';
import { expect, test } from 'vitest';
import { read, readAsset, withWord } from '../../../../testing/formats';
import { Writer } from '../../binary/writer';
import { mipChain, toRgba } from '../../codecs/pixels';
import { writeChunk } from '../chunk';
import { writePcDictionary } from './pc-dictionary';

function picture(name, width, height, depth, hasMips = true) {
  const chain = mipChain(
    { encoding: 'rgba', width, height, data: new Uint8Array(width * height * 4) },
    hasMips ? 99 : 1,
  );
  const indexed = (level) => ({
    ...level,
    encoding: 'indexed',
    data: new Uint8Array(level.width * level.height),
    palette: new Uint8Array(1024),
  });
  return { name, levels: depth === 32 ? chain : chain.map(indexed) };
}

test('the writer gives the sizes of two shipped dictionaries', () => {
  expect(writePcDictionary([picture('fgdc20', 512, 256, 8, false)]).length).toBe(0x20488);
  const eight = [
    ['skydomegs', 32, 32, 8],
    ['Shad_groundgs', 128, 128, 8],
    ['Shad_car', 256, 256, 32],
    ['Shad_bild', 256, 256, 32],
    ['rendergs', 64, 32, 32],
    ['main', 256, 256, 8],
    ['Gravel', 128, 128, 32],
    ['carbase', 256, 256, 8],
  ];
  expect(writePcDictionary(eight.map((row) => picture(...row))).length).toBe(0xfbce8);
});

test('variant 0, a byte a pixel at depth 4, junk in the stride, and the palette last', async () => {
  const image = writeChunk(0x18, [
    writeChunk(1, [new Writer().u32(1, 2, 4, 4)]),
    new Writer().u8(1, 9, 9, 9, 0, 9, 9, 9).u8(10, 20, 30, 0, 40, 50, 60, 255).zeros(56),
  ]);
  const file = writeChunk(0x23, [new Writer().u16(1, 0).name('old', 32).name('', 32).u32(1, 0x1102), image]);
  const [{ name, sampler, levels }] = (await readAsset('a.txd', file)).pictures;
  expect([name, sampler, [...toRgba(levels[0]).data]]).toEqual(['old', 0x1102, [40, 50, 60, 255, 10, 20, 30, 0]]);
});

test('a bad texture does not hide the next', async () => {
  const file = writePcDictionary([picture('bad', 4, 4, 32), picture('good', 4, 4, 8)]);
  const { assets, warnings } = await read('a.txd', withWord(file, 44, 1 << 30));
  expect(assets[0].pictures.map(({ name }) => name)).toEqual(['good']);
  expect(warnings).toMatchObject([{ kind: 'limit' }]);
});

test('a packed dictionary is known by its content', async () => {
  expect((await readAsset('a.xyz', zlibSync(writePcDictionary([picture('a', 4, 4, 8)])))).pictures[0].name).toBe('a');
});

test.each([
  ['level count', 16],
  ['image size', 24],
])('a wrong %s does not hide the next textures', async (_, offset) => {
  const file = writePcDictionary(['bad', 'good', 'last'].map((name) => picture(name, 4, 4, 8)));
  const { assets, warnings } = await read('a.txd', withWord(file, offset, 1 << 20));
  expect(assets[0].pictures.map(({ name }) => name)).toEqual(['good', 'last']);
  expect(warnings.at(-1).message).toMatch(/^texture 1 of 3: /);
});
