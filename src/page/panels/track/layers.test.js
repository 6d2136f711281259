import { expect, test } from 'vitest';
import { findModelItem } from '../../../core/assets/model-item';
import { trackEntries } from '../../../games/mashed/sample/track';
import { trackData } from '../../../games/mashed/track/track-data';
import { libraryOf, sampleLibrary } from '../../../testing/library';
import { layerGroups, layerKey } from './layer-groups';

const groupsOf = async ({ file, loader }) =>
  Object.fromEntries(
    layerGroups((await trackData(file('COURSE.LUA'), loader)).layers).map(({ title, members }) => [
      title,
      members.map(layerKey),
    ]),
  );

test('layers are grouped under the names by which they are stored, and empty ones are left out', async () => {
  const whole = await groupsOf(await sampleLibrary());
  expect(whole.Race).toEqual(['Gates', 'Pickups', 'Camera directions', 'Ghost lap']);
  expect(whole.Bots).toEqual(expect.arrayContaining(['Danger map', 'Race 1', 'Cheat 1']));
  const alone = await groupsOf(
    await libraryOf(Object.fromEntries(trackEntries().map(({ name, bytes }) => [`Bay/${name}`, bytes]))),
  );
  expect([alone.Race, alone.Bots]).toEqual([['Gates', 'Pickups'], undefined]);
});

test('every item of a layer links to itself within its file', async () => {
  const { file, files, loader } = await sampleLibrary();
  const { layers } = await trackData(file('COURSE.LUA'), loader);
  expect(layers.flatMap(({ items }) => items).filter(({ link }) => link.item === undefined)).toEqual([]);

  const itemsOf = (name) => layers.find((layer) => layer.name === name).items;
  async function colourOf({ link }) {
    const scene = await loader.asset(
      files.find(({ path }) => path === link.path),
      'scene',
    );
    const { node, part } = findModelItem(scene.placements[0].model, link.item);
    return node.mesh.materials[part.material].colour;
  }
  for (const gate of itemsOf('Gates')) expect(String((await colourOf(gate))[0])).toBe(gate.pin.text);
  for (const surface of itemsOf('Collision surfaces'))
    expect(`Surface ${(await colourOf(surface)).slice(0, 3).join(', ')}`).toBe(surface.title);
  expect(itemsOf('Gates')[24].facts['Split 0'].path).toMatch(/LAPDATA\.LUA$/);
});
