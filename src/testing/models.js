// A tiny game with a car and a prop, and the means to edit their exports as another program would.
import { Document, WebIO } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { translation } from '../core/assets/geometry';
import { encodePng } from '../core/exporters/png';
import { Writer } from '../core/formats/binary/writer';
import { writeChunk } from '../core/formats/renderware/chunk';
import {
  childOf,
  childrenOf,
  chunkFrom,
  readChunkTree,
  replaceChunk,
  writeChunkTree,
} from '../core/formats/renderware/chunk-tree';
import { CHUNK } from '../core/formats/renderware/chunk-types';
import { writeClump } from '../core/formats/renderware/models/clump';
import { plainMaterial } from '../core/formats/renderware/models/material';
import { writeMeshPlugin } from '../core/formats/renderware/models/triangles';
import { putTextures } from '../core/formats/renderware/textures/pc-dictionary-edit';
import { writePiz } from '../games/mashed/formats/piz';

const CORNERS = [0, 0, 0, 1, 0, 0, 0, 3, 0, 0, 0, 1];
const FACES = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
const named = (name) => ({ name, sampler: 0x1102 });
const flat = (rgba) => ({
  encoding: 'rgba',
  width: 2,
  height: 2,
  data: Uint8Array.from([...rgba, ...rgba, ...rgba, ...rgba]),
});
export const flatPng = (rgba) => encodePng(flat(rgba));

/** A tall tetrahedron. Its first two faces have a texture with a second layer, and the others a colour. */
const solid = (texture, more) => ({
  positions: Float32Array.from(CORNERS),
  uvs: [Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1), Float32Array.of(0.5, 0, 0.25, 0, 0, 0.5, 0.75, 1)],
  indices: Uint16Array.from(FACES),
  parts: [0, 1].map((material) => ({ material, start: material * 6, count: 6 })),
  materials: [
    { ...plainMaterial(), texture: named(texture), dual: { texture: named('dirt'), source: 5, destination: 6 } },
    plainMaterial([200, 100, 50, 255]),
  ],
  isTinted: true,
  morphTargets: [],
  morphSteps: [],
  userData: [],
  ...more,
});

export const geometriesIn = (tree) => childrenOf(childOf(tree.children[0], CHUNK.GEOMETRYLIST), CHUNK.GEOMETRY);

/** Each geometry also gets a mesh plugin, and one that the viewer does not know. */
function dffOf(pieces) {
  let tree = readChunkTree(writeClump(pieces));
  for (const [index, geometry] of geometriesIn(tree).entries()) {
    const old = childOf(geometry, CHUNK.EXTENSION);
    const added = [
      writeChunk(CHUNK.MESH, [writeMeshPlugin(pieces[index].mesh)]),
      writeChunk(0x777, [new Writer().name('mystery')]),
    ];
    tree = replaceChunk(tree, old, { ...old, children: [...old.children, ...added.map(chunkFrom)] });
  }
  return writeChunkTree(tree);
}

const carOf = (paint) =>
  dffOf(
    [41, 33, 33, 18, 59].map((id, index) => ({
      matrix: index === 2 ? translation([8, 0, 0]).with(0, -1) : translation([index * 2, 0, 0]),
      mesh: solid(paint, {
        isLit: true,
        normals: Float32Array.of(0, -1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1),
        userData: [{ name: '0.tv_part_id', values: [id, id, id, id] }],
        morphTargets: id === 18 ? [Float32Array.from(CORNERS, (value) => value + 0.5)] : [],
      }),
    })),
  );

const dictionaryOf = (names) =>
  putTextures(
    writeChunk(CHUNK.PITEXDICTIONARY, [new Writer().u16(0, 1)]),
    names.map((name, index) => ({ name, nth: 0, levels: [flat([index * 50, 9, 9, 255])] })),
  );
const pizOf = (entries) => writePiz(Object.entries(entries).map(([name, bytes], hash) => ({ name, hash, bytes })));
const prelit = { colours: Uint8Array.from({ length: 16 }, (_, at) => (at % 4 === 3 ? 255 : 40 + at * 10)) };

export const [CAR, OTHER_PAINT] = [0, 1].map((paint) => `TOASTART/VEHICLES/Car.piz/CAR${paint}.DFF`);
export const [PROP, PROP_TEXTURES] = ['HUT.DFF', 'CITY.TXD'].map((name) => `TOASTART/TRACKS/City.piz/${name}`);

export const modelGame = () => ({
  'MFL.exe': 'MZ',
  'TOASTART/VEHICLES/Car.piz': pizOf({
    'CAR0.DFF': carOf('red'),
    'CAR1.DFF': carOf('blue'),
    'CAR.TXD': dictionaryOf(['red', 'blue', 'dirt']),
  }),
  'TOASTART/TRACKS/City.piz': pizOf({
    'HUT.DFF': dffOf([100, 100.25].map((x) => ({ matrix: translation([x, 5, 0]), mesh: solid('wall', prelit) }))),
    'CITY.TXD': dictionaryOf(['wall', 'dirt']),
  }),
  'toastaudio/notes.txt': 'notes',
});

const io = new WebIO().registerExtensions([KHRMaterialsUnlit]);

/** `change` gets a function that finds a node by its name, and the document. */
export async function editedGlb(glb, change) {
  const document = await io.readBinary(glb);
  change(
    (name) =>
      document
        .getRoot()
        .listNodes()
        .find((node) => node.getName() === name),
    document,
  );
  return io.writeBinary(document);
}

/** A GLB of one object, `Thing`. `attributes` are plain lists, by their glTF names. */
export function newGlb({ POSITION = CORNERS, indices = FACES, scale = [1, 1, 1], image, ...attributes } = {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const material = document.createMaterial('Material');
  if (image)
    material.setBaseColorTexture(
      document
        .createTexture(image)
        .setMimeType('image/png')
        .setImage(flatPng([1, 2, 3, 255])),
    );
  const primitive = document.createPrimitive().setMaterial(material);
  if (indices) primitive.setIndices(accessor('SCALAR', Uint32Array.from(indices)));
  for (const [name, values] of Object.entries({ POSITION, ...attributes }))
    primitive.setAttribute(name, accessor(`VEC${(values.length * 3) / POSITION.length}`, Float32Array.from(values)));
  document
    .createScene()
    .addChild(document.createNode('Thing').setScale(scale).setMesh(document.createMesh().addPrimitive(primitive)));
  return io.writeBinary(document);
}
