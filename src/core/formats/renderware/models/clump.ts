import type { Bytes } from '../../../assets/address';
import { IDENTITY, type Light, type Mesh, type ModelNode } from '../../../assets/model';
import { readFinite, readNumber } from '../../binary/finite';
import { checkLimit } from '../../binary/limits';
import type { Reader } from '../../binary/reader';
import { Writer } from '../../binary/writer';
import {
  CHUNK_HEADER_SIZE,
  findChunk,
  type PluginReaders,
  readChunk,
  readPlugins,
  readStruct,
  writeChunk,
  writeStruct,
} from '../chunk';
import { CHUNK } from '../chunk-types';
import { readGeometry, writeGeometry } from './geometry';
import { readMatrix, storedMatrix } from './matrix';
import { readUserData } from './user-data';

const LIGHT_TYPES = new Map<number, Light['type']>([
  [1, 'directional'],
  [2, 'ambient'],
  [0x80, 'point'],
  [0x81, 'spot'],
  [0x82, 'spot'],
]);
const IS_DRAWN = 4;

function readBoneId(reader: Reader): number {
  reader.u32('version');
  const id = reader.i32('bone id');
  if (reader.u32('node count') > 0) reader.skipRest('flags, key size and nodes');
  return id;
}

const FRAME_PLUGINS: PluginReaders<ModelNode> = {
  [CHUNK.FRAMENAME]: (plugin, frame) => (frame.name = plugin.name(plugin.remaining, 'name') || frame.name),
  [CHUNK.USERDATA]: (plugin, frame) => (frame.userData = frame.userData.concat(readUserData(plugin))),
  [CHUNK.BONES]: (plugin, frame) => frame.userData.push({ name: 'bone id', values: [readBoneId(plugin)] }),
};

function readFrames(reader: Reader): ModelNode[] {
  const { body } = findChunk(reader, CHUNK.FRAMELIST);
  const fields = readStruct(body);
  const depths: number[] = [];
  return fields.list(fields.count('frame count', 56), (index) => {
    const matrix = readMatrix(fields);
    let parent = Math.max(-1, fields.i32('parent'));
    if (parent >= index) {
      fields.warn({
        kind: 'damaged',
        code: 'index out of range',
        offset: fields.offset - 4,
        message: `frame ${index} has parent ${parent}, an index out of range.`,
      });
      parent = -1;
    }
    fields.u32('flags');
    depths.push(parent < 0 ? 0 : depths[parent] + 1);
    checkLimit('nesting depth', depths[index]);
    const frame: ModelNode = { kind: 'frame', name: `frame ${index}`, parent, matrix, userData: [] };
    readPlugins(body, FRAME_PLUGINS, frame);
    return frame;
  });
}

function readGeometries(reader: Reader): (Mesh | undefined)[] {
  const count = readStruct(reader).count('geometry count', 0);
  const meshes: (Mesh | undefined)[] = [];
  reader.attempt(`after the geometries shown, of ${count}`, () => {
    while (meshes.length < count) {
      const chunk = findChunk(reader, CHUNK.GEOMETRY);
      meshes.push(reader.attempt(`geometry ${meshes.length}`, () => readGeometry(chunk)));
    }
  });
  return meshes;
}

function readLight(reader: Reader): Light {
  const fields = readStruct(reader);
  const radius = readNumber(fields, 'radius');
  const [red, green, blue] = readFinite(fields, 3, 'colour');
  fields.f32('minus the cosine of the cone angle');
  fields.u16('flags');
  const stored = fields.u16('type');
  const type = LIGHT_TYPES.get(stored);
  if (!type) throw fields.unsupported(`a light of type ${stored}.`);
  readPlugins(reader);
  return { type, colour: [red, green, blue], radius };
}

/** Returns a clump's frames, then a node for each atomic, light and camera. Parents count from the clump's first node. */
export function readClump(reader: Reader): ModelNode[] {
  const counts = readStruct(reader);
  counts.u32('atomic count');
  counts.skipRest('light and camera counts');
  const nodes = readFrames(reader);
  const frameCount = nodes.length;
  let meshes: (Mesh | undefined)[] = [];
  let nextFrame = 0;

  const attach = (
    frame: number,
    node: Pick<ModelNode, 'kind' | 'name' | 'mesh' | 'light' | 'isHidden'>,
    body: Reader,
  ): void => {
    if (frame >= frameCount)
      throw body.damaged(
        `it is on frame ${frame} of ${frameCount}, which is not there.`,
        body.base,
        'index out of range',
      );
    nodes.push(Object.assign(node, { parent: frame, matrix: IDENTITY, userData: [] }));
  };
  const readAtomic = (body: Reader): void => {
    const fields = readStruct(body);
    const [frame, geometry, flags] = [fields.u32('frame'), fields.u32('geometry'), fields.u32('flags')];
    fields.skipRest('unused');
    readPlugins(body);
    if (geometry >= meshes.length)
      throw body.damaged(
        `it draws geometry ${geometry} of ${meshes.length}, which is not there.`,
        body.base,
        'index out of range',
      );
    const mesh = meshes[geometry];
    if (mesh)
      attach(
        frame,
        { kind: 'atomic', name: `atomic ${nodes.length - frameCount}`, mesh, isHidden: !(flags & IS_DRAWN) },
        body,
      );
  };

  while (reader.remaining >= CHUNK_HEADER_SIZE) {
    if (reader.peekU32() === CHUNK.EXTENSION) {
      readPlugins(reader);
      continue;
    }
    const { type, body } = readChunk(reader);
    if (type === CHUNK.GEOMETRYLIST) meshes = readGeometries(body);
    else if (type === CHUNK.ATOMIC) body.attempt('an atomic', () => readAtomic(body));
    else if (type === CHUNK.STRUCT) nextFrame = body.u32('frame');
    else if (type === CHUNK.LIGHT) {
      body.attempt('a light', () => {
        const light = readLight(body);
        attach(nextFrame, { kind: 'light', name: `${light.type} light`, light }, body);
      });
    } else if (type === CHUNK.CAMERA) {
      body.skipRest('camera');
      body.attempt('a camera', () => attach(nextFrame, { kind: 'camera', name: 'camera' }, body));
    }
  }
  return nodes;
}

function writeLight({ type, colour, radius }: Light): Bytes {
  const stored = [...LIGHT_TYPES.keys()].find((key) => LIGHT_TYPES.get(key) === type) ?? 0;
  return writeChunk(CHUNK.LIGHT, [
    writeStruct(new Writer().f32(radius, ...colour, 0).u16(3, stored)),
    writeChunk(CHUNK.EXTENSION),
  ]);
}

/** Each piece gets a frame of its own under one root. */
export function writeClump(pieces: Pick<ModelNode, 'matrix' | 'mesh' | 'light'>[]): Bytes {
  const noPlugins = writeChunk(CHUNK.EXTENSION);
  const meshes = [...new Set(pieces.flatMap((piece) => piece.mesh ?? []))];
  const frames = new Writer()
    .u32(pieces.length + 1)
    .f32(...storedMatrix(IDENTITY))
    .u32(-1, 0);
  for (const { matrix } of pieces) frames.f32(...storedMatrix(matrix)).u32(0, 0);
  const atomics = pieces.flatMap(({ mesh }, index) =>
    mesh
      ? [
          writeChunk(CHUNK.ATOMIC, [
            writeStruct(new Writer().u32(index + 1, meshes.indexOf(mesh), IS_DRAWN, 0)),
            noPlugins,
          ]),
        ]
      : [],
  );
  const lights = pieces.flatMap(({ light }, index) =>
    light ? [writeStruct(new Writer().u32(index + 1)), writeLight(light)] : [],
  );
  return writeChunk(CHUNK.CLUMP, [
    writeStruct(new Writer().u32(atomics.length, lights.length / 2, 0)),
    writeChunk(CHUNK.FRAMELIST, [writeStruct(frames), noPlugins, ...pieces.map(() => noPlugins)]),
    writeChunk(CHUNK.GEOMETRYLIST, [writeStruct(new Writer().u32(meshes.length)), ...meshes.map(writeGeometry)]),
    ...atomics,
    ...lights,
    noPlugins,
  ]);
}
