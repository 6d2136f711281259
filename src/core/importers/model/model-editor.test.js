import { describe, expect, test } from 'vitest';
import { writePiz } from '../../../games/mashed/formats/piz';
import { newDisk, visit } from '../../../testing/disk';
import { applied, editedFile } from '../../../testing/editors';
import { dropMod, modOf, text } from '../../../testing/modding';
import {
  CAR,
  editedGlb,
  flatPng,
  geometriesIn,
  modelGame,
  newGlb,
  OTHER_PAINT,
  PROP,
  PROP_TEXTURES,
} from '../../../testing/models';
import { arranged } from '../../assets/arrangement';
import { assetOf } from '../../assets/asset';
import { boundsOf, cross, dot, subtract, transformPoints, vectorAt } from '../../assets/geometry';
import { encodeGlb } from '../../exporters/glb';
import { concat, Writer } from '../../formats/binary/writer';
import { writeChunk } from '../../formats/renderware/chunk';
import { readChunkTree } from '../../formats/renderware/chunk-tree';
import { CHUNK } from '../../formats/renderware/chunk-types';
import { writeClump } from '../../formats/renderware/models/clump';
import { entryAt, fileRef } from '../../library/entry';
import { editParts, replaceFile } from '../../workspace/edits';
import { modFiles, unsavedAsMod } from '../../workspace/mod-list';
import { partBaseOf } from '../../workspace/part-base';
import { modelOf } from './edited-model';
import { modelEditor } from './model-editor';
import { colourPart } from './model-part';
import { readGlb } from './read-glb';

async function open() {
  const tab = await visit(newDisk(modelGame()));
  const run = (job) => tab.workspace.run('action', job);
  const entry = (path) => entryAt(tab.workspace.tree, `Game/${path}`);
  const target = async (path) => ({ file: fileRef(entry(path)), base: await partBaseOf(tab.editing, entry(path)) });
  const bytes = (path) => run((api) => api.readRange(fileRef(entry(path)), 0, entry(path).size));
  const file = async (path) => editedFile(path.split('/').at(-1), await bytes(path));
  async function offer(path, glb, { paints = [], ...options } = {}) {
    const [own, ...others] = await Promise.all([path, ...paints].map(target));
    return run(async (api) => api.offerModel(own, new Blob([await glb]), { ...options, paints: others }));
  }
  return Object.assign(tab, {
    bytes,
    file,
    offer,
    part: async (path, name) => modelOf(await file(path)).find(name),
    changes: () => tab.game.work.unsaved.map(({ entry: name, kind, name: part }) => `${name} ${kind} ${part}`),
    exported: async (path) =>
      (await run((api) => api.convert([fileRef(entry(path))], { models: 'GLB' })))[0].outputs[0].bytes,
    async replace(path, glb, options) {
      const found = await offer(path, glb, options);
      for (const edit of found.edits) await editParts(tab.editing, edit.file.path, 'replace', edit.parts);
      return found;
    },
  });
}

const boxOf = ({ mesh, matrix }) => boundsOf(transformPoints(mesh.positions, matrix));
/** Positive if the faces of a closed mesh point outwards. */
function volumeOf({ positions, indices }) {
  const at = (corner) => vectorAt(positions, indices[corner] * 3);
  return [...indices].reduce(
    (sum, _, corner) =>
      corner % 3
        ? sum
        : sum + dot(at(corner), cross(subtract(at(corner + 1), at(corner)), subtract(at(corner + 2), at(corner)))) / 6,
    0,
  );
}
const pullTip = (node) => {
  for (const primitive of node.getMesh().listPrimitives()) {
    const positions = primitive.getAttribute('POSITION');
    primitive.setAttribute(
      'POSITION',
      positions.clone().setArray(positions.getArray().map((value) => (value === 3 ? 4 : value))),
    );
  }
};

describe('our own export', () => {
  test.each([CAR, PROP])('of %s changes nothing, with its triangles reordered and its extras dropped', async (path) => {
    const tab = await open();
    const glb = await editedGlb(await tab.exported(path), (_, document) => {
      for (const node of document.getRoot().listNodes()) node.setExtras({}).setName(`${node.getName()}.001`);
      for (const primitive of document
        .getRoot()
        .listMeshes()
        .flatMap((mesh) => mesh.listPrimitives())) {
        const [a, b, c, ...rest] = primitive.getIndices().getArray();
        primitive.getIndices().setArray(Uint16Array.of(...rest, b, c, a));
      }
    });
    expect(await tab.replace(path, glb)).toMatchObject({ isChanged: false, warnings: [], textures: [] });
    expect(tab.changes()).toEqual([]);
  });

  test('changes nothing when the panel had turned it upright', async () => {
    const tab = await open();
    const { preview } = await tab.offer(PROP, tab.exported(PROP));
    expect(await tab.offer(PROP, encodeGlb(arranged(preview, 'Z'), false))).toMatchObject({ isChanged: false });
  });

  test('changes nothing as the panel saves it, with its second layer as a copy of the surface', async () => {
    const tab = await open();
    const { preview } = await tab.offer(CAR, tab.exported(CAR));
    const saved = encodeGlb({ ...preview, look: { showsTextures: true, showsVertexColours: true } }, false);
    expect(Buffer.from(saved).includes('dirt layer')).toBe(true);
    const { isChanged, parts } = await tab.offer(CAR, saved);
    expect([isChanged, parts.map(({ status }) => status).join()]).toEqual([
      false,
      'unchanged,unchanged,unchanged,absent,absent',
    ]);
  });

  test('with one copy of a wheel moved changes only its frame, and is taken back by the first export', async () => {
    const tab = await open();
    const [before, glb] = [await tab.bytes(CAR), await tab.exported(CAR)];
    await tab.replace(
      CAR,
      editedGlb(glb, (node) => node('wheel 33 (2)').setTranslation([9, 0, 0])),
    );
    expect(tab.changes()).toEqual(['CAR0.DFF position wheel 33 (2)']);
    expect((await tab.part(CAR, 'wheel 33 (2)')).matrix[12]).toBe(9);
    expect((await tab.bytes(CAR)).filter((byte, at) => byte !== before[at])).toHaveLength(1);
    await tab.replace(CAR, glb);
    expect(tab.changes()).toEqual([]);
  });

  test('warns of painting on a picture that the panel merged from two layers', async () => {
    const tab = await open();
    const pieces = modelOf(await tab.file(PROP)).parts.map(({ mesh, matrix }) => ({
      matrix,
      mesh: { ...mesh, uvs: [mesh.uvs[0]] },
    }));
    await replaceFile(tab.editing, `Game/${PROP}`, 'one UV set', writeClump(pieces));
    const { preview } = await tab.offer(PROP, tab.exported(PROP));
    const saved = encodeGlb({ ...preview, look: { showsTextures: true, showsVertexColours: true } }, false);
    expect((await tab.offer(PROP, saved)).warnings).toEqual([]);
    const painted = editedGlb(saved, (_, document) =>
      document
        .getRoot()
        .listTextures()[0]
        .setImage(flatPng([7, 7, 7, 255])),
    );
    expect((await tab.offer(PROP, painted)).warnings).toEqual([
      expect.stringContaining('“wall with dirt” is two textures'),
    ]);
  });

  test('that is tipped over gets a warning, even if its box is a cube', async () => {
    const tab = await open();
    const [{ mesh, matrix }] = modelOf(await tab.file(PROP)).parts;
    const positions = mesh.positions.map((value) => Math.min(value, 1));
    await replaceFile(tab.editing, `Game/${PROP}`, 'cube', writeClump([{ matrix, mesh: { ...mesh, positions } }]));
    const glb = await tab.exported(PROP);
    const turned = (rotation) =>
      editedGlb(glb, (_, document) => document.getRoot().listScenes()[0].listChildren()[0].setRotation(rotation));
    const half = Math.SQRT1_2;
    expect((await tab.offer(PROP, turned([half, 0, 0, half]))).warnings).toEqual([
      expect.stringContaining('on its side'),
    ]);
    expect((await tab.offer(PROP, turned([0, half, 0, half]))).warnings).toEqual([]);
  });

  test('with a part mirrored keeps its faces outwards', async () => {
    const tab = await open();
    await tab.replace(
      CAR,
      editedGlb(await tab.exported(CAR), (node) => node('body 41').setScale([-2, 1, 1])),
    );
    const { mesh } = await tab.part(CAR, 'body 41');
    expect([volumeOf(mesh), boundsOf(mesh.positions).min[0], mesh.normals[3]]).toEqual([1, -2, -1]);
  });

  test('with a part reshaped keeps all else, in every paint', async () => {
    const tab = await open();
    const old = await tab.part(OTHER_PAINT, 'high body 18');
    const before = geometriesIn(readChunkTree(await tab.bytes(OTHER_PAINT)));
    const glb = await editedGlb(await tab.exported(CAR), (node) => {
      pullTip(node('high body 18'));
      for (const primitive of node('high body 18').getMesh().listPrimitives())
        primitive.removeTarget(primitive.listTargets()[0]);
    });
    await tab.replace(CAR, glb, { paints: [OTHER_PAINT] });
    expect(tab.changes()).toEqual(['CAR0.DFF shape high body 18', 'CAR1.DFF shape high body 18']);
    const after = geometriesIn(readChunkTree(await tab.bytes(OTHER_PAINT)));
    expect(after.toSpliced(3, 1)).toEqual(before.toSpliced(3, 1));
    expect(after[3].children[1]).toEqual(before[3].children[1]);
    expect(after[3].children[2].children.at(-1)).toEqual(before[3].children[2].children.at(-1));
    const { mesh, matrix } = await tab.part(OTHER_PAINT, 'high body 18');
    expect([matrix, mesh.userData]).toEqual([old.matrix, old.mesh.userData]);
    expect(new Set(mesh.uvs[1])).toEqual(new Set(old.mesh.uvs[1]));
    expect([boundsOf(mesh.positions).max[1], boundsOf(mesh.morphTargets[0]).max[1]]).toEqual([4, 4.5]);
  });

  test('leaves absent parts unless they are deleted, which the game must allow', async () => {
    const tab = await open();
    const glb = await editedGlb(await tab.exported(CAR), (_, document) => {
      for (const node of document.getRoot().listNodes())
        if (/^(wheel 33|collision 59)$/.test(node.getName())) node.dispose();
    });
    expect((await tab.offer(CAR, glb)).isChanged).toBe(false);
    await expect(tab.offer(CAR, glb, { deleted: ['collision 59'] })).rejects.toThrow('The game needs collision 59');
    await tab.replace(CAR, glb, { deleted: ['wheel 33'] });
    const { mesh } = await tab.part(CAR, 'wheel 33');
    expect([mesh.indices.length, mesh.userData[0].values, mesh.materials.length]).toEqual([0, [33], 2]);
  });
});

describe('a new shape', () => {
  const UVS = [0, 0, 1, 0, 0, 1, 1, 1];

  test('replaces a prop where that stood, mirrored, with its texture and its colours in gamma space', async () => {
    const tab = await open();
    const COLOR_0 = Array(12).fill(0.2159);
    const { warnings } = await tab.replace(
      PROP,
      newGlb({ scale: [-1, 1, 1], image: 'thatch.png', TEXCOORD_0: UVS, COLOR_0 }),
    );
    expect([warnings, tab.changes().sort()]).toEqual([
      [],
      ['CITY.TXD texture thatch', 'HUT.DFF shape frame 1', 'HUT.DFF shape frame 2'],
    ]);
    const part = await tab.part(PROP, 'frame 1');
    expect(boxOf(part)).toEqual({ min: [100.125, 5, 0], max: [101.125, 8, 1] });
    expect(volumeOf(part.mesh)).toBeCloseTo(0.5);
    expect([...part.mesh.colours.subarray(0, 4)]).toEqual([128, 128, 128, 255]);
    expect(part.mesh.materials[part.mesh.parts[0].material]).toMatchObject({
      texture: { name: 'thatch' },
      colour: [255, 255, 255, 255],
    });
  });

  test('goes to the parts of a car that it is assigned to, and keeps their ids', async () => {
    const tab = await open();
    const glb = await newGlb({ indices: [0, 2, 1, 0, 1, 3] });
    expect(await tab.offer(CAR, glb)).toMatchObject({
      isChanged: false,
      warnings: [expect.stringContaining('Left out: Thing')],
    });
    await tab.replace(CAR, glb, { assigned: { Thing: ['body 41', 'collision 59'] } });
    const { mesh } = await tab.part(CAR, 'collision 59');
    expect([mesh.indices.length, mesh.userData[0].values[0], mesh.normals.length]).toEqual([
      6,
      59,
      mesh.positions.length,
    ]);
  });

  test('that stands clear of a car is brought to its part, and is no change the second time', async () => {
    const tab = await open();
    const glb = await editedGlb(await newGlb({ scale: [1, 0.5, 1] }), (node) =>
      node('Thing').setTranslation([0, 0, 30]),
    );
    const choices = { assigned: { Thing: ['body 41'] } };
    await tab.replace(CAR, glb, choices);
    expect(boxOf(await tab.part(CAR, 'body 41'))).toEqual({ min: [0, 0, 0], max: [1, 1.5, 1] });
    const { isChanged, parts } = await tab.offer(CAR, glb, choices);
    expect([isChanged, parts[0].status]).toEqual([false, 'unchanged']);
    await tab.replace(CAR, glb, { ...choices, keepsPlace: true });
    expect(boxOf(await tab.part(CAR, 'body 41')).min[2]).toBe(30);
  });

  test('that is assigned to several wheels stands at each one’s place, mirrored as that is', async () => {
    const tab = await open();
    const wheels = ['wheel 33', 'wheel 33 (2)'];
    await tab.replace(CAR, newGlb({ scale: [0.5, 0.5, 0.5] }), { assigned: { Thing: wheels } });
    const parts = await Promise.all(wheels.map((name) => tab.part(CAR, name)));
    expect(parts.map(boxOf)).toEqual([2, 7].map((x) => ({ min: [x + 0.25, 0.75, 0.25], max: [x + 0.75, 2.25, 0.75] })));
    for (const { mesh, matrix } of parts)
      expect(volumeOf({ ...mesh, positions: transformPoints(mesh.positions, matrix) })).toBeCloseTo(1 / 16);
  });

  test.each([0, 9000])('replaces a model that starts with UV animations and %i more bytes', async (size) => {
    const tab = await open();
    const animations = writeChunk(CHUNK.UVANIMDICT, [
      writeChunk(CHUNK.STRUCT, [new Writer().u32(0)]),
      new Uint8Array(size),
    ]);
    await replaceFile(tab.editing, `Game/${PROP}`, 'animate', concat([animations, await tab.bytes(PROP)]));
    await tab.replace(PROP, newGlb({ indices: [0, 2, 1] }));
    expect((await tab.part(PROP, 'frame 1')).mesh.indices).toHaveLength(3);
    expect((await tab.bytes(PROP)).slice(0, animations.length)).toEqual(animations);
  });

  test.each([
    [[100, 100, 100], 'times larger'],
    [[0.01, 0.01, 0.01], 'times smaller'],
    [[1, 1 / 3, 3], 'on its side'],
  ])('at a scale of %j gets a warning', async (scale, words) => {
    expect((await (await open()).offer(PROP, newGlb({ scale }))).warnings).toEqual([expect.stringContaining(words)]);
  });

  test('past 65,535 vertices is split in a prop, and refused in a car', async () => {
    const tab = await open();
    const glb = await newGlb({ POSITION: Array.from({ length: 65_538 * 3 }, (_, at) => at / 1e5), indices: null });
    const { preview } = await tab.offer(PROP, glb);
    expect(preview.placements[0].model.nodes.flatMap(({ mesh }) => (mesh ? mesh.positions.length / 3 : []))).toEqual([
      65_535, 0, 3,
    ]);
    await expect(tab.offer(CAR, glb, { assigned: { Thing: ['body 41'] } })).rejects.toThrow('65,538 vertices');
  });
});

describe('a mod', () => {
  const GLB = 'Mod/TOASTART/TRACKS/City/HUT.DFF.glb';

  test('holds only what changed, and gives the same bytes elsewhere', async () => {
    const tab = await open();
    const glb = await editedGlb(await tab.exported(CAR), (node) => {
      pullTip(node('wheel 33 (2)').setTranslation([9, 1, 0]));
      node('body 41').setTranslation([0, 1, 0]);
    });
    await tab.replace(CAR, glb);
    await editParts(tab.editing, `Game/${CAR}`, 'colour', [colourPart('wheel 33 (2)', 1, [1, 2, 3, 255])]);
    await tab.replace(PROP, newGlb({ image: 'thatch', TEXCOORD_0: Array(8).fill(0.5) }));
    const { items } = await modFiles(tab.editing, tab.game, unsavedAsMod(tab.game, { name: 'Mod' }));
    const held = Buffer.from(items.find(({ path }) => path.endsWith('CAR0.DFF.glb')).bytes);
    expect([held.includes('wheel 33 (2)'), held.includes('body 41')]).toEqual([true, false]);

    const other = await open();
    await dropMod(other, Object.fromEntries(items.map(({ path, bytes }) => [`Mod/${path}`, bytes])));
    for (const path of [CAR, PROP, PROP_TEXTURES]) expect(await other.bytes(path)).toEqual(await tab.bytes(path));
  });

  test('gives its GLB’s changed pictures to the dictionary, even while it is already shown', async () => {
    const tab = await open();
    const glb = await tab.exported(PROP);
    expect(await modOf(tab, { [GLB]: glb })).toMatchObject({ mod: { changes: [] }, notes: [] });
    const painted = await editedGlb(glb, (_, document) =>
      document
        .getRoot()
        .listTextures()[0]
        .setImage(flatPng([7, 7, 7, 255])),
    );
    await dropMod(tab, { [GLB]: painted });
    expect(assetOf((await tab.file(PROP_TEXTURES)).contents, 'pictures').pictures[0].levels[0].data[0]).toBe(7);
    expect((await modOf(tab, { [GLB]: painted })).mod.changes).toMatchObject([{ entry: 'CITY.TXD', name: 'wall' }]);
  });

  test.each([
    [{ kind: 'colour', name: 'frame 1 material 0', value: [300, 0, 0] }, 'four whole numbers'],
    [{ kind: 'colour', name: 'frame 1 material 9', value: [0, 0, 0, 0] }, 'no such material'],
    [{ kind: 'position', name: 'frame 1', value: Array(16).fill(0) }, 'does not flatten'],
    [{ kind: 'texture name', name: 'frame 1 material 0', value: 'x'.repeat(32) }, 'at most 31'],
    [{ kind: 'shape', name: 'roof', value: { isDeleted: true } }, 'no such shape'],
  ])('with the faulty part %j changes nothing', async (part, words) => {
    const file = await (await open()).file(PROP);
    expect(await applied(modelEditor, file, [part])).toEqual({
      bytes: file.bytes,
      reasons: [expect.stringContaining(words)],
    });
  });
});

describe('a whole DFF in a car’s place', () => {
  const withId = (id) => ({ userData: [{ name: 'id', values: [id] }] });
  async function carWith(tab, change, count = 1) {
    const [{ mesh, matrix }] = modelOf(await tab.file(CAR)).parts;
    return writeClump(Array(count).fill({ matrix, mesh: { ...mesh, ...change } }));
  }

  test.each([
    ['exactly one user-data array', { userData: [] }],
    ['exactly one user-data array', { userData: [...withId(41).userData, ...withId(41).userData] }],
    ['and it has 140', withId(140)],
    ['two morph targets', withId(18)],
    ['needs a material', { ...withId(59), materials: [], parts: [], indices: new Uint16Array(0) }],
    ['128 atomics', {}, 129],
  ])('is refused with “%s”', async (words, change, count) => {
    const tab = await open();
    const bytes = await carWith(tab, change, count);
    const piz = writePiz([{ name: 'CAR0.DFF', hash: 0, bytes }]);
    await expect(replaceFile(tab.editing, `Game/${CAR}`, 'replace', bytes)).rejects.toThrow(words);
    await expect(replaceFile(tab.editing, 'Game/TOASTART/VEHICLES/Car.piz', 'replace', piz)).rejects.toThrow(words);
    for (const files of [{ 'Mod/TOASTART/VEHICLES/Car/CAR0.DFF': bytes }, { 'Mod/TOASTART/VEHICLES/Car.piz': piz }]) {
      const { mod, notes } = await modOf(tab, files);
      expect(mod.changes.filter(({ action }) => action === 'replace')).toEqual([]);
      expect(JSON.stringify(notes)).toContain(words);
    }
  });

  test('is taken if it meets the conditions, which do not hold for a prop', async () => {
    const tab = await open();
    await replaceFile(tab.editing, `Game/${PROP}`, 'replace', await carWith(tab, { userData: [] }));
    await replaceFile(tab.editing, `Game/${CAR}`, 'replace', await carWith(tab, {}, 128));
    expect(tab.changes()).toHaveLength(2);
  });
});

describe('bad input', () => {
  /** Edits the JSON of a good GLB. */
  async function described(change, options) {
    const glb = Buffer.from(await newGlb(options));
    const end = 20 + glb.readUInt32LE(12);
    const json = JSON.parse(glb.toString('utf8', 20, end));
    change(json);
    const words = JSON.stringify(json).padEnd(4 * Math.ceil(JSON.stringify(json).length / 4));
    const file = Buffer.concat([glb.subarray(0, 20), Buffer.from(words), glb.subarray(end)]);
    file.writeUInt32LE(file.length, 8);
    file.writeUInt32LE(words.length, 12);
    return file;
  }

  const PICTURED = { image: 'a', TEXCOORD_0: Array(8).fill(0) };
  const LARGE = { POSITION: Array(90_000).fill(1), indices: null };
  const withMaterials = (json, count, materialAt) => {
    json.materials = Array.from({ length: count }, (_, at) => materialAt(at));
    json.meshes[0].primitives = json.materials.map((_, material) => ({ ...json.meshes[0].primitives[0], material }));
  };

  test('a picture that many materials share is held once', async () => {
    const [{ surfaces }] = await readGlb(
      await described((json) => withMaterials(json, 2, () => json.materials[0]), PICTURED),
    );
    expect(surfaces[0].look).not.toBe(surfaces[1].look);
    expect(surfaces[0].look.image.bytes).toBe(surfaces[1].look.image.bytes);
  });

  const manyPictures = (json) => {
    json.images = Array.from({ length: 257 }, (_, at) => ({ ...json.images[0], name: `p${at}` }));
    json.textures = json.images.map((_, source) => ({ source }));
    withMaterials(json, 257, (index) => ({ pbrMetallicRoughness: { baseColorTexture: { index } } }));
  };

  test.each([
    ['more than 256 pictures', () => described(manyPictures, PICTURED)],
    ['unpacked bytes', () => described((json) => (json.images = Array(1000).fill({ bufferView: 0 })), LARGE)],
    ['unpacked bytes', () => described((json) => (json.meshes[0].primitives[0].targets = Array(1000).fill({})), LARGE)],
    ['“Compression” turned off', () => described((json) => (json.extensionsRequired = ['KHR_draco_mesh_compression']))],
    ['another file, hut.bin', () => described((json) => (json.buffers[0].uri = 'hut.bin'))],
    ['some of its data is missing', () => described((json) => (json.accessors[0].count = 1e9))],
    ['does not fit its data', () => described((json) => (json.nodes[0].children = [7]))],
    ['cut short', async () => (await newGlb()).slice(0, -9)],
    ['glTF Binary', () => text('{ "asset": { "version": "2.0" } }')],
    ['no triangles', () => described((json) => (json.meshes[0].primitives[0].mode = 1))],
    ['Thing has a vertex that is not a number', () => newGlb({ POSITION: [...Array(11).fill(1), NaN] })],
    ['vertex that is not there', () => newGlb({ indices: [0, 1, 9] })],
    ['scale of 0', () => newGlb({ scale: [1, 0, 1] })],
    [
      '1 to 31 Latin-1 letters. Rename the image',
      () => newGlb({ image: 'x'.repeat(32), TEXCOORD_0: Array(8).fill(0) }),
    ],
  ])('is refused with “%s”', async (words, make) => {
    await expect((await open()).offer(PROP, make())).rejects.toThrow(words);
  });
});
