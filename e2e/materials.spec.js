// Each case is a square that faces the camera, over black. Its middle pixel pins one of the game's drawing rules.
import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { IDENTITY } from '../src/core/assets/model.ts';
import { writeUvScroll } from '../src/core/formats/renderware/animation.ts';
import { writeClump } from '../src/core/formats/renderware/models/clump.ts';
import { writePcDictionary } from '../src/core/formats/renderware/textures/pc-dictionary.ts';
import { coloured, MeshBuilder, textured } from '../src/games/mashed/sample/mesh-builder.ts';
import { paint } from '../src/games/mashed/sample/paint.ts';
import { COARSE, expect, surface, test } from './support/fixtures.js';
import { button, saveWith, select } from './support/page.js';

test.use(COARSE);

const flat = (name, colour) => paint(name, 4, 4, () => colour);
const TEXTURES = [
  flat('orange', [200, 100, 0]),
  flat('clear', [255, 255, 255, 0]),
  flat('half', [0, 0, 200, 128]),
  paint('halves', 64, 1, (x) => (x < 32 ? [255, 0, 0] : [0, 255, 0])),
];
const named = (name) => ({ name, sampler: 0x1102 });
const uvs = (u) => new Float32Array(8).fill(u);
const prelit = (...colour) => ({ colours: new Uint8Array(16).map((_, at) => colour[at % 4]) });
const facing = (...normal) => ({
  isLit: true,
  colours: undefined,
  normals: new Float32Array(12).map((_, at) => normal[at % 3]),
});
const dual = (name, source, destination) => ({
  ...textured('orange'),
  dual: { texture: named(name), source, destination },
});

function square(material, changes, matrix = IDENTITY) {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => ({ at: [x, y, 0] }));
  return writeClump([{ matrix, mesh: { ...new MeshBuilder('none').face(material, corners).finish(), ...changes } }]);
}

const CASES = {
  'gamma-space product': [square(textured('ORANGE'), prelit(128, 128, 128, 255)), [100, 50, 0]],
  'tint with its flag': [square(coloured([0, 90, 0])), [0, 90, 0]],
  'no tint without it': [square(coloured([0, 90, 0]), { isTinted: false }), [255, 255, 255]],
  'ambient only': [square(textured('orange'), facing(0, 0, 1)), [50, 25, 0]],
  'sun added to prelight': [
    square(coloured([255, 255, 255]), { ...facing(0, 1, 0), ...prelit(10, 0, 0, 255) }),
    [239, 229, 229],
  ],
  'alpha 0 discarded': [square(textured('clear')), [0, 0, 0]],
  'texture alpha blends': [square(textured('half')), [0, 0, 100]],
  'vertex alpha blends': [square(textured('orange'), prelit(255, 255, 255, 128)), [100, 50, 0]],
  'dual mixes and stays opaque': [square(dual('half', 5, 6)), [100, 50, 100]],
  'dual 1 and 2 draws nothing': [square(dual('half', 1, 2)), [200, 100, 0]],
  'missing dual skipped': [square(dual('nowhere', 5, 6)), [200, 100, 0]],
  'dual on the second UV set': [square(dual('halves', 5, 6), { uvs: [uvs(0.25), uvs(0.75)] }), [0, 255, 0]],
  'environment adds': [
    square({ ...coloured([0, 0, 50]), environment: { texture: named('orange'), strength: 0.5 } }),
    [100, 50, 50],
  ],
  'missing is neutral': [square(textured('later')), [184, 184, 184]],
  'mirrored is culled': [square(textured('orange'), {}, IDENTITY.with(0, -1)), [0, 0, 0]],
};

async function centreOf(page, name) {
  await select(page, `M/${name}.dff`);
  await page.getByLabel('Background').selectOption('black');
  await page.getByLabel('Grid').uncheck();
  return async () => (await surface(page)).at(0.5, 0.5);
}

test('surfaces are drawn by the game’s rules', async ({ page, open }) => {
  await open({
    'M/all.txd': writePcDictionary(TEXTURES),
    ...Object.fromEntries(Object.entries(CASES).map(([name, [bytes]]) => [`M/${name}.dff`, bytes])),
  });
  for (const [name, [, expected]] of Object.entries(CASES)) {
    const centre = await centreOf(page, name);
    // Some cases expect black, which a square that failed to load would give too.
    await expect(page.locator('.status-bar')).toContainText('2 triangles');
    await expect
      .poll(async () => Math.max(...(await centre()).map((value, at) => Math.abs(value - expected[at]))), {
        message: name,
      })
      .toBeLessThanOrEqual(2);
  }
  const centre = await centreOf(page, 'missing is neutral');
  await expect(page.getByText('later', { exact: true })).toBeVisible();
  await open({ 'dropped.txd': writePcDictionary([flat('Later', [1, 2, 250])]) });
  await expect.poll(centre).toEqual([1, 2, 250]);
});

test('UV animations and morphs move, and pausing stops the drawing', async ({ page, open }) => {
  await open({
    'M/all.txd': writePcDictionary(TEXTURES),
    'M/any.uva': writeUvScroll('Slide', 3, [1, 0]),
    'M/slides.dff': square({ ...textured('halves'), uvAnimations: ['slide'] }, { uvs: [uvs(0.1)] }),
    'M/morphs.dff': square(textured('orange'), {
      morphTargets: [new Float32Array(12).fill(-5)],
      morphSteps: [{ from: 0, to: 1, seconds: 3 }],
    }),
  });
  for (const [name, ...colours] of [
    ['morphs', [0, 0, 0], [200, 100, 0]],
    ['slides', [0, 255, 0], [255, 0, 0]],
  ]) {
    const centre = await centreOf(page, name);
    for (const colour of colours) await expect.poll(centre, { intervals: [20], timeout: 40_000 }).toEqual(colour);
  }
  const framesInAWhile = () =>
    page
      .locator('.stage canvas')
      .evaluate(
        async ({ dataset }) =>
          -Number(dataset.frame) + (await new Promise((done) => setTimeout(() => done(Number(dataset.frame)), 300))),
      );
  await expect.poll(framesInAWhile).toBeGreaterThan(0);
  await button(page, 'Pause').click();
  await expect.poll(framesInAWhile).toBe(0);
});

test('Save gives the second layer that is on screen, and follows the Textures switch', async ({ page, open }) => {
  await open({ 'M/all.txd': writePcDictionary(TEXTURES), 'M/dirty.dff': square(dual('half', 5, 6)) });
  await select(page, 'M/dirty.dff');
  const files = unzipSync((await saveWith(page, 'Save OBJ')).bytes);
  expect([...decode(files['orange_with_half.png']).data.subarray(0, 4)]).toEqual([100, 50, 100, 255]);
  expect((await saveWith(page, 'Save GLB')).bytes.toString('latin1')).toMatch(
    /(?=.*orange with half).*baseColorTexture/,
  );
  await page.getByLabel('Textures', { exact: true }).uncheck();
  expect((await saveWith(page, 'Save GLB')).bytes.includes('baseColorTexture')).toBe(false);
});
