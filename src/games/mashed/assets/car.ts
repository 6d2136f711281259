import type { FileRef } from '../../../core/assets/address';
import { type Mesh, type Model, meshesOf } from '../../../core/assets/model';

export const CAR_COLOURS = ['Red', 'Bluejay', 'Melon', 'Gold', 'Pink', 'Shadow'];

/** The files that go with a car. */
export interface CarFiles {
  kind: 'car';
  /** The car's model in each of `CAR_COLOURS`, where that file is open. */
  paints: (FileRef | undefined)[];
  dirts: { name: string; body: FileRef; wheel?: FileRef }[];
}

/** The game tells a model's parts apart by the first value of each geometry's first user-data array. */
export function partIdOf({ userData }: Mesh): number | undefined {
  const id = userData[0]?.values[0];
  return typeof id === 'number' ? id : undefined;
}

export type CarDetail = 'game' | 'high' | 'far';
export type CarDamage = 'intact' | 'front' | 'rear' | 'both' | 'wreck';

interface PartSet {
  wheel: number[];
  body: number[];
  front: number[];
  'front damaged': number[];
  rear: number[];
  'rear damaged': number[];
  wreck: number[];
}

/** Drive to Survive has a part for each wheel, 33 to 36. Fully Loaded has 33, 34 and 75. */
const PARTS: Record<'game' | 'high', PartSet> = {
  game: {
    wheel: [33, 34, 35, 36, 75],
    body: [41, 42, 49, 71],
    front: [37, 39],
    'front damaged': [38, 40],
    rear: [43, 45],
    'rear damaged': [44, 46],
    wreck: [50],
  },
  high: {
    wheel: [0, 1, 2, 3],
    body: [8, 9, 16, 18, 20, 70],
    front: [4, 6],
    'front damaged': [5, 7],
    rear: [10, 12],
    'rear damaged': [11, 13],
    wreck: [23],
  },
};
const FAR = { intact: 100, front: 101, rear: 102, both: 103 };
/** Fully Loaded swaps all its glass at once, at every level of detail. */
const [GLASS, BROKEN_GLASS] = [76, 77];
/** Drive to Survive has a pane for each end, which is gone once that end is damaged. */
const PANES = { game: { front: 47, rear: 48 }, high: { front: 14, rear: 15 } };

const ROLES: [string, number[]][] = [
  ...Object.entries(PARTS.game),
  ...Object.entries(PARTS.high).map(([role, ids]): [string, number[]] => [`high ${role}`, ids]),
  ['far', Object.values(FAR)],
  ['glass', [GLASS, ...Object.values(PANES.game)]],
  ['high glass', Object.values(PANES.high)],
  ['glass broken', [BROKEN_GLASS]],
  ['lamp', [17, 21, 24]],
  ['collision', [59, 60, 61, 62, 64]],
  ['marker', [19, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92]],
];

export const carRole = (id: number): string => ROLES.find(([, ids]) => ids.includes(id))?.[0] ?? 'part';

/** The part ids to draw. */
export function carParts(detail: CarDetail, damage: CarDamage): number[] {
  const level = detail === 'high' ? 'high' : 'game';
  const set = PARTS[level];
  if (damage === 'wreck') return set.wreck;
  const glass = damage === 'intact' ? GLASS : BROKEN_GLASS;
  if (detail === 'far') return [FAR[damage], glass];
  const ends = (['front', 'rear'] as const).flatMap((end) =>
    damage === end || damage === 'both' ? set[`${end} damaged`] : [...set[end], PANES[level][end]],
  );
  return [...set.wheel, ...set.body, ...ends, glass];
}

/** HUD panels and pickup markers have part ids too, so only a model with both wheels and a body counts as a car. */
export function isCar(model: Model): boolean {
  const ids = new Set(meshesOf(model).map(partIdOf));
  return [PARTS.game.wheel, PARTS.game.body].every((role) => role.some((id) => ids.has(id)));
}

/** Textures that the game supplies itself. They are not reported as missing from a car's dictionary. */
export const CAR_TEXTURES = { bodyDirt: 'cardirt', wheelDirt: 'wheeldirt', gloss: 'cargloss' };
export const GLOSSY_PARTS = [4, 5, 8, 10, 11, 14, 15, 37, 38, 41, 43, 44, 47, 48];

/** The six shapes of wheel dirt, each with the cars that use it. This is Drive to Survive's table. */
const WHEEL_DIRTS = {
  adwheel: /^advantag/i,
  atmwheel: /^(atmos|shorty|creeper|kustom)/i,
  shwheel: /^(shuriken|crusader|formula)/i,
  buwheel: /^bullet/i,
  stwheel: /^(stallion|cooler|bambam)/i,
  spwheel: /^sputter/i,
};

/** The ending of the names of a car's wheel pictures in dirt.piz, given the file name of one of its models. */
export const wheelDirtOf = (modelName: string): string | undefined =>
  Object.entries(WHEEL_DIRTS).find(([, cars]) => cars.test(modelName))?.[0];
