import { expect, test } from 'vitest';
import { read, readAsset } from '../../../../testing/formats';
import { uvTransformAt } from '../../../assets/motion';
import { Writer } from '../../binary/writer';
import { writeChunk, writeStruct } from '../chunk';
import { writePcDictionary } from '../textures/pc-dictionary';
import { plainMaterial, writeMaterialList } from './material';

const [V33, V34] = [0x0c02ffff, 0x1003ffff];
const materials = writeMaterialList([plainMaterial(), plainMaterial(), plainMaterial()]);
const struct = (fields, stamp) => writeStruct(fields, stamp);

function clump({ format = 2, plugins = [], triangle = [1, 0, 0, 2], stamp } = {}) {
  const fields = new Writer()
    .u32(format, 1, 4, 1)
    .zeros(stamp === V33 ? 12 : 0)
    .u16(...triangle)
    .zeros(16)
    .u32(1, 0)
    .zeros(48);
  const geometry = writeChunk(0x0f, [struct(fields), materials, writeChunk(3, plugins)], stamp);
  const frames = writeChunk(0x0e, [struct(new Writer().u32(1).f32(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0).u32(-1, 0))]);
  return writeChunk(0x10, [
    struct(new Writer().u32(1)),
    frames,
    writeChunk(0x1a, [struct(new Writer().u32(1)), geometry]),
    writeChunk(0x14, [struct(new Writer().u32(0, 0, 4, 0))]),
  ]);
}

function world(triangle, stamp) {
  const sector = writeChunk(
    9,
    [
      struct(
        new Writer()
          .u32(1, 1, 3)
          .zeros(32 + 36)
          .u16(...triangle),
      ),
    ],
    stamp,
  );
  return writeChunk(0x0b, [struct(new Writer().u32(1, 0, 0, 0, 1, 3, 0, 1, 0, 2).zeros(24)), materials, sector]);
}

const meshOf = async (bytes) => (await readAsset('a.dff', bytes)).placements[0].model.nodes.at(-1).mesh;
const drawn = async (bytes) => meshOf(bytes).then(({ indices, parts }) => [[...indices], parts[0].material]);

test('a DFF triangle is v1, v0, material, v2, also after the surface values of 3.3', async () => {
  expect(await drawn(clump({ triangle: [1, 0, 2, 3] }))).toEqual([[0, 1, 3], 2]);
  expect(await drawn(clump({ stamp: V33 }))).toEqual([[0, 1, 2], 0]);
});

test('the mesh plugin wins, and its strips alternate and drop degenerate triangles', async () => {
  const strip = writeChunk(0x50e, [new Writer().u32(1, 1, 5, 5, 1, 0, 1, 2, 3, 3)]);
  expect(await drawn(clump({ plugins: [strip] }))).toEqual([[0, 1, 2, 2, 1, 3], 1]);
});

test('a BSP triangle adds its material base, and has its material first before 3.6.0.2', async () => {
  expect(await drawn(world([0, 1, 2, 1]))).toEqual([[0, 1, 2], 2]);
  expect(await drawn(world([1, 0, 1, 2], V34))).toEqual([[0, 1, 2], 2]);
});

test('a scene file holds a dictionary, a world and several clumps', async () => {
  const { assets } = await read(
    'a.rws',
    new Writer()
      .bytes(writePcDictionary([]), world([0, 1, 2, 0]), clump(), clump())
      .zeros(99)
      .finish(),
  );
  expect(assets.map(({ kind }) => kind)).toEqual(['scene', 'pictures']);
  expect(assets[0].placements[0].model.nodes.map(({ parent }) => parent)).toEqual([-1, -1, 1, -1, 3]);
});

test('console-native geometry is named, and a bad index is left out', async () => {
  expect((await read('a.dff', clump({ format: 0x01000002 }))).failure).toMatchObject({
    kind: 'unsupported',
    message: expect.stringMatching(/^geometry 0: console-native/),
  });
  expect((await read('a.dff', clump({ triangle: [1, 0, 0, 9] }))).warnings[0].message).toMatch(/out of range/);
});

test('animation keys are shared out by their back pointers, whatever the first keys hold', async () => {
  const keys = [
    [0, 1, -7],
    [0, 2, 0],
    [1, 3, 0],
    [1, 4, 36],
  ].map(([time, x, previous]) => new Writer().f32(time, 0, 0, 0, 1, x, 0, 0).u32(previous));
  const { guides } = await readAsset('a.anm', writeChunk(0x1b, [new Writer().u32(0x100, 1, 4, 0).f32(1), ...keys]));
  expect(guides.map(({ keys: { positions } }) => [positions[0], positions[3]])).toEqual([
    [1, 3],
    [2, 4],
  ]);
});

test('a UV key turns about the middle of the texture', () => {
  const transform = uvTransformAt(
    { seconds: 2 },
    {
      times: [0, 2],
      values: [
        [0, 1, 1, 0, 0, 0],
        [2 * Math.PI, 1, 1, 0, 0, 0],
      ],
    },
    1,
  );
  expect(transform.map((value) => Math.round(value) + 0)).toEqual([-1, 0, 0, -1, 1, 1]);
});
