import { WebIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { expect, test } from 'vitest';
import { coloured, MeshBuilder } from '../../games/mashed/sample/mesh-builder';
import { convertInMemory } from '../../testing/convert';
import { sampleLibrary } from '../../testing/library';
import { IDENTITY } from '../assets/model';
import { sceneOf } from '../assets/scene';
import { encodeGlb } from './glb';
import { encodeObj } from './obj';

const errorsIn = async (glb) => (await validateBytes(glb)).issues.messages.filter(({ severity }) => severity === 0);
const triangle = () =>
  new MeshBuilder('lit')
    .face(coloured([128, 0, 0]), [{ at: [0, 0, 0] }, { at: [1, 0, 0] }, { at: [0, 1, 0] }])
    .finish();
const sceneWith = (mesh, matrix) =>
  sceneOf([{ name: 'a', model: { nodes: [{ kind: 'atomic', name: 'a b', parent: -1, matrix, userData: [], mesh }] } }]);

async function primitiveOf(mesh, matrix) {
  const glb = encodeGlb(sceneWith(mesh, matrix), false);
  expect(await errorsIn(glb)).toEqual([]);
  return (await new WebIO().readBinary(glb)).getRoot().listMeshes()[0].listPrimitives()[0];
}

test('every GLB of the sample passes the Khronos validator', async () => {
  const { files, loader } = await sampleLibrary();
  const glbs = [];
  for (const file of files)
    glbs.push(
      ...(await convertInMemory(file, loader, { models: 'GLB' })).outputs.filter(({ name }) => name === '.glb'),
    );
  expect(glbs.length).toBeGreaterThan(15);
  for (const { bytes } of glbs) expect(await errorsIn(bytes)).toEqual([]);
});

test('a car’s default scene has what the game shows, and a second has all', async () => {
  const { file, loader } = await sampleLibrary();
  const [{ bytes }] = (await convertInMemory(file('PEBBLE0.DFF'), loader, { models: 'GLB' })).outputs;
  const namesIn = (scene) =>
    scene
      .listChildren()[0]
      .listChildren()
      .map((node) => node.getName());
  const [shown, all] = (await new WebIO().readBinary(bytes)).getRoot().listScenes().map(namesIn);
  expect(shown).toEqual([
    'front 37',
    'body 41',
    'rear 43',
    'glass 76',
    'wheel 33',
    'wheel 33 (2)',
    'wheel 34',
    'wheel 34 (2)',
  ]);
  expect(all).toContain('collision 59');
});

test('a skew is baked, a mirror keeps the engine’s winding, and empty normals are rebuilt', async () => {
  const skewed = await primitiveOf({ ...triangle(), normals: new Float32Array(9) }, IDENTITY.with(4, 2));
  expect(skewed.getAttribute('POSITION').getElement(2, [])).toEqual([2, 1, 0]);
  expect(skewed.getAttribute('NORMAL').getElement(0, [])).toEqual([0, 0, 1]);
  expect(skewed.getMaterial().getBaseColorFactor()[0]).toBeCloseTo(0.2159, 3);
  expect([...(await primitiveOf(triangle(), IDENTITY.with(0, -1))).getIndices().getArray()]).toEqual([2, 1, 0]);
});

test('morph targets are stored as moves', async () => {
  const mesh = triangle();
  const primitive = await primitiveOf({ ...mesh, morphTargets: [mesh.positions.map((value) => value + 2)] }, IDENTITY);
  expect(primitive.listTargets()[0].getAttribute('POSITION').getElement(1, [])).toEqual([2, 2, 2]);
});

test('an OBJ has no spaces in its names, and counts from 1', () => {
  const [obj, mtl] = encodeObj(sceneWith(triangle(), IDENTITY), 'my car.dff');
  expect([obj.name, mtl.name]).toEqual(['my_car.obj', 'my_car.mtl']);
  expect(Buffer.from(obj.bytes).toString()).toMatch(
    /^mtllib my_car.mtl\no a_b\n[^]*usemtl colour\nf 1\/\/1 2\/\/2 3\/\/3\n$/,
  );
});

test('only a two-sided placement is double-sided, even where another shares its mesh', async () => {
  const [plain] = sceneWith(triangle(), IDENTITY).placements;
  const scene = sceneOf([plain, { ...plain, isTwoSided: true }, { ...plain, isTwoSided: true, instances: [IDENTITY] }]);
  const nodes = (await new WebIO().readBinary(encodeGlb(scene, false))).getRoot().listNodes();
  const materials = nodes.map((node) => node.getMesh().listPrimitives()[0].getMaterial());
  expect(materials.map((material) => material.getDoubleSided())).toEqual([false, true, true]);
});
