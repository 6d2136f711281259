import { getBounds, WebIO } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { decode } from 'fast-png';
import { validateBytes } from 'gltf-validator';
import { expect, test } from 'vitest';
import { MeshBuilder, textured } from '../../games/mashed/sample/mesh-builder';
import { IDENTITY } from '../assets/model';
import { sceneOf } from '../assets/scene';
import { sceneTexture } from '../compose/textures';
import { bakedImage, overlayImage } from './dual-blend';
import { encodeGlb } from './glb';
import { encodeObj } from './obj';

const LOOK = { showsTextures: true, showsVertexColours: true, isTwoSided: false };
const image = (...data) => ({ encoding: 'rgba', width: data.length / 4, height: 1, data: Uint8Array.from(data) });
const IMAGES = {
  paint: image(200, 100, 0, 255),
  fence: image(200, 100, 0, 255, 0, 0, 0, 0),
  dirt: image(0, 0, 200, 128),
};
const TEXTURES = new Map(
  Object.entries(IMAGES).map(([name, level]) => [name, sceneTexture({ name, levels: [level] })]),
);
const uvs = (...us) => Float32Array.from(us.flatMap((u) => [u, 0]));
const modelOf = (mesh) => ({
  nodes: [{ kind: 'atomic', name: 'a', parent: -1, matrix: IDENTITY, userData: [], mesh }],
});

/** Two triangles that face +Z, under a layer of dirt. */
function dirtyScene(changes, { base = 'paint', source = 5, destination = 6 } = {}) {
  const material = { ...textured(base), dual: { texture: { ...textured('dirt').texture }, source, destination } };
  const builder = new MeshBuilder('none');
  for (const x of [0, 2]) builder.face(material, [{ at: [x, 0, 0] }, { at: [x + 1, 0, 0] }, { at: [x, 1, 0] }]);
  const mesh = { ...builder.finish(), uvs: [uvs(0.2, 0.2, 0.2, 0.7, 0.7, 0.7)], ...changes };
  return { ...sceneOf([{ name: 'a', model: modelOf(mesh) }]), textures: TEXTURES, look: LOOK };
}
const TWO_SETS = { uvs: [uvs(0.2, 0.2, 0.2, 0.7, 0.7, 0.7), uvs(1, 2, 3, 4, 5, 6)] };

async function rootOf(scene) {
  const glb = encodeGlb(scene, false);
  expect((await validateBytes(glb)).issues.numErrors).toBe(0);
  return (await new WebIO().registerExtensions([KHRMaterialsUnlit]).readBinary(glb)).getRoot();
}
const primitivesOf = async (scene) => (await rootOf(scene)).listMeshes()[0].listPrimitives();
const pixelsOf = (primitive) => [...decode(primitive.getMaterial().getBaseColorTexture().getImage()).data];

test('dirt that is mapped as the paint is baked into it', async () => {
  expect((await primitivesOf(dirtyScene())).map(pixelsOf)).toEqual([[100, 50, 100, 255]]);
  const [, , png] = encodeObj(dirtyScene(), 'a.dff');
  expect([png.name, [...decode(png.bytes).data]]).toEqual(['paint_with_dirt.png', [100, 50, 100, 255]]);
});

test('dirt on UVs of its own is a see-through copy, just in front of the surface', async () => {
  const [surface, layer] = await primitivesOf(dirtyScene(TWO_SETS));
  expect([surface, layer].map(pixelsOf)).toEqual([[...IMAGES.paint.data], [...IMAGES.dirt.data]]);
  expect(layer.getMaterial().getAlphaMode()).toBe('BLEND');
  expect(layer.getAttribute('TEXCOORD_0').getArray()).toEqual(TWO_SETS.uvs[1]);
  expect(layer.getAttribute('POSITION').getElement(1, [])).toEqual([1, 0, expect.closeTo(0.001, 5)]);
  const [obj, mtl] = encodeObj(dirtyScene(TWO_SETS), 'a.dff').map(({ bytes }) => Buffer.from(bytes).toString());
  expect(obj).toContain('usemtl dirt_layer\nf 7/7 8/8 9/9');
  expect(mtl).toContain('map_Kd dirt_layer.png\nmap_d dirt_layer.png');
});

test('the copy does not fill the holes of a cut-out texture', async () => {
  const [, layer] = await primitivesOf(dirtyScene(TWO_SETS, { base: 'fence' }));
  expect(layer.getAttribute('TEXCOORD_0').getArray()).toEqual(uvs(1, 2, 3));
});

test('a layer that draws nothing is left out, and an export keeps the stored textures', async () => {
  for (const scene of [dirtyScene(TWO_SETS, { source: 1, destination: 2 }), { ...dirtyScene(), look: undefined }])
    expect((await primitivesOf(scene)).map(pixelsOf)).toEqual([[...IMAGES.paint.data]]);
});

test('a layer that multiplies or adds is baked exactly, and has an overlay of like effect', () => {
  const [grey, multiplies, adds] = [
    image(51, 51, 51, 255),
    { source: 9, destination: 1 },
    { source: 2, destination: 2 },
  ];
  expect(bakedImage(IMAGES.paint, grey, multiplies)).toEqual(image(40, 20, 0, 255));
  expect(bakedImage(IMAGES.paint, grey, adds)).toEqual(image(251, 151, 51, 255));
  expect(overlayImage(grey, multiplies)).toEqual(image(0, 0, 0, 204));
  expect(overlayImage(grey, adds)).toEqual(image(255, 255, 255, 51));
});

test('the switches for textures, vertex colours and both sides are followed', async () => {
  const scene = dirtyScene({ colours: new Uint8Array(24).fill(255) });
  const factsOf = async (look) => {
    const [primitive] = await primitivesOf({ ...scene, look: { ...LOOK, ...look } });
    const material = primitive.getMaterial();
    return [material.getBaseColorTexture(), primitive.getAttribute('COLOR_0'), material.getDoubleSided()].map(Boolean);
  };
  expect(await factsOf({})).toEqual([true, true, false]);
  expect(await factsOf({ showsTextures: false })).toEqual([false, true, false]);
  expect(await factsOf({ showsVertexColours: false })).toEqual([true, false, false]);
  expect(await factsOf({ isTwoSided: true })).toEqual([true, true, true]);
});

test('a sky encloses its track, and each layer encloses the next', async () => {
  const box = (centre, size) => modelOf(new MeshBuilder('none').box(textured('paint'), centre, size).finish());
  const placements = [
    { name: 'ground', model: box([500, 0, 0], [100, 2, 100]) },
    { name: 'sky', model: box([0, 0, 0], [1, 1, 1]), isSky: true },
    { name: 'clouds', model: box([0, 0, 0], [9000, 9000, 9000]), isSky: true },
  ];
  const scene = { ...sceneOf(placements), textures: TEXTURES, environment: {}, look: LOOK };
  const nodes = (await rootOf(scene)).getDefaultScene().listChildren();
  expect(nodes.map((node) => node.getName())).toEqual(['ground', 'sky', 'clouds']);
  const [, sky, clouds] = nodes.map(getBounds);
  expect((sky.min[0] + sky.max[0]) / 2).toBeCloseTo(500);
  expect(clouds.max[2]).toBeGreaterThan(50);
  expect(sky.max[2]).toBeGreaterThan(clouds.max[2]);
  expect(sky.max[2]).toBeLessThan(200);
  expect(Buffer.from(encodeObj(scene, 'a.lua')[0].bytes).toString()).toContain('\no sky\n');
  expect((await rootOf({ ...scene, look: undefined })).getDefaultScene().listChildren()[1].getMesh()).toBeNull();
});
