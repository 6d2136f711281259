// Changes a stored geometry's vertices and triangles, and mends the plugins that depend on them.
import type { Bytes } from '../../../assets/address';
import { boundsOf, determinant, mix, transformNormals, transformPoints } from '../../../assets/geometry';
import type { Floats, Matrix, Mesh } from '../../../assets/model';
import { readerOf, viewOf } from '../../binary/reader';
import { bytesOf, Writer } from '../../binary/writer';
import { versionOf } from '../chunk';
import { type ChunkNode, childOf, childrenOf, fieldsOf, patched, replaceChunk } from '../chunk-tree';
import { CHUNK } from '../chunk-types';
import { FORMAT_FLAG, formatWord } from './format-flags';
import { GEOMETRY_TRIANGLE, type GeometryFields, readGeometryFields } from './geometry';
import { writeMeshPlugin, writeTriangles } from './triangles';
import { resizedUserData } from './user-data';

/** Indices have 16 bits. */
export const MOST_VERTICES = 65_535;

const storedFields = (geometry: ChunkNode): GeometryFields =>
  readGeometryFields(readerOf(fieldsOf(geometry)), versionOf(geometry.stamp));

/** The engine skips an atomic whose sphere is out of view, so the sphere must hold every vertex. */
function sphereAround(positions: Floats): number[] {
  if (positions.length === 0) return [0, 0, 0, 0];
  const { min, max } = boundsOf(positions);
  const [x, y, z] = mix(min, max, 0.5).map(Math.fround);
  let square = 0;
  for (let at = 0; at < positions.length; at += 3)
    square = Math.max(square, (positions[at] - x) ** 2 + (positions[at + 1] - y) ** 2 + (positions[at + 2] - z) ** 2);
  return [x, y, z, Math.sqrt(square) * 1.001];
}

type PluginChanges = Partial<Record<number, (data: Bytes) => Bytes>>;

function rewritten(geometry: ChunkNode, fields: GeometryFields, changes: PluginChanges): ChunkNode {
  const { format, vertexCount, surface, colours, uvs, triangles, targets } = fields;
  const writer = new Writer().u32(format, triangles.length / 8, vertexCount, targets.length);
  writer.bytes(surface, ...(colours ? [colours] : []), ...uvs, triangles);
  for (const { positions, normals } of targets) {
    writer.f32(...sphereAround(positions ?? new Float32Array(0))).u32(positions ? 1 : 0, normals ? 1 : 0);
    writer.bytes(...[positions, normals].filter((values) => values !== undefined));
  }
  const struct = childOf(geometry, CHUNK.STRUCT);
  const result = replaceChunk(geometry, struct, { ...struct, data: writer.finish() });
  const extension = childrenOf(geometry, CHUNK.EXTENSION).at(0);
  if (!extension) return result;
  if (childrenOf(extension, CHUNK.SKIN).length > 0)
    throw new Error('It is bent by bones, and the viewer cannot change such a part.');
  // A stored collision tree would describe the old triangles. Without one, the engine tests them all.
  const children = extension.children
    .filter(({ type }) => type !== CHUNK.COLLISION)
    .map((plugin) => ({ ...plugin, data: changes[plugin.type]?.(plugin.data) ?? plugin.data }));
  return replaceChunk(result, extension, { ...extension, children });
}

/**
 * The geometry with the vertices and triangles of `mesh`, whose material numbers are the geometry's slots. `sources` has the
 * old vertex that each new one stands in for, from which it takes any user data that is kept per vertex or per triangle.
 */
export function withMesh(geometry: ChunkNode, mesh: Mesh, sources: ArrayLike<number>): ChunkNode {
  const old = storedFields(geometry);
  const vertexCount = mesh.positions.length / 3;
  const oldTriangles = new Uint16Array(old.triangles.slice().buffer);
  const triangleOf = new Uint32Array(old.vertexCount);
  for (let at = oldTriangles.length - 4; at >= 0; at -= 4)
    for (const corner of GEOMETRY_TRIANGLE.slice(0, 3)) triangleOf[oldTriangles[at + corner]] = at / 4;
  const perTriangle = Array.from(
    { length: mesh.indices.length / 3 },
    (_, at) => triangleOf[sources[mesh.indices[at * 3]]],
  );
  const picks = new Map([
    [old.vertexCount, sources],
    [oldTriangles.length / 4, perTriangle],
  ]);
  const fields: GeometryFields = {
    ...old,
    format: formatWord(mesh),
    vertexCount,
    colours: mesh.colours,
    uvs: mesh.uvs,
    triangles: bytesOf(writeTriangles(mesh, GEOMETRY_TRIANGLE)),
    targets: [mesh.positions, ...mesh.morphTargets].map((positions) =>
      vertexCount > 0 ? { positions, normals: mesh.normals } : {},
    ),
  };
  return rewritten(geometry, fields, {
    [CHUNK.MESH]: () => writeMeshPlugin(mesh),
    [CHUNK.USERDATA]: (data) => resizedUserData(data, picks),
  });
}

/** The geometry with `matrix` applied to its vertices. `mesh` is what it reads as. */
export function transformed(geometry: ChunkNode, mesh: Mesh, matrix: Matrix): ChunkNode {
  const old = storedFields(geometry);
  const targets = old.targets.map(({ positions, normals }) => ({
    positions: positions && transformPoints(positions, matrix),
    normals: normals && transformNormals(normals, matrix),
  }));
  if (determinant(matrix) > 0) return rewritten(geometry, { ...old, targets }, {});

  // A mirror turns every triangle inside out, so two of its corners change places.
  const triangles = new Uint16Array(old.triangles.slice().buffer);
  for (let at = 0; at < triangles.length; at += 4) triangles.subarray(at, at + 2).reverse();
  const indices = mesh.indices.slice();
  for (let at = 0; at < indices.length; at += 3) indices.subarray(at, at + 2).reverse();
  return rewritten(
    geometry,
    { ...old, format: old.format & ~FORMAT_FLAG.strips, targets, triangles: bytesOf(triangles) },
    { [CHUNK.MESH]: () => writeMeshPlugin({ ...mesh, indices }) },
  );
}

/** Makes the engine multiply the geometry by its materials' colours. */
export const tinted = (geometry: ChunkNode): ChunkNode =>
  patched(geometry, 0, new Writer().u32(viewOf(fieldsOf(geometry)).getUint32(0, true) | FORMAT_FLAG.tinted));
