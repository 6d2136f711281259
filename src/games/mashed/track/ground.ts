import { boundsOf } from '../../../core/assets/geometry';
import type { Mesh, Vector } from '../../../core/assets/model';
import { type Gate, nearestGate } from '../assets/track';

const GRID_SIDE = 96;
/**
 * Heights within this distance count as one surface, because the visible road may lie a little above the collision
 * road.
 */
const SAME_SURFACE = 0.5;
/** How far above the ground a point is put, so that the ground does not hide it. */
const LIFT = 0.06;

/** A mesh's triangles, sorted into the squares that they reach as seen from above. */
class HeightIndex {
  private readonly squares = Array.from({ length: GRID_SIDE * GRID_SIDE }, (): number[] => []);
  private readonly squareOf: (value: number, axis: number) => number;

  constructor(private readonly mesh: Mesh) {
    const { indices, positions } = mesh;
    const { min, max } = boundsOf(positions);
    this.squareOf = (value, axis) =>
      Math.max(
        0,
        Math.min(GRID_SIDE - 1, Math.floor(((value - min[axis]) / (max[axis] - min[axis])) * GRID_SIDE) || 0),
      );
    for (let at = 0; at < indices.length; at += 3) {
      const [columns, rows] = [0, 2].map((axis) =>
        [0, 1, 2].map((corner) => this.squareOf(positions[indices[at + corner] * 3 + axis], axis)),
      );
      for (let row = Math.min(...rows); row <= Math.max(...rows); row++) {
        for (let column = Math.min(...columns); column <= Math.max(...columns); column++)
          this.squares[row * GRID_SIDE + column].push(at);
      }
    }
  }

  heightsAt(x: number, z: number): number[] {
    const { indices, positions: p } = this.mesh;
    const heights: number[] = [];
    for (const at of this.squares[this.squareOf(z, 2) * GRID_SIDE + this.squareOf(x, 0)]) {
      const a = indices[at] * 3;
      const b = indices[at + 1] * 3;
      const c = indices[at + 2] * 3;
      const area = (p[b] - p[a]) * (p[c + 2] - p[a + 2]) - (p[c] - p[a]) * (p[b + 2] - p[a + 2]);
      const towardB = ((x - p[a]) * (p[c + 2] - p[a + 2]) - (p[c] - p[a]) * (z - p[a + 2])) / area;
      const towardC = ((p[b] - p[a]) * (z - p[a + 2]) - (x - p[a]) * (p[b + 2] - p[a + 2])) / area;
      if (Math.min(towardB, towardC, 1 - towardB - towardC) >= -1e-4)
        heights.push(p[a + 1] + towardB * (p[b + 1] - p[a + 1]) + towardC * (p[c + 1] - p[a + 1]));
    }
    return heights;
  }
}

/**
 * Returns a function that puts a point just above the ground. At a bridge or a tunnel, the nearest gate tells which
 * level is the road.
 */
export function groundOf(meshes: Mesh[], gates: Gate[]): (x: number, z: number) => Vector {
  const indexes = meshes.map((mesh) => new HeightIndex(mesh));
  return (x, z) => {
    const heights = indexes.flatMap((index) => index.heightsAt(x, z));
    const isOneLevel = heights.length > 0 && Math.max(...heights) - Math.min(...heights) <= SAME_SURFACE;
    const road = isOneLevel ? heights[0] : (nearestGate(gates, x, z)?.centre[1] ?? 0);
    const nearest = heights.reduce(
      (best, height) => (Math.abs(height - road) < Math.abs(best - road) ? height : best),
      heights[0] ?? road,
    );
    return [x, Math.max(nearest, ...heights.filter((height) => height <= nearest + SAME_SURFACE)) + LIFT, z];
  };
}
