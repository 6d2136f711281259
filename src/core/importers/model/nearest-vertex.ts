import { boundsOf, subtract } from '../../assets/geometry';
import type { Floats } from '../../assets/model';
import { gather } from '../../exporters/mesh-arrays';

/** A point far from a round mesh is about as near to every vertex, so a search ends after this many with the best so far. */
const MOST_VISITED = 200;

/** Makes a k-d tree of `positions`. The function that it gives finds the vertex nearest to one of `points`. */
export function nearestVertexIn(positions: Floats): (points: Floats, point: number) => number {
  const order = new Uint32Array(positions.length / 3).map((_, vertex) => vertex);
  const axes = new Uint8Array(order.length);
  function build(start: number, end: number): void {
    if (end - start < 2) return;
    const [own, middle] = [order.subarray(start, end), (start + end) >> 1];
    const { min, max } = boundsOf(gather(positions, 3, own));
    const size = subtract(max, min);
    const axis = (axes[middle] = size.indexOf(Math.max(...size)));
    own.sort((a, b) => positions[a * 3 + axis] - positions[b * 3 + axis]);
    build(start, middle);
    build(middle + 1, end);
  }
  build(0, order.length);

  return (points, point) => {
    let [best, least, visited] = [0, Infinity, 0];
    function search(start: number, end: number): void {
      if (start >= end || visited++ > MOST_VISITED) return;
      const middle = (start + end) >> 1;
      const [at, from] = [point * 3, order[middle] * 3];
      let square = 0;
      for (let axis = 0; axis < 3; axis++) square += (points[at + axis] - positions[from + axis]) ** 2;
      if (square < least) [best, least] = [order[middle], square];
      const beyond = points[at + axes[middle]] - positions[from + axes[middle]];
      if (beyond < 0) search(start, middle);
      if (beyond >= 0 || beyond ** 2 < least) search(middle + 1, end);
      if (beyond >= 0 && beyond ** 2 < least) search(start, middle);
    }
    search(0, order.length);
    return best;
  };
}
