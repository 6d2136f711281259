import { WebIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { coloured, MeshBuilder } from '../../games/mashed/sample/mesh-builder';
import { readAsset } from '../../testing/formats';
import { encodeGlb } from '../exporters/glb';
import { writeClump } from '../formats/renderware/models/clump';
import { arranged, boxOfNodes, modelsIn, UP_AXES, usualLayout } from './arrangement';
import { determinant, worldMatrices } from './geometry';
import { IDENTITY } from './model';
import { findModelItem, modelItem } from './model-item';
import { modelParts } from './model-parts';

/** A clump with one triangle, which reaches from around the origin to `tip`. */
function spike(tip) {
  const corners = [[-1, -1, -1], [1, 1, -1], tip].map((at) => ({ at }));
  return writeClump([{ matrix: IDENTITY, mesh: new MeshBuilder('lit').face(coloured([9, 9, 9]), corners).finish() }]);
}
const sceneOfSpikes = (...tips) => readAsset('a.dff', new Uint8Array(Buffer.concat(tips.map(spike))));
const modelOf = (scene) => scene.placements[0].model;
const boxesOf = (model) => model.nodes.flatMap((_, index) => boxOfNodes(model, [index], worldMatrices(model)) ?? []);

test.each(UP_AXES)('the axis %s is turned upwards, without mirroring', async (up) => {
  const tip = [0, 0, 0].with('XYZ'.indexOf(up.at(-1)), up.startsWith('-') ? -7 : 7);
  const model = modelOf(arranged(await sceneOfSpikes(tip), up));
  expect([boxesOf(model)[0].max[1], determinant(worldMatrices(model).at(-1))]).toEqual([7, 1]);
});

test('one upright model is left as it is', async () => {
  const scene = await sceneOfSpikes([0, 7, 0]);
  expect(arranged(scene, 'Y')).toBe(scene);
});

test('many models stand on the ground without touching, unless they come with a world', async () => {
  const scene = await sceneOfSpikes(...[2, 9, 3, 5, 4, 2, 8].map((size) => [size, size, size]));
  expect(modelsIn(modelOf(scene))).toHaveLength(7);
  const boxes = boxesOf(modelOf(arranged(scene, 'Z')));
  const touch = (a, b) => [0, 2].every((axis) => a.min[axis] <= b.max[axis] && b.min[axis] <= a.max[axis]);
  expect(boxes.map((box) => [box.min[1], boxes.filter((other) => touch(box, other)).length])).toEqual(
    Array(7).fill([0, 1]),
  );
  expect(arranged(scene, 'Y', 'as stored')).toBe(scene);
  expect(usualLayout({ nodes: [{ kind: 'world' }, ...modelOf(scene).nodes] })).toBe('as stored');
});

test('one model of many is saved alone and upright, and its parts keep their names and links', async () => {
  const scene = await sceneOfSpikes([0, 0, 3], [0, 0, 7]);
  const second = arranged(scene, 'Z', 1);
  const namesOf = (one) => modelParts(modelOf(one)).map(({ name }) => name);
  expect(namesOf(second)).toEqual(namesOf(scene));
  expect(findModelItem(modelOf(second), modelItem(5, 0)).part).toBe(modelOf(scene).nodes[5].mesh.parts[0]);
  expect(['9', '-1', 'x'].map((item) => findModelItem(modelOf(second), item))).toEqual(Array(3).fill(undefined));

  const nodes = (await new WebIO().readBinary(encodeGlb(second, false))).getRoot().listNodes();
  const saved = nodes.filter((node) => node.getMesh());
  expect(saved.map((node) => node.getName())).toEqual([namesOf(scene)[1]]);
  expect(saved[0].getWorldMatrix()[9]).toBeCloseTo(1);
});
