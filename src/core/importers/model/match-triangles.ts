// Finds a model's own triangles among those that come back from another program, which reorders, merges and rounds them.
import { boundsOf, subtract } from '../../assets/geometry';
import type { Floats, Mesh } from '../../assets/model';
import { repairedNormals } from '../../exporters/mesh-arrays';
import type { Corners } from './shape';

/** No more triangles than this are tried in one place, so that a heap of equal ones costs no more than others. */
const MOST_TRIED = 64;
const UV_TOLERANCE = 1e-5;
/** Blender keeps vertex colours as bytes of its own, and may be one off. */
const COLOUR_TOLERANCE = 1.5;
/** Blender stores a normal relative to its faces, and loses a few. So normals count as changed only if many have turned. */
const [LEAST_COSINE, MOST_TURNED] = [Math.cos((4 * Math.PI) / 180), 0.1];

/** How far 32-bit numbers may move these points on their way through a few matrices. */
export function toleranceFor(positions: Floats): number {
  if (positions.length === 0) return 0;
  const { min, max } = boundsOf(positions);
  return 2e-5 * Math.hypot(...subtract(max, min)) + 2e-6 * Math.max(...[...min, ...max].map(Math.abs)) + 1e-12;
}

function isNear(
  a: ArrayLike<number>,
  at: number,
  b: ArrayLike<number>,
  other: number,
  width: number,
  tolerance: number,
) {
  for (let part = 0; part < width; part++)
    if (!(Math.abs(a[at * width + part] - b[other * width + part]) <= tolerance)) return false;
  return true;
}

export interface Match {
  /** For each surface, the place in the old mesh's indices of each corner, or -1 where its triangle is new. */
  corners: Int32Array[];
  /** How many triangles were found. */
  found: number;
  /** Whether the surfaces are the old triangles and no others, with the same UVs, colours, normals and morph targets. */
  isSame: boolean;
}

class Matcher {
  private readonly cells = new Map<number, number[]>();
  private readonly isTaken: Uint8Array;
  private readonly cellSize: number;
  /** The old triangle to try first. Our own export keeps their order. */
  private next = 0;

  constructor(
    private readonly mesh: Mesh,
    private readonly tolerance: number,
  ) {
    this.isTaken = new Uint8Array(mesh.indices.length / 3);
    this.cellSize = tolerance * 24;
  }

  /** Whether a corner has the old vertex's values, of those that it has at all. */
  hasSameValues({ positions, uvs, colours, moves }: Corners, corner: number, vertex: number): boolean {
    const { mesh } = this;
    for (let set = 0; set < Math.min(uvs.length, mesh.uvs.length); set++) {
      const size = 1 + Math.abs(uvs[set][corner * 2]) + Math.abs(uvs[set][corner * 2 + 1]);
      if (!isNear(uvs[set], corner, mesh.uvs[set], vertex, 2, UV_TOLERANCE * size)) return false;
    }
    for (let target = 0; target < Math.min(moves.length, mesh.morphTargets.length); target++) {
      const end = [0, 1, 2].map((axis) => positions[corner * 3 + axis] + moves[target][corner * 3 + axis]);
      if (!isNear(end, 0, mesh.morphTargets[target], vertex, 3, 4 * this.tolerance)) return false;
    }
    return !colours || (!!mesh.colours && isNear(colours, corner, mesh.colours, vertex, 4, COLOUR_TOLERANCE));
  }

  /** Takes the old triangle that lies where this one does, preferring one with the same values. */
  take(surface: Corners, first: number, corners: Int32Array): boolean {
    let best = this.fit(surface, first, this.next);
    if (!best?.isExact) {
      for (const triangle of this.around(surface.positions, first)) {
        const fit = this.fit(surface, first, triangle);
        if (fit && (fit.isExact || !best)) best = fit;
        if (best?.isExact) break;
      }
    }
    if (!best) return false;
    this.isTaken[best.triangle] = 1;
    this.next = best.triangle + 1;
    for (let step = 0; step < 3; step++) corners[first + step] = best.triangle * 3 + ((best.turn + step) % 3);
    return true;
  }

  /** Blender drops a triangle that has a vertex twice, or the same vertices as another. */
  isOnlyDroppedLeft(): boolean {
    if (!this.isTaken.includes(0)) return true;
    const sorted = (triangle: number): number[] => [...this.mesh.indices.slice(triangle * 3, triangle * 3 + 3).sort()];
    const triangles = [...this.isTaken.keys()];
    const kept = new Set(
      triangles.filter((triangle) => this.isTaken[triangle]).map((triangle) => String(sorted(triangle))),
    );
    return triangles.every((triangle) => new Set(sorted(triangle)).size < 3 || kept.has(String(sorted(triangle))));
  }

  private fit(surface: Corners, first: number, triangle: number) {
    if (this.isTaken[triangle] !== 0) return undefined;
    const { indices, positions } = this.mesh;
    let found: { triangle: number; turn: number; isExact: boolean } | undefined;
    for (let turn = 0; turn < 3 && !found?.isExact; turn++) {
      let [isThere, isExact] = [true, true];
      for (let step = 0; step < 3 && isThere; step++) {
        const vertex = indices[triangle * 3 + ((turn + step) % 3)];
        isThere = isNear(surface.positions, first + step, positions, vertex, 3, this.tolerance);
        isExact &&= isThere && this.hasSameValues(surface, first + step, vertex);
      }
      if (isThere) found = { triangle, turn, isExact };
    }
    return found;
  }

  /** The cell of the triangle with these corners. Each bit of `side` says which way one axis is nudged by `nudge`. */
  private cellOf(positions: Floats, a: number, b: number, c: number, nudge = 0, side = 0): number {
    let hash = 1;
    for (let axis = 0; axis < 3; axis++) {
      const sum = positions[a * 3 + axis] + positions[b * 3 + axis] + positions[c * 3 + axis];
      hash =
        Math.imul(hash ^ Math.floor((sum + (side & (1 << axis) ? nudge : -nudge)) / this.cellSize), 0x9e3779b1) >> 2;
    }
    return hash;
  }

  /** The old triangles that lie about where this one does. */
  private around(positions: Floats, first: number): number[] {
    const { indices } = this.mesh;
    for (let at = this.cells.size > 0 ? -1 : indices.length - 3; at >= 0; at -= 3) {
      const cell = this.cellOf(this.mesh.positions, indices[at], indices[at + 1], indices[at + 2]);
      if (!this.cells.get(cell)?.push(at / 3)) this.cells.set(cell, [at / 3]);
    }
    const [seen, near]: number[][] = [[], []];
    for (let side = 0; side < 8; side++) {
      const cell = this.cellOf(positions, first, first + 1, first + 2, 3 * this.tolerance, side);
      const triangles = this.cells.get(cell);
      if (!triangles || seen.includes(cell)) continue;
      seen.push(cell);
      while (triangles.length > 0 && this.isTaken[triangles[triangles.length - 1]]) triangles.pop();
      near.push(...triangles.slice(-MOST_TRIED).reverse());
    }
    return near;
  }
}

function hasSameNormals(mesh: Mesh, surfaces: Corners[], corners: Int32Array[]): boolean {
  const old = repairedNormals(mesh);
  if (!old) return true;
  let turned = 0;
  for (const [index, { normals }] of surfaces.entries()) {
    for (let corner = 0; normals && corner < corners[index].length; corner++) {
      const [at, from] = [corner * 3, mesh.indices[corners[index][corner]] * 3];
      const cosine = normals[at] * old[from] + normals[at + 1] * old[from + 1] + normals[at + 2] * old[from + 2];
      if (cosine < LEAST_COSINE) turned++;
    }
  }
  return turned <= MOST_TURNED * mesh.indices.length;
}

/** The surfaces must be in the same space as the mesh. */
export function matchTriangles(mesh: Mesh, surfaces: Corners[], tolerance = toleranceFor(mesh.positions)): Match {
  const matcher = new Matcher(mesh, tolerance);
  let [found, isSame] = [0, true];
  const corners = surfaces.map((surface) => {
    const own = new Int32Array(surface.positions.length / 3).fill(-1);
    for (let first = 0; first < own.length; first += 3) {
      const isFound = matcher.take(surface, first, own);
      if (isFound) found++;
      isSame &&=
        isFound &&
        [0, 1, 2].every((step) => matcher.hasSameValues(surface, first + step, mesh.indices[own[first + step]]));
    }
    return own;
  });
  return { corners, found, isSame: isSame && matcher.isOnlyDroppedLeft() && hasSameNormals(mesh, surfaces, corners) };
}
