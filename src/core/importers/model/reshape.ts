// Turns a shape into meshes that can take an old one's place. What the shape lacks comes from the old mesh.
import type { Floats, Mesh, MeshPart } from '../../assets/model';
import { gather, repairedNormals } from '../../exporters/mesh-arrays';
import { bytesOf, concat } from '../../formats/binary/writer';
import { MOST_VERTICES } from '../../formats/renderware/models/geometry-edit';
import { matchTriangles } from './match-triangles';
import { nearestVertexIn } from './nearest-vertex';
import { type Corners, pickCorners, type Surface, weld } from './shape';

export interface Reshaped {
  mesh: Mesh;
  /** The old vertex that each new one stands in for. */
  sources: number[];
}

const joined = (arrays: Floats[]): Floats => new Float32Array(concat(arrays.map(bytesOf)).buffer);

/** A surface with every array that `wanted` asks for. `sources` has an old vertex for each corner. */
function completed(
  surface: Corners,
  old: Mesh,
  sources: Int32Array,
  isKept: (corner: number) => boolean,
  wanted: Wanted,
): Corners {
  const { positions } = surface;
  const count = positions.length / 3;
  const inherited = (values: ArrayLike<number>, width: number): Floats => gather(values, width, sources);
  const first = surface.uvs.at(0) ?? new Float32Array(count * 2);
  const uvsOf = (set: number): Floats =>
    old.uvs[set] ? inherited(old.uvs[set], 2).map((value, at) => (isKept(at >> 1) ? value : first[at])) : first;
  const movesOf = (target: Floats): Floats =>
    inherited(
      target.map((value, at) => value - old.positions[at]),
      3,
    );
  // A lit mesh's colours are added to its light, and an unlit one's are all the light that it has.
  const colours = (): Floats =>
    old.colours?.length
      ? inherited(old.colours, 4).map((value, at) => (at % 4 === 3 && wanted.isOpaque ? 255 : value))
      : new Float32Array(count * 4).map((_, at) => (old.isLit && at % 4 < 3 ? 0 : 255));
  const normals = (): Floats | undefined =>
    repairedNormals({
      positions,
      indices: new Uint32Array(count).map((_, at) => at),
      normals:
        surface.normals ??
        inherited(old.normals ?? [], 3).map((value, at) => (isKept(Math.floor(at / 3)) && value) || 0),
    });
  return {
    positions,
    normals: wanted.hasNormals ? normals() : undefined,
    colours: wanted.hasColours ? (surface.colours ?? colours()) : undefined,
    uvs: Array.from({ length: wanted.uvSets }, (_, set) => surface.uvs.at(set) ?? uvsOf(set)),
    moves: old.morphTargets.map((target, index) => surface.moves.at(index) ?? movesOf(target)),
  };
}

interface Wanted {
  hasNormals: boolean;
  hasColours: boolean;
  /** A wholly new shape does not fade where the old one did. */
  isOpaque: boolean;
  uvSets: number;
}

/** Cuts the triangles into runs that each use no more vertices than a geometry holds. */
function runsOf(indices: Uint32Array): { start: number; vertices: Map<number, number> }[] {
  const runs = [{ start: 0, vertices: new Map<number, number>() }];
  for (let at = 0; at < indices.length; at += 3) {
    const { vertices: last } = runs[runs.length - 1];
    const triangle = indices.subarray(at, at + 3);
    if (
      last.size + 3 > MOST_VERTICES &&
      last.size + new Set(triangle.filter((vertex) => !last.has(vertex))).size > MOST_VERTICES
    )
      runs.push({ start: at, vertices: new Map() });
    const { vertices } = runs[runs.length - 1];
    for (const vertex of triangle) if (!vertices.has(vertex)) vertices.set(vertex, vertices.size);
  }
  return runs;
}

/** Each surface's look is its material's slot. There are several meshes only if one cannot hold the vertices. */
export function reshape(old: Mesh, shape: Surface<number>[]): { meshes: Reshaped[]; vertexCount: number } {
  const surfaces = shape.toSorted((a, b) => a.look - b.look);
  const match = matchTriangles(old, surfaces);
  const nearest = nearestVertexIn(old.positions);
  const sourcesOf = surfaces.map(({ positions }, index) => {
    // About six corners share each point, and one search serves them all.
    const { firsts, indices } = weld({ positions, uvs: [], moves: [] });
    const found = new Int32Array(firsts.length).fill(-1);
    return match.corners[index].map((corner, at) => {
      if (corner >= 0) return old.indices[corner];
      if (found[indices[at]] < 0) found[indices[at]] = nearest(positions, at);
      return found[indices[at]];
    });
  });
  const wanted: Wanted = {
    hasNormals: !!old.normals || surfaces.some(({ normals }) => normals),
    hasColours: !!old.colours || surfaces.some(({ colours }) => colours),
    isOpaque: match.found === 0,
    uvSets: Math.max(old.uvs.length, Number(surfaces.some(({ uvs }) => uvs.length > 0))),
  };
  // A part that was deleted earlier has no vertex to take anything from.
  const donor =
    old.positions.length > 0
      ? old
      : {
          ...old,
          uvs: [],
          positions: new Float32Array(3),
          morphTargets: old.morphTargets.map(() => new Float32Array(3)),
        };
  const all = surfaces.map((surface, index) =>
    completed(surface, donor, sourcesOf[index], (corner) => match.corners[index][corner] >= 0, wanted),
  );
  const column = (pick: (corners: Corners) => Floats | undefined): Floats =>
    joined(all.flatMap((one) => pick(one) ?? []));
  const corners: Corners = {
    positions: column(({ positions }) => positions),
    normals: wanted.hasNormals ? column(({ normals }) => normals) : undefined,
    colours: wanted.hasColours ? column(({ colours }) => colours) : undefined,
    uvs: Array.from({ length: wanted.uvSets }, (_, set) => column(({ uvs }) => uvs[set])),
    moves: old.morphTargets.map((_, target) => column(({ moves }) => moves[target])),
  };
  const sources = new Int32Array(concat(sourcesOf.map((own) => new Uint8Array(own.buffer))).buffer);
  const slots = surfaces.flatMap(({ look, positions }) => Array<number>(positions.length / 9).fill(look));

  const { firsts, indices } = weld(corners);
  const meshes = runsOf(indices).map(({ start, vertices }, index, runs): Reshaped => {
    const own = indices.subarray(start, runs.at(index + 1)?.start);
    const picked = Array.from(vertices.keys(), (vertex) => firsts[vertex]);
    const { moves, colours, ...arrays } = pickCorners(corners, picked);
    const parts: MeshPart[] = [];
    for (let at = 0; at < own.length; at += 3) {
      const material = slots[(start + at) / 3];
      if (parts.at(-1)?.material !== material) parts.push({ material, start: at, count: 0 });
      parts[parts.length - 1].count += 3;
    }
    const mesh: Mesh = {
      ...old,
      ...arrays,
      colours: colours && Uint8Array.from(colours),
      morphTargets: moves.map((target) => target.map((move, at) => move + arrays.positions[at])),
      indices: Uint16Array.from(own, (vertex) => vertices.get(vertex) ?? 0),
      parts,
    };
    return { mesh, sources: picked.map((corner) => sources[corner]) };
  });
  return { meshes, vertexCount: firsts.length };
}
