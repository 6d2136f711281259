import { add, positionOf, vectorAt } from '../../../core/assets/geometry';
import { IDENTITY, type Matrix, type Model } from '../../../core/assets/model';

/** The size of the game's particle buffer, which holds the leaves. */
const MOST_LEAVES = 2048;
const SHADE = 0xc0;
/** RenderWare's flags for linear filtering, with both axes clamped. */
const SAMPLER = 0x3302;

/**
 * Two crossed squares of side 1, each with two faces. On screen a sprite keeps only X and Y, which leaves the one square
 * that faces the camera. An exported model cannot turn, and the cross makes it look full from every side.
 */
export function leafModel(texture: string): Model {
  const corners = [
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 0],
  ];
  const bothFaces = [0, 1, 2, 0, 2, 3, 0, 2, 1, 0, 3, 2];
  const mesh = {
    positions: Float32Array.from([
      ...corners.flatMap(([u, v]) => [u - 0.5, 0.5 - v, 0]),
      ...corners.flatMap(([u, v]) => [0, 0.5 - v, u - 0.5]),
    ]),
    colours: Uint8Array.from({ length: 32 }, (_, at) => (at % 4 === 3 ? 255 : SHADE)),
    uvs: [Float32Array.from([...corners, ...corners].flat())],
    indices: Uint16Array.from([...bothFaces, ...bothFaces.map((index) => index + 4)]),
    parts: [{ material: 0, start: 0, count: bothFaces.length * 2 }],
    materials: [
      { colour: [255, 255, 255, 255], texture: { name: texture, sampler: SAMPLER }, uvAnimations: [], userData: [] },
    ],
    isLit: false,
    isTinted: false,
    morphTargets: [],
    morphSteps: [],
    userData: [],
  };
  return { nodes: [{ kind: 'atomic', name: 'leaves', parent: -1, matrix: IDENTITY, userData: [], mesh }] };
}

const axisLength = (matrix: Matrix, axis: number): number => Math.hypot(...vectorAt(matrix, axis * 4));

/**
 * One matrix for each sprite. The crown is moved to each tree and scaled by the length of the tree's Z axis, but not turned.
 * A sprite is as wide as its matrix's Y axis is long, and as high as its X axis.
 */
export function leafMatrices(trees: Matrix[], crown: Matrix[]): Matrix[] {
  return Array.from({ length: Math.min(MOST_LEAVES, trees.length * crown.length) }, (_, index) => {
    const [tree, leaf] = [trees[Math.floor(index / crown.length)], crown[index % crown.length]];
    const scale = axisLength(tree, 2);
    const [width, height] = [1, 0].map((axis) => axisLength(leaf, axis) * scale);
    return [width, 0, 0, 0, 0, height, 0, 0, 0, 0, width, 0, ...add(positionOf(tree), positionOf(leaf), scale), 1];
  });
}
