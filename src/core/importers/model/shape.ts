// Triangles on their way from a GLB into a model. Each corner has its own vertex until the shape is stored.
import { boundsOf, determinant, transformNormals, transformPoints } from '../../assets/geometry';
import type { Box, Floats, Matrix } from '../../assets/model';
import { gather } from '../../exporters/mesh-arrays';

/** Three corners for each triangle. What is absent is taken from the old model. */
export interface Corners {
  positions: Floats;
  normals?: Floats;
  /** RGBA from 0 to 255, in the game's gamma space. */
  colours?: Floats;
  uvs: Floats[];
  /** How far each morph target after the first moves each corner. */
  moves: Floats[];
}

/** Triangles of one material. */
export interface Surface<Look> extends Corners {
  look: Look;
}

/** The material of a stored shape. With only a `slot`, it is the part's own. Otherwise it is added to the part. */
export interface MaterialChoice {
  /** The part whose material is copied, if that is another. */
  part?: string;
  /** Without one, the material is a plain new one. */
  slot?: number;
  texture?: string;
  colour?: number[];
}

export type Shape = Surface<MaterialChoice>[];

export const triangleCount = (surfaces: Corners[]): number =>
  surfaces.reduce((sum, { positions }) => sum + positions.length / 9, 0);

export function boundsOfAll(surfaces: Pick<Corners, 'positions'>[]): Box {
  const boxes = surfaces.filter(({ positions }) => positions.length > 0).map(({ positions }) => boundsOf(positions));
  return boundsOf(boxes.flatMap(({ min, max }) => [...min, ...max]));
}

/** The values of these corners only, in this order. */
export function pickCorners<Some extends Corners>(corners: Some, picked: ArrayLike<number>): Some {
  const { positions, normals, colours, uvs, moves } = corners;
  return {
    ...corners,
    positions: gather(positions, 3, picked),
    normals: normals && gather(normals, 3, picked),
    colours: colours && gather(colours, 4, picked),
    uvs: uvs.map((set) => gather(set, 2, picked)),
    moves: moves.map((target) => gather(target, 3, picked)),
  };
}

/** The same triangles, facing the other way. */
export const reversed = <Some extends Corners>(corners: Some): Some =>
  pickCorners(
    corners,
    Uint32Array.from({ length: corners.positions.length / 3 }, (_, at) => at + 2 - 2 * (at % 3)),
  );

export const withoutTranslation = (matrix: Matrix): Matrix => [...matrix.slice(0, 12), 0, 0, 0, 1];

/** Applies a matrix, and leaves the order of the corners alone. */
export const transform = <Some extends Corners>(corners: Some, matrix: Matrix): Some => ({
  ...corners,
  positions: transformPoints(corners.positions, matrix),
  normals: corners.normals && transformNormals(corners.normals, matrix),
  moves: corners.moves.map((target) => transformPoints(target, withoutTranslation(matrix))),
});

/** glTF swaps front and back faces under a mirroring matrix, and RenderWare does not. */
export const facingAsUnder = <Some extends Corners>(corners: Some, matrix: Matrix): Some =>
  determinant(matrix) < 0 ? reversed(corners) : corners;

/** Finds the corners that are alike in every value. `firsts` has a corner for each vertex, and `indices` the reverse. */
export function weld({ positions, normals, colours, uvs, moves }: Corners): {
  firsts: number[];
  indices: Uint32Array<ArrayBuffer>;
} {
  const count = positions.length / 3;
  const columns = [positions, normals, colours, ...uvs, ...moves]
    .filter((values) => values !== undefined)
    // Adding 0 turns -0 into 0, so that equal numbers have equal bits.
    .map((values) => ({
      words: new Int32Array(values.map((value) => value + 0).buffer),
      width: values.length / count,
    }));
  const isAlike = (a: number, b: number): boolean =>
    columns.every(({ words, width }) => {
      for (let at = 0; at < width; at++) if (words[a * width + at] !== words[b * width + at]) return false;
      return true;
    });
  const table = new Int32Array(2 ** (33 - Math.clz32(count))).fill(-1);
  const [firsts, indices] = [[] as number[], new Uint32Array(count)];
  for (let corner = 0; corner < count; corner++) {
    let hash = 0;
    for (const { words, width } of columns) {
      for (let at = corner * width; at < (corner + 1) * width; at++) {
        hash = Math.imul(hash ^ words[at], 0x9e3779b1);
        hash ^= hash >>> 15;
      }
    }
    let cell = hash & (table.length - 1);
    while (table[cell] >= 0 && !isAlike(firsts[table[cell]], corner)) cell = (cell + 1) & (table.length - 1);
    if (table[cell] < 0) table[cell] = firsts.push(corner) - 1;
    indices[corner] = table[cell];
  }
  return { firsts, indices };
}
