import { expect, test } from 'vitest';
import { compose } from '../../../core/compose/compose';
import { readAsset, withWord } from '../../../testing/formats';
import { libraryOf, sampleLibrary } from '../../../testing/library';
import { groundHeight, roadPoint } from '../sample/circuit';
import { trackEntries } from '../sample/track';
import { followsGates } from './ghosts';
import { trackData } from './track-data';

const extracted = Object.fromEntries(trackEntries().map(({ name, bytes }) => [`mine/${name.toLowerCase()}`, bytes]));

test('an extracted folder places its clumps, and a missing file costs only itself', async () => {
  const script = `${Buffer.from(extracted['mine/course.lua']).toString()}Clump_Filename(8, "Gone.dff")\nClump_Filename(9, "Cone.dff") Clump_Exclude_From_World(9)`;
  const { file, loader } = await libraryOf({ ...extracted, 'mine/course.lua': script });
  const {
    assets: [scene],
    warnings,
  } = await compose(file('course.lua'), loader, 'near');
  expect(
    scene.placements.map(({ name, instances, follows, isSky }) => [
      name,
      instances?.length ?? follows?.seconds ?? isSky,
    ]),
  ).toEqual([
    ['island.bsp', undefined],
    ['sea.dff', undefined],
    ['gantry.dff', undefined],
    ['lighthouse.dff', undefined],
    ['palm.dff', 48],
    ['balloon.dff', 96],
    ['cone.dff', 16],
    ['sky.dff', true],
  ]);
  expect([scene.missingTextures, [...scene.uvAnimations.keys()]]).toEqual([[], ['tide']]);
  expect(warnings).toEqual([{ kind: 'missing', line: 30, message: 'Gone.dff is not in mine.' }]);
});

test('layers lie on the road, and lines that fall back say so', async () => {
  const { file, loader } = await sampleLibrary();
  const { layers, gates, views, ghosts } = await trackData(file('COURSE.LUA'), loader);
  const layer = (name) => layers.find((candidate) => candidate.name === name);
  expect([gates.length, ghosts.length, layer('Pickups').items.length, layer('Gates').items[24].title]).toEqual([
    72,
    1,
    4,
    'Gate 24, split 0',
  ]);
  expect(gates[18].centre[1] - roadPoint(0.25)[1]).toBeCloseTo(0.06, 1);
  const [x, y, z] = layer('Race 1').items[0].lines;
  expect(y - groundHeight(x, z)).toBeCloseTo(0.22, 1);
  expect(layer('Cheat 1 (falls back)').items[0].lines).toEqual(layer('Race 1').items[0].lines);
  expect(views[0][1]).toBeCloseTo(-Math.sin(Math.PI / 12));
  expect(views[0][0] * gates[0].forward[0] + views[0][2] * gates[0].forward[2]).toBeGreaterThan(0.9);

  const [ghost] = (await readAsset('a.rep', await (await loader.source(file('BEST.REP'))).read(0, 1e6))).plot.ghosts;
  expect(followsGates(ghost, gates)).toBe(true);
  expect(followsGates({ positions: ghost.positions.map((value) => -value) }, gates)).toBe(false);
});

test('a ghost belongs to the track with its course id, not to the one on that row of the menu', async () => {
  const sample = await sampleLibrary();
  const recorded = await sample.loader.bytes(sample.file('BEST.REP'));
  const countOnCity = async (number) => {
    const track = trackEntries().map(({ name, bytes }) => [`City/${name}`, bytes]);
    const { file, loader } = await libraryOf({
      ...Object.fromEntries(track),
      'City/a.rep': withWord(recorded, 8, number),
    });
    return (await trackData(file('COURSE.LUA'), loader)).ghosts.length;
  };
  expect([await countOnCity(26), await countOnCity(14)]).toEqual([1, 0]);
});
