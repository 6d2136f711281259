import { expect, test } from 'vitest';
import { compose } from '../../../core/compose/compose';
import { copyFault, deleteFault, propAt } from '../../../games/mashed/assets/props';
import { writeMatrices } from '../../../games/mashed/formats/mts';
import { trackEntries } from '../../../games/mashed/sample/track';
import { libraryOf } from '../../../testing/library';
import { differsOnlyInInstances } from '../../drawing/same-scene';
import { degreesOf, droppedOn, scaledTo, turnedTo, turnOf } from './prop-pose';

const at = (x, y = 0) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, 0, 1];
const listOf = (count) => writeMatrices(Array.from({ length: count }, (_, row) => at(row)));
const CONE = trackEntries().find(({ name }) => name === 'CONE.DFF').bytes;

async function open(track, script, counts) {
  const files = {
    'course.lua': script,
    'cone.dff': CONE,
    ...Object.fromEntries(counts.map((count, slot) => [`${slot}.mts`, listOf(count)])),
  };
  const { file, loader } = await libraryOf(
    Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`${track}/${name}`, bytes])),
  );
  const { assets, warnings } = await compose(file('course.lua'), loader, 'near');
  return { scene: assets[0], props: assets[1].props, warnings };
}
const TREES = `Clump_Filename(3, "cone.dff") Mts_Filename(0, "0.mts") Mts_Filename(1, "1.mts") Mts_Filename(2, "2.mts")`;
const objects = (count) =>
  Array.from(
    { length: count },
    (_, slot) => `RWP_Object(${slot}, "Tyre ${slot}", "cone.dff", "${slot}.mts") RWP_Object_Sphere(${slot}, 1)`,
  ).join('\n');

test('a trunk and a leaf lead to their tree’s row, in whichever list it is', async () => {
  const { props } = await open('Neustein', TREES, [2, 5, 3]);
  expect([propAt(props, 0, 3), propAt(props, 1, 9), propAt(props, 1, 10)]).toEqual([
    { path: 'Neustein/2.mts', row: 1 },
    { path: 'Neustein/0.mts', row: 1 },
    { path: 'Neustein/2.mts', row: 0 },
  ]);
});

test('a track is drawn anew only if more than its props has changed', async () => {
  const [one, longer, other] = await Promise.all([
    open('Neustein', TREES, [2, 5, 3]),
    open('Neustein', TREES, [3, 5, 3]),
    open('Neustein', TREES, [3, 5, 3]),
  ]);
  other.scene.placements[0].model.nodes.find(({ mesh }) => mesh).mesh.positions[4] += 1;
  expect([longer, other].map(({ scene }) => differsOnlyInInstances(one.scene, scene, [0, 1], true))).toEqual([
    true,
    false,
  ]);
});

test('physics objects are limited by the game’s 200 bodies, by labels and by scenarios', async () => {
  const full = await open('A', objects(5), [40, 40, 40, 40, 40]);
  expect([copyFault(full.props, full.props.lists[0]), full.warnings]).toEqual([
    expect.stringContaining('room for 200'),
    [],
  ]);
  expect((await open('A', objects(5), [40, 40, 40, 40, 41])).warnings[0].message).toContain('this track has 201');

  const calls =
    'RWP_Object_BaseLabel(0, 10) RWP_Object_BaseLabel(1, 12) Physics_Scenario_Add_Objects(Physics_Scenario_Create("Hut"), 1)';
  const { props } = await open('A', `${objects(2)} ${calls}`, [2, 1]);
  expect(props.lists.map((list) => [copyFault(props, list), deleteFault(list)])).toEqual([
    ['A copy would get the label 12, which Tyre 1 has.', undefined],
    [undefined, expect.stringContaining('“Hut”')],
  ]);
});

test('turning keeps the scale, and scaling never flattens or mirrors', () => {
  const turned = turnedTo(scaledTo(at(5), [2, 1, 3]), turnOf([0, 90, 0]));
  expect(turned.map(Math.fround)).toEqual([0, 0, -2, 0, 0, 1, 0, 0, 3, 0, 0, 0, 5, 0, 0, 1]);
  expect(degreesOf(turnedTo(turned, turnOf([10, 170, 0]))).map((value) => Math.round(value) + 0)).toEqual([10, 170, 0]);
  expect(scaledTo(at(0), [-1, 0, 1]).filter((_, index) => index % 5 === 0)).toEqual([0.01, 0.01, 1, 1]);
});

test('a prop drops onto the ground below it and not the bridge above, and a buried one comes up', () => {
  const pole = Float32Array.of(0, -1, 0, 0, 1, 0);
  expect([5, -9].map((y) => droppedOn(at(0, y), pole, [8, 2, -3])[13])).toEqual([3, -2]);
});
