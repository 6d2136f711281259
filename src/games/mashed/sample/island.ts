import type { Material, Mesh, Vector } from '../../../core/assets/model';
import { GATE_COUNT, groundHeight, groundNormal, HALF_WIDTH, nearestRoad, roadPoint } from './circuit';
import { type Corner, coloured, MeshBuilder, sunlight, textured } from './mesh-builder';
import { hash, noise, range, smoothstep } from './noise';
import { blend, shade } from './paint';

const ROAD_STEPS = 180;

export const PALM_SPOTS: Vector[] = range(500, (index): Vector => {
  const [x, z] = [(hash(index, 1) - 0.5) * 92, (hash(index, 2) - 0.5) * 80];
  return [x, groundHeight(x, z) - 0.1, z];
})
  .filter(([x, y, z]) => y > 0.35 && y < 4.5 && nearestRoad(x, z).distance > HALF_WIDTH + 1.8)
  .slice(0, 48);

function groundCorner(x: number, z: number): Corner {
  const y = groundHeight(x, z);
  const normal = groundNormal(x, z);
  const sand = blend([70, 160, 170], [250, 228, 170], smoothstep(-1.6, 0.1, y));
  const grass = blend([104, 176, 76], [168, 204, 88], noise(x / 6, z / 6));
  const earth = blend(
    blend(sand, grass, smoothstep(0.5, 1, y)),
    [176, 164, 150],
    smoothstep(0.86, 0.72, normal[1]) * smoothstep(2, 4, y),
  );
  const shadow = PALM_SPOTS.reduce(
    (light, palm) => light * (0.68 + 0.32 * smoothstep(0.6, 2, Math.hypot(palm[0] - 1 - x, palm[2] - 1 - z))),
    1,
  );
  return { at: [x, y, z], uv: [x / 6, z / 6], colour: shade(earth, sunlight(normal) * shadow) };
}

function addRibbon(
  builder: MeshBuilder,
  material: Material,
  [left, right]: number[],
  repeats: number,
  steps = ROAD_STEPS,
): void {
  const corner = (step: number, side: number, u: number): Corner => ({
    at: roadPoint(step / steps, side),
    uv: [u, (-step / steps) * repeats],
  });
  builder.sheet(
    material,
    range(steps + 1, (step) => [corner(step, left, 0), corner(step, right, 1)]),
  );
}

const KERBS = [
  [HALF_WIDTH + 0.4, HALF_WIDTH],
  [-HALF_WIDTH, -HALF_WIDTH - 0.4],
];

export function islandWorld(): Mesh {
  const builder = new MeshBuilder('none');
  const ground = textured('Ground');
  const grid = range(81, (row) => range(93, (column) => groundCorner((column - 46) * 1.25, (40 - row) * 1.25)));
  for (let row = 1; row < grid.length; row++) {
    for (let column = 1; column < grid[row].length; column++) {
      const corners = [grid[row - 1][column - 1], grid[row - 1][column], grid[row][column], grid[row][column - 1]];
      if (corners.some(({ at }) => at[1] > -2)) builder.face(ground, corners);
    }
  }
  addRibbon(builder, textured('Asphalt'), [HALF_WIDTH, -HALF_WIDTH], 48);
  const kerb = textured('Kerb');
  for (const sides of KERBS) addRibbon(builder, kerb, sides, 130);
  const line = (lap: number, v: number): Corner[] =>
    [0, 1].map((u) => ({ at: roadPoint(lap, HALF_WIDTH * (1 - 2 * u), 0.03), uv: [u, v] }));
  return builder.sheet(textured('Chequer'), [line(-0.002, 1), line(0.002, 0)]).finish();
}

export function collisionWorld(): Mesh {
  const builder = new MeshBuilder('none');
  addRibbon(builder, coloured([90, 110, 200]), [HALF_WIDTH, -HALF_WIDTH], 1, GATE_COUNT * 2);
  const verge = coloured([90, 200, 110]);
  for (const sides of KERBS) addRibbon(builder, verge, sides, 1, GATE_COUNT * 2);
  return builder.finish();
}

/** The gates, as one upright quad each. A material's red byte is its gate's number. */
export function gateWorld(): Mesh {
  const builder = new MeshBuilder('none');
  for (let gate = 0; gate < GATE_COUNT; gate++) {
    const edge = (up: number): Corner[] =>
      [1, -1].map((side) => ({ at: roadPoint(gate / GATE_COUNT, side * (HALF_WIDTH + 0.4), up) }));
    builder.sheet(coloured([gate, 120, 200]), [edge(0), edge(1.2)]);
  }
  return builder.finish();
}
