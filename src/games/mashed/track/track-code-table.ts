import type { Edition } from '../assets/edition';

/** A place for a whole clump: its position, and its turn about Y in degrees. */
export type Spot = [x: number, y: number, z: number, degrees: number];

/**
 * One thing that a track's code in the executable does with the slots that its script fills. Numbers are clump slots,
 * unless a field says otherwise.
 */
export interface TrackCode {
  /** The course ids that run this code. */
  ids: number[];
  /** Set if only one edition does this. */
  edition?: Edition;
  /**
   * The clumps that the code relies on. A script that lacks one was not written for this code, so the row does not
   * apply.
   */
  needs: number[];
  /** Clumps that the script excludes from the world, and that the code draws where their files put them. */
  draws?: number[];
  /** Clumps that the code draws with their back faces. */
  twoSided?: number[];
  /** Clumps that the code moves in a way that the viewer does not reproduce. */
  moves?: number[];
  /** For each clump, the slots of the matrix lists that place it. */
  pairs?: Record<number, number[]>;
  /** For each clump, the places at which the code draws a copy. */
  copies?: Record<number, Spot[]>;
  /** Every matrix of the `trees` lists gets a sprite for each matrix of the `crown` list. */
  leaves?: { texture: string; crown: number; trees: number[] };
  /** Clumps that are swapped during a race, for each step in turn. */
  swaps?: { name: string; steps: Record<string, number[]> };
  /** Clumps that the viewer does not draw, grouped by the reason. */
  leftOut?: Partial<Record<keyof typeof LEFT_OUT, number[]>>;
  /** The fog to use if the script sets none, as the values of `Setup_Fog`. */
  fog?: number[];
}

export const LEFT_OUT = {
  cameraMan: 'The game draws a copy at each of its camera positions, which are stored in its executable.',
  debris: 'Debris, which flies only after an explosion.',
  distant: 'A simpler model, which the game uses far from the camera.',
  momentary: 'The track’s code shows it only for moments.',
  railcar: 'The track’s code runs three copies along the rail, which the Splines layer shows.',
  reflection: 'The game draws it only into the reflection on wet or icy ground.',
  traffic: 'Traffic, which the track’s code assembles and drives.',
};

const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

const SEA_TILES = range(0, 24).map((tile): Spot => [Math.floor(tile / 5) * 60 - 150, -4.1, (tile % 5) * 60 - 150, 0]);
const [DTS, MFL] = ['Drive to Survive', 'Fully Loaded'] as const;

/** Each archive's name is above its rows. `docs/formats/scenes.md` says where these facts come from. */
// biome-ignore format: one fact a line
export const TRACK_CODE: TrackCode[] = [
  // Arctic
  { ids: [0], needs: [2, 3, 6], fog: [200, 800, 40, 44, 48], copies: {
    2: SEA_TILES,
    3: [[-15, -4.5, -66, 110], [-20.5, -4.5, 81, 80]],
    6: [[29.195, -4, 70, 120], [-4.357, -4, 54, 60], [45.9, -4, 8.8, 0], [50, -4, 23.05, 30]],
  } },
  { ids: [0], edition: DTS, needs: [7, 8], leftOut: { cameraMan: [7], reflection: [8] } },
  // City
  { ids: [26], needs: [10, 11, 12, 13], draws: [10, 11, 13] },
  { ids: [26], edition: DTS, needs: range(6, 13), draws: range(6, 9), leaves: { texture: 'OakTreeSprite', crown: 1, trees: [0] } },
  { ids: [26], edition: MFL, needs: [10, 11, 12, 13], pairs: { 12: [0] } },
  // Dem, DemR
  { ids: [24, 18], needs: [0, 1, 2, 4, 7, 8], draws: [0, 1, 2, 4], leftOut: { momentary: [5] },
    swaps: { name: 'Blinking scenery', steps: { 'First phase': [7], 'Second phase': [8] } } },
  // dump
  { ids: [37], needs: [], draws: [1, 2, 3, 9, 14, 15] },
  { ids: [37], edition: DTS, needs: [13], leftOut: { cameraMan: [13] } },
  { ids: [37], edition: MFL, needs: [4, 6, 16, 17, 18, 19], draws: [4, 10, 16], pairs: { 6: [0], 17: [4], 18: [5], 19: [6] } },
  // Egypt, Egypt_R
  { ids: [3, 4], needs: [0], draws: [0] },
  { ids: [3], edition: DTS, needs: [0, 2], leftOut: { cameraMan: [2] } },
  // Forest, forest_R
  { ids: [34, 9], needs: [2, 3, 5], draws: [0], twoSided: [2, 3, 5], pairs: { 2: [0], 3: [1, 6], 5: [3, 5] } },
  { ids: [34], edition: DTS, needs: [2, 3, 5, 7], leftOut: { cameraMan: [7] } },
  // Highway, HighwayN
  { ids: [38, 12], needs: [0, 44, 46], leftOut: { traffic: [...range(0, 38), 44, 46, 47, 48], momentary: [43] } },
  { ids: [38], edition: DTS, needs: [51], leftOut: { cameraMan: [51] } },
  { ids: [38, 12], edition: MFL, needs: [53, 56, 59, 60, 62], pairs: { 53: [1], 56: [4], 59: [7], 60: [8], 62: [10] } },
  // KEYS, KEYS01
  { ids: [23, 22], needs: [], draws: [1, 2, 3, 5] },
  // Neustein, neust_R
  { ids: [39, 5], needs: [3], draws: [5, 6], pairs: { 3: [0, 2, 5] }, leaves: { texture: 'TreeSprite', crown: 1, trees: [0, 2, 5] } },
  { ids: [39], edition: DTS, needs: [3, 7], leftOut: { cameraMan: [7] } },
  { ids: [39, 5], edition: MFL, needs: [3], draws: [8, 9] },
  // NT1, NT1_S
  { ids: [17, 20], needs: [0], draws: [2, 3], pairs: { 0: [0] } },
  { ids: [17], needs: [0, 4], pairs: { 4: [1] } },
  // rouabout, Tierra_N
  { ids: [2, 6], needs: [1, 2], moves: [1], twoSided: [0, 3, 5, 8, 9, 11, 17, 19], leftOut: { railcar: [2] } },
  { ids: [2], needs: [1, 2], fog: [50, 150, 131, 150, 163] },
  { ids: [2], edition: DTS, needs: [14, 18, 20], leftOut: { cameraMan: [14], distant: [18, 20] } },
  { ids: [2], edition: MFL, needs: [1, 2, 6], draws: [21], twoSided: [6, 7, 24], pairs: { 17: [3], 19: [4] } },
  { ids: [6], needs: [17, 19, 20, 21], draws: [22], twoSided: [20], pairs: { 17: [5], 19: [6], 20: [3], 21: [4] } },
  // sands, sandsnow
  { ids: [11, 13], needs: [5, 10], draws: [1], leftOut: { debris: [10] },
    swaps: { name: 'Bridge', steps: { Whole: [20], 'Half broken': [18], Broken: [19], Jump: [7] } } },
  { ids: [11], needs: [5, 10], fog: [180, 280, 47, 68, 71] },
  { ids: [11], edition: DTS, needs: [5, 17], leftOut: { cameraMan: [17] }, leaves: { texture: 'OakTreeSprite', crown: 1, trees: [0] } },
  { ids: [11], edition: MFL, needs: [5, 10], draws: [22, 24], twoSided: [5], pairs: { 5: [0] } },
  { ids: [13], needs: [5, 10], draws: [9, 14, 15, 16, 22], pairs: { 5: [0] } },
  // Storm, storm_R
  { ids: [36, 15], needs: [1], draws: [0], twoSided: [1] },
  { ids: [36], edition: DTS, needs: [1, 3], leftOut: { cameraMan: [3] } },
  // SuperG, SuperG_N
  { ids: [25, 8], needs: [0], draws: [0, 3], leftOut: { reflection: [1] } },
  { ids: [25], edition: DTS, needs: [0, 2], leftOut: { cameraMan: [2] } },
  // training
  { ids: [30], needs: [9], draws: [...range(3, 9), 12] },
  { ids: [30], edition: DTS, needs: [1, 9], leftOut: { cameraMan: [1] } },
  // Warzone
  { ids: [33], needs: [0, 2, 3, 17, 22], draws: [0], moves: [1], twoSided: [19, 20, 22], pairs: { 2: [0], 3: [2, 3], 22: [6] },
    leaves: { texture: 'OakTreeSprite', crown: 1, trees: [2, 3] }, leftOut: { debris: [17] },
    swaps: { name: 'Craters', steps: { Covered: range(9, 16), 'Blown open': [] } } },
  { ids: [33], edition: DTS, needs: [6, 20, 21], leftOut: { cameraMan: [6], distant: [21] } },
  { ids: [33], edition: MFL, needs: [3, 7], draws: [4, 5], pairs: { 7: [7] } },
];
