import type { Bytes } from '../../../assets/address';
import { boundsOf } from '../../../assets/geometry';
import { type Floats, IDENTITY, type Mesh, type ModelNode, type Sector } from '../../../assets/model';
import { readFinite, readNumber } from '../../binary/finite';
import { checkLimit } from '../../binary/limits';
import type { Reader } from '../../binary/reader';
import { bytesOf, concat, Writer } from '../../binary/writer';
import { type Chunk, findChunk, type PluginReaders, readPlugins, readStruct, writeChunk, writeStruct } from '../chunk';
import { CHUNK } from '../chunk-types';
import { boxOf, readCollisionTree } from './collision-tree';
import { mendVertices } from './finite-vertices';
import { type FormatFlags, formatWord, readFormatFlags } from './format-flags';
import { readMaterialList, writeMaterialList } from './material';
import {
  type Batch,
  batchTriangles,
  joinBatches,
  readMeshPlugin,
  type TriangleLayout,
  writeTriangles,
} from './triangles';
import { readUserData } from './user-data';

const TRIANGLE: TriangleLayout = [0, 1, 2, 3];
const OLD_TRIANGLE: TriangleLayout = [1, 2, 3, 0];

interface Leaf {
  sector: Sector;
  positions: Floats;
  packedNormals: Bytes;
  colours: Bytes;
  uvs: Floats[];
  batches: Batch[];
}

const SECTOR_PLUGINS: PluginReaders<Leaf> = {
  [CHUNK.MESH]: (plugin, leaf) => (leaf.batches = readMeshPlugin(plugin)),
  [CHUNK.USERDATA]: (plugin, { sector }) => (sector.userData = readUserData(plugin)),
  [CHUNK.COLLISION]: (plugin, { sector }) => (sector.collisionBoxes = readCollisionTree(plugin)),
};

function readLeaf({ body, version }: Chunk, flags: FormatFlags, firstVertex: number): Leaf {
  const fields = readStruct(body);
  const materialBase = fields.u32('material base');
  const triangleCount = fields.u32('triangle count');
  const vertexCount = fields.u32('vertex count');
  const box = boxOf(readFinite(fields, 6, 'box'));
  fields.skip(8, 'unused');
  const arrays = {
    positions: fields.f32s(vertexCount * 3, 'positions'),
    packedNormals: fields.bytes(flags.hasNormals ? vertexCount * 4 : 0, 'normals'),
    colours: fields.bytes(flags.isPrelit ? vertexCount * 4 : 0, 'vertex colours'),
    uvs: fields.list(flags.uvSets, () => fields.f32s(vertexCount * 2, 'UVs')),
  };
  const triangles = fields.bytes(triangleCount * 8, 'triangles');
  const sector: Sector = { box, firstVertex, vertexCount, triangleCount, userData: [], collisionBoxes: [] };
  const leaf: Leaf = { sector, ...arrays, batches: [] };
  readPlugins(body, SECTOR_PLUGINS, leaf);
  if (leaf.batches.length === 0)
    leaf.batches = batchTriangles(triangles, version < 0x36002 ? OLD_TRIANGLE : TRIANGLE, materialBase);
  return leaf;
}

function readSectors(reader: Reader, isLeaf: number, flags: FormatFlags, leaves: Leaf[], depth: number): void {
  checkLimit('nesting depth', depth);
  if (isLeaf) {
    const last = leaves.at(-1)?.sector;
    leaves.push(readLeaf(findChunk(reader, CHUNK.ATOMICSECTOR), flags, last ? last.firstVertex + last.vertexCount : 0));
    return;
  }
  const { body } = findChunk(reader, CHUNK.PLANESECTOR);
  const fields = readStruct(body);
  fields.u32('axis');
  readNumber(fields, 'value');
  const sides = [fields.u32('left is a leaf'), fields.u32('right is a leaf')];
  fields.skipRest('left and right extents');
  for (const side of sides) readSectors(body, side, flags, leaves, depth + 1);
}

const joinFloats = (arrays: Floats[]): Floats => new Float32Array(concat(arrays.map(bytesOf)).buffer);

function unpackNormals(packed: Bytes): Floats {
  const signed = new Int8Array(packed.buffer);
  const normals = new Float32Array((packed.length / 4) * 3);
  for (let to = 0, from = 0; from < signed.length; from++) if (from % 4 !== 3) normals[to++] = signed[from] / 128;
  return normals;
}

export function readWorld(reader: Reader): ModelNode {
  const fields = readStruct(reader);
  const rootIsLeaf = fields.u32('root is a leaf');
  fields.f32s(3, 'inverse origin');
  // Before 3.4 the header has no box, and three surface values stand here.
  if (fields.remaining === 36) fields.skip(12, 'surface values');
  const totalsOffset = fields.offset;
  const totals = { triangleCount: fields.u32('triangle count'), vertexCount: fields.u32('vertex count') };
  fields.u32('plane sector count');
  fields.u32('atomic sector count');
  fields.u32('collision size');
  const flags = readFormatFlags(fields);
  fields.skipRest('box');
  const materials = readMaterialList(reader);

  const leaves: Leaf[] = [];
  reader.attempt('after the sectors shown', () => {
    readSectors(reader, rootIsLeaf, flags, leaves, 0);
    for (const [total, what] of [
      ['triangleCount', 'triangles'],
      ['vertexCount', 'vertices'],
    ] as const) {
      const sum = leaves.reduce((count, { sector }) => count + sector[total], 0);
      const message = `the header's total of ${totals[total]} ${what} disagrees with the sectors' ${sum}.`;
      if (sum !== totals[total])
        reader.warn({ kind: 'damaged', code: 'totals disagree', message, offset: totalsOffset });
    }
  });
  readPlugins(reader);

  const mesh: Mesh = {
    positions: joinFloats(leaves.map((leaf) => leaf.positions)),
    normals: flags.hasNormals ? unpackNormals(concat(leaves.map((leaf) => leaf.packedNormals))) : undefined,
    colours: flags.isPrelit ? concat(leaves.map((leaf) => leaf.colours)) : undefined,
    uvs: reader.list(flags.uvSets, (set) => joinFloats(leaves.map((leaf) => leaf.uvs[set]))),
    ...joinBatches(
      leaves.map(({ sector, batches }) => ({ ...sector, batches })),
      materials,
      reader,
    ),
    // Whatever the flags say, the game gives worlds no light but their own.
    isLit: false,
    isTinted: flags.isTinted,
    morphTargets: [],
    morphSteps: [],
    userData: [],
    sectors: leaves.map((leaf) => leaf.sector),
  };
  mendVertices(mesh, reader);
  return { kind: 'world', name: 'world', parent: -1, matrix: IDENTITY, userData: [], mesh };
}

/** Writes a world of one sector, without normals. */
export function writeWorld(mesh: Mesh): Bytes {
  const { positions, colours, uvs, indices } = mesh;
  const { min, max } = boundsOf(positions);
  const counts = [indices.length / 3, positions.length / 3];
  const header = new Writer()
    .u32(1)
    .f32(0, 0, 0)
    .u32(...counts, 0, 1, 0, formatWord({ ...mesh, normals: undefined }))
    .f32(...max, ...min);
  const sector = new Writer()
    .u32(0, ...counts)
    .f32(...min, ...max)
    .zeros(8);
  sector.bytes(positions, ...(colours ? [colours] : []), ...uvs, writeTriangles(mesh, TRIANGLE));
  return writeChunk(CHUNK.WORLD, [
    writeStruct(header),
    writeMaterialList(mesh.materials),
    writeChunk(CHUNK.ATOMICSECTOR, [writeStruct(sector), writeChunk(CHUNK.EXTENSION)]),
    writeChunk(CHUNK.EXTENSION),
  ]);
}
