import type { Bytes } from '../../../assets/address';
import { type Floats, type Mesh, type MorphStep, type UserData } from '../../../assets/model';
import { readNumber } from '../../binary/finite';
import type { Reader } from '../../binary/reader';
import { Writer } from '../../binary/writer';
import { type Chunk, type PluginReaders, readPlugins, readStruct, writeChunk, writeStruct } from '../chunk';
import { CHUNK } from '../chunk-types';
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
import { readUserData, writeUserData } from './user-data';

export const GEOMETRY_TRIANGLE: TriangleLayout = [1, 0, 3, 2];

function readMorphTarget(reader: Reader, vertices: number): { positions?: Floats; normals?: Floats } {
  reader.skip(16, 'bounding sphere');
  const [hasPositions, hasNormals] = [reader.u32('has positions'), reader.u32('has normals')];
  return {
    positions: hasPositions ? reader.f32s(vertices * 3, 'positions') : undefined,
    normals: hasNormals ? reader.f32s(vertices * 3, 'normals') : undefined,
  };
}

function readMorphSteps(reader: Reader): MorphStep[] {
  return reader.list(reader.u32('step count'), () => {
    reader.u32('flags');
    const step = {
      from: reader.i32('from target'),
      to: reader.i32('to target'),
      seconds: readNumber(reader, 'seconds'),
    };
    reader.skip(4, 'next step');
    return step;
  });
}

interface Extras {
  batches?: Batch[];
  userData: UserData;
  morphSteps: MorphStep[];
}

const GEOMETRY_PLUGINS: PluginReaders<Extras> = {
  [CHUNK.MESH]: (plugin, extras) => (extras.batches = readMeshPlugin(plugin)),
  [CHUNK.USERDATA]: (plugin, extras) => (extras.userData = readUserData(plugin)),
  [CHUNK.MORPH]: (plugin, extras) => (extras.morphSteps = readMorphSteps(plugin)),
};

/** A geometry's STRUCT as it is stored, but for the bounding spheres. */
export interface GeometryFields {
  format: number;
  vertexCount: number;
  /** Empty from version 3.4 on. */
  surface: Bytes;
  colours?: Bytes;
  uvs: Floats[];
  triangles: Bytes;
  targets: { positions?: Floats; normals?: Floats }[];
}

export function readGeometryFields(fields: Reader, version: number): GeometryFields & FormatFlags {
  const format = fields.peekU32() ?? 0;
  const flags = readFormatFlags(fields);
  const triangleCount = fields.u32('triangle count');
  const vertexCount = fields.u32('vertex count');
  const targetCount = fields.u32('morph target count');
  return {
    ...flags,
    format,
    vertexCount,
    surface: version < 0x34000 ? fields.bytes(12, 'surface values') : new Uint8Array(0),
    colours: flags.isPrelit ? fields.copy(vertexCount * 4, 'vertex colours') : undefined,
    uvs: fields.list(flags.uvSets, () => fields.f32s(vertexCount * 2, 'UVs')),
    triangles: fields.bytes(triangleCount * 8, 'triangles'),
    targets: fields.list(targetCount, () => readMorphTarget(fields, vertexCount)),
  };
}

export function readGeometry({ body, version }: Chunk): Mesh {
  const fields = readStruct(body);
  const { isLit, isTinted, vertexCount, colours, uvs, triangles, targets: all } = readGeometryFields(fields, version);
  const [first, ...targets] = all;
  if (!first?.positions && vertexCount > 0) throw fields.damaged('the geometry has vertices but no positions.');
  const listed = readMaterialList(body);

  const extras: Extras = { userData: [], morphSteps: [] };
  readPlugins(body, GEOMETRY_PLUGINS, extras);
  const { batches, userData, morphSteps } = extras;
  const piece = { batches: batches ?? batchTriangles(triangles, GEOMETRY_TRIANGLE), firstVertex: 0, vertexCount };
  const positions = first?.positions ?? new Float32Array(0);
  const { indices, parts, materials } = joinBatches([piece], listed, body);
  const mesh: Mesh = {
    positions,
    normals: first?.normals,
    colours,
    uvs,
    indices,
    parts,
    materials,
    isLit,
    isTinted,
    morphTargets: targets.map((target) => target.positions ?? positions),
    morphSteps,
    userData,
  };
  mendVertices(mesh, fields);
  return mesh;
}

export function writeGeometry(mesh: Mesh): Bytes {
  const { positions, normals, colours, uvs, indices, morphTargets, morphSteps } = mesh;
  const fields = new Writer().u32(formatWord(mesh), indices.length / 3, positions.length / 3, 1 + morphTargets.length);
  fields.bytes(...(colours ? [colours] : []), ...uvs, writeTriangles(mesh, GEOMETRY_TRIANGLE));
  for (const target of [positions, ...morphTargets]) {
    const radius = Math.sqrt(3) * target.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    fields
      .f32(0, 0, 0, radius)
      .u32(1, normals ? 1 : 0)
      .bytes(target, ...(normals ? [normals] : []));
  }
  const plugins = mesh.userData.length > 0 ? [writeUserData(mesh.userData)] : [];
  if (morphSteps.length > 0) {
    const steps = morphSteps.map(({ from, to, seconds }) => new Writer().u32(0, from, to).f32(seconds).u32(0));
    plugins.push(writeChunk(CHUNK.MORPH, [new Writer().u32(steps.length), ...steps]));
  }
  return writeChunk(CHUNK.GEOMETRY, [
    writeStruct(fields),
    writeMaterialList(mesh.materials),
    writeChunk(CHUNK.EXTENSION, plugins),
  ]);
}
