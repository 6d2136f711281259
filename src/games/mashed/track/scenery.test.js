import { describe, expect, test } from 'vitest';
import { boundsOf, positionOf, worldMatrices } from '../../../core/assets/geometry';
import { IDENTITY } from '../../../core/assets/model';
import { compose } from '../../../core/compose/compose';
import { encodeGlb } from '../../../core/exporters/glb';
import { writeClump } from '../../../core/formats/renderware/models/clump';
import { hiddenByDefault } from '../../../page/drawing/drawn-scene';
import { libraryOf } from '../../../testing/library';
import { writeMatrices } from '../formats/mts';
import { cone } from '../sample/props';
import { trackEntries } from '../sample/track';
import { tracksPlacing } from './links';
import { trackData } from './track-data';

const at = (x, y, z, [right, up, ahead] = [1, 1, 1]) => [right, 0, 0, 0, 0, up, 0, 0, 0, 0, ahead, 0, x, y, z, 1];
const listOf = (count) => writeMatrices(Array.from({ length: count }, (_, index) => at(index, 0, 0)));

// The cone is small and at the origin. The gantry stands on the sample's road.
const FILES = {
  ...Object.fromEntries(trackEntries().map(({ name, bytes }) => [name.toLowerCase(), bytes])),
  ...Object.fromEntries([1, 2, 3, 48, 49, 64, 65].map((count) => [`${count}.mts`, listOf(count)])),
};
// A cone whose root frame is 5 units along X: that number is at offset 100 of a clump.
FILES['offset.dff'] = FILES['cone.dff'].slice();
new DataView(FILES['offset.dff'].buffer).setFloat32(100, 5, true);
const EXECUTABLES = { 'Drive to Survive': 'MASHED.exe', 'Fully Loaded': 'MFL.exe' };

/** Opens a track that was extracted into a folder of its archive's name. */
async function open(track, script, { edition, files } = {}) {
  const entries = Object.entries({ ...FILES, ...files, 'course.lua': script });
  const { file, loader } = await libraryOf({
    ...Object.fromEntries(entries.map(([name, bytes]) => [`Game/TOASTART/TRACKS/${track}/${name}`, bytes])),
    ...(edition && { [`Game/${EXECUTABLES[edition]}`]: 'MZ' }),
  });
  const { assets, warnings } = await compose(file('course.lua'), loader, 'near');
  const [scene, trackAsset] = assets;
  const grouped = (groups) => groups.map(({ reason, calls }) => [reason, calls.map(({ label }) => label)]);
  return {
    scene,
    trackAsset,
    warnings,
    placing: (name) => tracksPlacing(file(name), loader),
    messages: warnings.map(({ message }) => message),
    copies: scene.placements.map(({ name, instances }) => (instances ? `${name} ×${instances.length}` : name)),
    notDrawn: grouped(trackAsset.notDrawn),
    unconfirmed: grouped(trackAsset.unconfirmed),
    shown: (chosen) => {
      const hidden = hiddenByDefault(scene, chosen);
      return scene.placements
        .filter(({ model }) => !model.nodes.some((node) => hidden.has(node)))
        .map(({ name }) => name);
    },
    layer: async (name) => (await trackData(file('course.lua'), loader)).layers.find((layer) => layer.name === name),
    openFile: (name) => compose(file(name), loader, 'near'),
  };
}

const excluded = (files) =>
  Object.entries(files)
    .map(([slot, name]) => `Clump_Filename(${slot}, "${name}.dff") Clump_Exclude_From_World(${slot})\n`)
    .join('');
const lists = (files) =>
  Object.entries(files)
    .map(([slot, name]) => `Mts_Filename(${slot}, "${name}.mts")\n`)
    .join('');
const saying = (words, labels) => [expect.stringContaining(words), labels];

describe('file names', () => {
  test('a name without a dot gets the extension of its call', async () => {
    const { copies, messages, scene, layer } = await open(
      'Mine',
      `World_Bsp_Filename("Island") Clump_Filename(0, "Sea") Clump_Filename(1, "Balloon") Sky_Filename("Sky")
       UVA_Filename(0, "Tide") Spline_Filename(0, "Surf") General_Anim_Filename(2, "Drift") SetClumpAnim(1, 2)`,
    );
    expect([copies, messages]).toEqual([['island.bsp', 'sea.dff', 'balloon.dff', 'sky.dff'], []]);
    expect([scene.placements[2].follows.seconds, (await layer('Splines')).items.length]).toEqual([96, 1]);
  });

  test('every absent file is reported once, whatever its name looks like', async () => {
    const { messages, notDrawn } = await open(
      'Mine',
      `Clump_Filename(0, "Arch")
       Mts_Filename(0, "Palms")
       Occluder_Filename("walls.model")
       RWP_Object(0, "Cones.v2", "Cone.dff", "Gone.mts") RWP_Object_Sphere(0, 1)`,
    );
    const names = ['Arch.dff', 'Palms', 'walls.model', 'Gone.mts'];
    expect(messages).toEqual(names.map((name) => `${name} is not in Mine.`));
    expect(notDrawn[0]).toEqual(saying('missing', ['Arch.dff', 'Palms', 'walls.model', 'Cone.dff']));
  });
});

describe('limits', () => {
  test.each([
    ['Drive to Survive', 64, undefined],
    [undefined, 64, undefined],
    ['Fully Loaded', 48, undefined],
    ['Fully Loaded', 49, 'Fully Loaded has room for 48 matrices in a list, and 49.mts has 49.'],
    ['Fully Loaded', 65, 'neither game has room for more than 64'],
    ['Drive to Survive', 65, 'neither game has room for more than 64'],
  ])('in %s, a list of %i matrices', async (edition, count, message) => {
    const script = `${lists({ 0: count })} Clump_Filename(0, "Cone.dff") Clump_Mts_Pair(0, 0)`;
    const { messages, openFile } = await open('Mine', script, { edition });
    expect(messages).toEqual(message ? [expect.stringContaining(message)] : []);
    expect((await openFile(`/${count}.mts`)).warnings).toHaveLength(Number(count > 64));
  });

  test('a call that only Fully Loaded has tells the game, and an unused list counts', async () => {
    const { messages } = await open('Mine', `${lists({ 0: 49 })} ClumpFade(0, 1, 2, 3)`);
    expect(messages).toEqual([expect.stringContaining('Fully Loaded has room for 48')]);
  });

  test.each([
    ['Clump_Filename(#, "Cone.dff")', 64, 'Drive to Survive'],
    ['Clump_Filename(#, "Cone.dff")', 128, 'Fully Loaded'],
    ['Clump_Filename(#, "Cone.dff")', 128, undefined],
    ['Mts_Filename(#, "1.mts")', 16, undefined],
    ['Spline_Filename(#, "Surf.spl")', 16, undefined],
    ['General_Anim_Filename(#, "Drift.anm")', 8, undefined],
    ['UVA_Filename(#, "Tide.uva")', 8, undefined],
    ['Sky_Filename(#, "Sky.dff")', 4, undefined],
    ['RWP_Object(#, "Cones", "Cone.dff", "1.mts")', 32, undefined],
  ])('%s has %i slots in %s', async (call, count, edition) => {
    const script = [count - 1, count, -1].map((slot) => call.replace('#', slot)).join('\n');
    const { messages, notDrawn } = await open('Mine', script, { edition });
    expect(messages).toEqual(
      [count, -1].map((slot) => expect.stringMatching(`room for ${count} .* in slot ${slot}\\.$`)),
    );
    expect(notDrawn.at(-1)).toEqual(saying('no such slot', [expect.any(String), expect.any(String)]));
  });

  test('a file name has at most 63 characters', async () => {
    const names = [59, 60].map((length) => `${'a'.repeat(length)}.dff`);
    const files = Object.fromEntries(names.map((name) => [name, FILES['cone.dff']]));
    const script = names.map((name, slot) => `Clump_Filename(${slot}, "${name}")`).join('\n');
    expect((await open('Mine', script, { files })).messages).toEqual([expect.stringContaining('this has 64.')]);
  });
});

describe('a track’s own code', () => {
  const FOREST = excluded({ 2: 'Cone', 3: 'Palm', 5: 'Balloon' }) + lists({ 0: 1, 1: 2, 3: 3, 4: 1, 6: 3 });

  test('pairs clumps with lists, and draws them two-sided', async () => {
    const { copies, scene, layer } = await open('Forest', FOREST);
    expect(copies).toEqual(['cone.dff ×1', 'palm.dff ×5', 'balloon.dff ×3']);
    expect(scene.placements.map(({ isTwoSided }) => isTwoSided)).toEqual([true, true, true]);
    expect((await layer('Unpaired matrices')).items).toHaveLength(1);
  });

  test('goes by the archive’s name, and by Course_Id only under an unknown name', async () => {
    expect((await open('Forest', `Course_Id(3) ${FOREST}`)).copies).toContain('palm.dff ×5');
    expect((await open('Mine', `Course_Id(34) ${FOREST}`)).copies).toContain('palm.dff ×5');
    const { notDrawn } = await open('Egypt', `Course_Id(34) ${FOREST}`);
    expect(notDrawn).toContainEqual(saying('places no model', ['1.mts', '2.mts', '3.mts', '1.mts', '3.mts']));
  });

  test('is not applied to a script that lacks a clump that it relies on', async () => {
    expect((await open('Forest', excluded({ 2: 'Sea' }) + lists({ 0: 3 }))).copies).toEqual(['sea.dff']);
  });

  test('differs between the games, and a pair that the script makes too is made once', async () => {
    const script = `${excluded({ 5: 'Palm', 10: 'Cone' })} Clump_Filename(17, "Gantry") ${lists({ 0: 2, 1: 3 })} Clump_Mts_Pair(5, 0)`;
    const older = await open('sands', script, { edition: 'Drive to Survive' });
    expect(older.copies).toEqual(['palm.dff ×2', '3.mts ×6']);
    expect(older.notDrawn).toContainEqual(saying('camera positions', ['Gantry.dff']));
    expect((await open('sands', script, { edition: 'Fully Loaded' })).copies).toEqual(['palm.dff ×2', 'gantry.dff']);
  });

  test('hangs a crown of sprites on each tree, scaled by the tree', async () => {
    const files = {
      'tree.mts': writeMatrices([at(10, 0, 20, [7, 7, 2])]),
      'crown.mts': writeMatrices([at(1, 3, 0, [0.5, 1.5, 9])]),
    };
    const { scene } = await open('Neustein', excluded({ 3: 'Palm' }) + lists({ 2: 'tree', 1: 'crown' }), { files });
    const { instances, isSprite } = scene.placements[1];
    expect([instances, isSprite]).toEqual([[at(12, 6, 20, [3, 1, 3])], true]);
    expect(scene.missingTextures).toEqual(['TreeSprite']);
  });

  test('makes no more sprites than the game has room for', async () => {
    const { copies } = await open('Neustein', excluded({ 3: 'Palm' }) + lists({ 0: 64, 1: 64 }));
    expect(copies).toEqual(['palm.dff ×64', '64.mts ×2048']);
  });

  test('lays out whole copies in place of the root frame, and sets fog where the script has none', async () => {
    const script = 'Clump_Filename(2, "Cone") Clump_Filename(3, "Offset") Clump_Filename(6, "Palm")';
    const { scene } = await open('Arctic', script);
    const spots = (wanted) =>
      scene.placements.filter(({ name }) => name === wanted).map(({ model }) => worldMatrices(model).at(-1));
    expect(boundsOf(spots('cone.dff').flatMap(positionOf))).toEqual({ min: [-150, -4.1, -150], max: [90, -4.1, 90] });
    expect(spots('offset.dff').map(positionOf)).toEqual([
      [-15, -4.5, -66],
      [-20.5, -4.5, 81],
    ]);
    expect(spots('offset.dff')[0][8]).toBeCloseTo(Math.sin((110 * Math.PI) / 180));
    expect([spots('cone.dff').length, spots('palm.dff').length, scene.environment.fog.far]).toEqual([25, 4, 800]);
    expect((await open('Arctic', `${script} Setup_Fog(1, 9, 0, 0, 0)`)).scene.environment.fog.far).toBe(9);
  });

  test('an excluded clump is a guess only where no code is known to draw it', async () => {
    const script = excluded({ 0: 'Cone', 8: 'Palm', 9: 'Gantry' });
    const { copies, unconfirmed, notDrawn } = await open('Egypt', script);
    expect([copies, unconfirmed]).toEqual([['cone.dff', 'gantry.dff'], [saying('no code', ['Gantry.dff'])]]);
    expect(notDrawn).toContainEqual(saying('at the origin', ['Palm.dff']));
  });
});

describe('what changes during a race', () => {
  const SHED = `
    ${['Lighthouse', 'Cone', 'Palm', 'Cone'].map((name, slot) => `RWP_Object(${slot}, "", "${name}.dff", "1.mts") RWP_Object_Sphere(${slot}, 1)`).join('\n')}
    local EMPTY = Physics_Scenario_Create("Nothing")
    local RUBBLE = Physics_Scenario_Create("Rubble")
    local SHED = Physics_Scenario_Create("Shed")
    local BANG = Physics_Scenario_Get_Function("Bang")
    Physics_Scenario_Add_Objects(SHED, 0)
    Physics_Scenario_Add_Objects(RUBBLE, 1)
    Physics_Scenario_Add_Objects(RUBBLE, 2)
    Physics_Scenario_Set_Sequence(EMPTY)
    Physics_Scenario_Set_Sequence(SHED, BANG, RUBBLE, RUBBLE)`;

  test('only the objects of a sequence’s current step are there, with their shapes', async () => {
    const { trackAsset, shown, layer } = await open('Mine', SHED);
    expect(trackAsset.sequences).toEqual([{ name: 'Shed', steps: ['Shed', 'Rubble'] }]);
    expect(shown()).toEqual(['lighthouse.dff', 'cone.dff']);
    expect(shown([1])).toEqual(['cone.dff', 'palm.dff', 'cone.dff']);
    const { items } = await layer('Physics shapes');
    expect(items.map(({ presence }) => presence?.steps)).toEqual([[0], [1], [1], undefined]);
  });

  test('the code swaps clumps', async () => {
    const { trackAsset, shown } = await open(
      'sands',
      excluded({ 5: 'Cone', 10: 'Cone', 18: 'Palm', 19: 'Balloon', 20: 'Gantry' }),
    );
    expect(trackAsset.sequences[0].steps.slice(0, 3)).toEqual(['Whole', 'Half broken', 'Broken']);
    expect([shown(), shown([1]), shown([2])]).toEqual([['gantry.dff'], ['palm.dff'], ['balloon.dff']]);
  });

  test('a GLB’s default scene is the start of a race', async () => {
    const glb = Buffer.from(encodeGlb((await open('Mine', SHED)).scene, true));
    const { scene, scenes, nodes } = JSON.parse(glb.toString('utf8', 20, 20 + glb.readUInt32LE(12)));
    const drawn = scenes.map((one) =>
      one.nodes.filter((node) => 'mesh' in nodes[node]).map((node) => nodes[node].name),
    );
    expect(drawn[scene]).toEqual(['lighthouse.dff', 'cone.dff']);
    expect(drawn[1 - scene]).toHaveLength(4);
  });
});

describe('physics objects', () => {
  test.each([
    ['Box(0, 10, 20, 30)', [1, 2, 3]],
    ['Capsule(0, 10, 40)', [1, 1, 5]],
    ['Cylinder(0, 10, 40)', [1, 1, 4]],
    ['Sphere(0, 20)', [2, 2, 2]],
  ])('%s reaches %j from its matrix', async (shape, reach) => {
    const { layer } = await open(
      'Mine',
      `RWP_Object(0, "", "Cone.dff", "1.mts") RWP_Object_Box(0, 99, 99, 99) RWP_Object_${shape}`,
    );
    const { items } = await layer('Physics shapes');
    expect(items.map(({ lines }) => boundsOf(lines).max)).toEqual([reach]);
  });

  test('one with an empty name for its list stands on the frames that hang from its own', async () => {
    // The writer hangs every frame from the root. This hangs the second piece's from the cone's instead.
    const clump = writeClump([{ mesh: cone(), matrix: IDENTITY }, { matrix: at(1, 2, 3) }, { matrix: at(4, 5, 6) }]);
    new DataView(clump.buffer, clump.byteOffset).setInt32(224, 1, true);
    const script = 'RWP_Object(0, "", "Own.dff", "") RWP_Object_Sphere(0, 1)';
    const { scene, messages } = await open('Mine', script, { files: { 'own.dff': clump } });
    expect([scene.placements[0].instances, messages]).toEqual([[at(1, 2, 3)], []]);
  });

  test('one without a shape is not loaded', async () => {
    const { copies, notDrawn } = await open('Mine', 'RWP_Object(0, "", "Cone.dff", "1.mts")');
    expect([copies, notDrawn]).toEqual([[], [saying('no shape', ['Cone.dff'])]]);
  });
});

test('the sky loses its root frame, so that it is centred on the camera', async () => {
  const { scene } = await open('Mine', 'Clump_Filename(0, "Offset") Sky_Filename(0, "Offset")');
  expect(scene.placements.map(({ model }) => worldMatrices(model).at(-1))).toEqual([at(5, 0, 0), IDENTITY]);
});

test('Fully Loaded keeps its own light levels without a lights file too', async () => {
  expect((await open('Mine', '', { edition: 'Fully Loaded' })).scene.environment.lighting.sun).toEqual([0.8, 0.8, 0.8]);
});

test('every call that shows nothing is listed, with its reason', async () => {
  const { copies, notDrawn } = await open(
    'Mine',
    `Clump_Filename(0, "Palm") Clump_Filename(0, "Gantry") Clump_Filename(1, "Cone") Physics_Object(1, 0, 3)
     ${lists({ 0: 2, 1: 3 })} General_Anim_Filename(0, "Drift") Clump_Mts_Pair(9, 0)
     RainEnable() Shadow_Scale(1) Lap_Line(0) Snow()`,
  );
  expect(copies).toEqual(['gantry.dff', 'cone.dff ×2']);
  expect(notDrawn).toEqual([
    saying('replaces it', ['Palm.dff']),
    saying('places no model', ['3.mts']),
    saying('follows the animation', ['Drift.anm']),
    saying('refers to is not drawn', ['Clump_Mts_Pair']),
    saying('no rain', ['RainEnable']),
    saying('cars', ['Shadow_Scale']),
    saying('does not use', ['Lap_Line']),
    saying('no such function', ['Snow']),
  ]);
});

test('a model links to its track, though its name has no extension or it is only flown', async () => {
  const { placing } = await open('Mine', 'Clump_Filename(9, "Gantry") Course_Name("Cone.dff")', {
    files: { 'ktcscript.lua': 'KTC_NewCopter("Balloon", 0)' },
  });
  const script = 'Game/TOASTART/TRACKS/Mine/course.lua';
  expect(await Promise.all(['gantry.dff', 'balloon.dff', 'cone.dff'].map(placing))).toEqual([[script], [script], []]);
});

describe('files that cannot be used', () => {
  test.each([
    'Clump_Filename(0, "bad.dff")',
    'Lights_Filename("bad.dff")',
    'Collision_Bsp_Filename("bad.bsp")',
    'AI_Bsp_Filename("bad.bsp")',
    'Spline_Filename(0, "bad.spl")',
    'UVA_Filename(0, "bad.uva")',
    'Texture_Dictionary_Filename("bad.txd")',
  ])('%s is warned of, and listed as not drawn', async (call) => {
    const [name] = /bad\.\w+/.exec(call);
    const { messages, notDrawn } = await open('Mine', call, { files: { [name]: 'a line of text' } });
    expect([messages, notDrawn]).toEqual([[expect.stringContaining(name)], [saying('cannot be read', [name])]]);
  });

  test('a warning keeps the code of its cause', async () => {
    const files = { 'nan.mts': writeMatrices([at(Number.NaN, 0, 0)]) };
    const { warnings } = await open('Mine', lists({ 0: 'nan' }), { files });
    expect(warnings).toMatchObject([{ code: 'not a number', line: 1 }]);
  });

  test('a helicopter of the other script does not blame a line of the course script', async () => {
    const files = { 'ktcscript.lua': '\n\nKTC_NewCopter("Bad", 0)', 'bad.dff': 'a line of text' };
    const { warnings } = await open('Mine', '', { files });
    expect(warnings.map(({ line, message }) => [line, message])).toEqual([
      [undefined, expect.stringContaining('bad.dff')],
    ]);
  });

  test('a pair whose list is missing is not drawn, though its clump has another list', async () => {
    const script = `${lists({ 0: 2, 1: 'gone' })} Clump_Filename(0, "Cone") Clump_Mts_Pair(0, 0) Clump_Mts_Pair(0, 1)`;
    expect((await open('Mine', script)).notDrawn).toContainEqual(saying('refers to', ['Clump_Mts_Pair']));
  });

  test.each([
    ['its clump is missing', 'Mine', 'Clump_Filename(0, "Gone") Clump_Mts_Pair(0, 1)'],
    ['its clump is left out', 'SuperG', 'Clump_Filename(0, "Sea") Clump_Filename(1, "Cone") Clump_Mts_Pair(1, 1)'],
    ['it is a crown without trees', 'Neustein', 'Clump_Filename(3, "Palm")'],
  ])('a list is marked in the layer that its reason names when %s', async (_, track, script) => {
    const { notDrawn, layer } = await open(track, lists({ 1: 2 }) + script);
    expect(notDrawn).toContainEqual(saying('Unpaired matrices', ['2.mts']));
    expect((await layer('Unpaired matrices')).items).toHaveLength(2);
  });
});
