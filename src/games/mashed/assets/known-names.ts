import { stemOf } from '../../../core/assets/names';

export interface KnownTrack {
  id: number;
  name?: string;
  /** The start of its pictures' names in TRACKIMAGES.TXD. */
  preview?: string;
}

type Row = [archive: string, id: number, name: string, preview: string, variant?: string, variantId?: number];

/** Fully Loaded's menu, in its order. */
const MENU: Row[] = [
  ['training', 30, 'Angel Peak', 'Training', 'AngelS', 1],
  ['Egypt', 3, 'Kharga Temple', 'Egypt', 'Egypt_R', 4],
  ['Neustein', 39, 'Neustein', 'Neustein', 'neust_R', 5],
  ['NT1', 17, 'Fort Gidlow', 'Track14', 'NT1_S', 20],
  ['Highway', 38, 'Ventura Blvd', 'Highway', 'HighwayN', 12],
  ['Dem', 24, 'Demolition', 'Track15', 'DemR', 18],
  ['sands', 11, 'Keister Bay', 'KeisterBay', 'sandsnow', 13],
  ['SuperG', 25, 'Polar Wharf', 'SuperG', 'SuperG_N', 8],
  ['rouabout', 2, 'Tierra Piedra', 'TierraPiedra', 'Tierra_N', 6],
  ['Storm', 36, 'Koko Bay', 'Storm', 'storm_R', 15],
  ['Forest', 34, 'Silver Creek', 'Forest', 'forest_R', 9],
  ['Arctic', 0, 'Timgidski', 'Timgidski'],
  ['dump', 37, 'Redpool Tip', 'Landfill'],
  ['Warzone', 33, 'Nukov', 'Nukov'],
  ['City', 26, 'Hattan City', 'City-at-Night'],
];

const TRACKS = new Map<string, KnownTrack>([
  ['keys', { id: 23 }],
  ['keys01', { id: 22 }],
]);
for (const [archive, id, name, preview, variant, variantId] of MENU) {
  TRACKS.set(archive.toLowerCase(), { id, name, preview });
  if (variant && variantId) TRACKS.set(variant.toLowerCase(), { id: variantId, name: `${name} (variant)`, preview });
}

/** Looks a track up by the name of its archive, or of the folder that was extracted from it. */
export const knownTrack = (container: string): KnownTrack | undefined => TRACKS.get(stemOf(container).toLowerCase());

export const trackNameOf = (id: number): string | undefined =>
  [...TRACKS.values()].find((track) => track.id === id)?.name;

/** The course id on each row of a game's menu. */
export const MENU_COURSE_IDS = {
  'Fully Loaded': MENU.map(([, id]) => id),
  'Drive to Survive': [30, 3, 39, 0, 38, 11, 25, 2, 36, 34, 37, 33, 26],
};

/**
 * The menu's name for each car archive. The names are the game's, but which car has which is unconfirmed, except for
 * Hammerhead.
 */
const CARS = new Map(
  Object.entries({
    shuriken: 'Shuriken',
    advantag: 'Hammerhead',
    atmos: 'Venom',
    stallion: 'Nemesis',
    bullet: 'Thunderstrike',
    sputter: 'Banshee',
    cooler: 'Ruckus',
    shorty: 'Miglia',
    crusader: 'Bahnstormer',
    creeper: 'Switchblade',
    bambam: 'Hurricane',
    kustom: 'Imperial',
    formula: 'Genesis',
    wildfire: 'Wildfire',
    bigboss: 'Slugger',
  }),
);

/** What the game calls something. */
export interface Title {
  name: string;
  isConfirmed: boolean;
}

export function knownCar(container: string): Title | undefined {
  const name = CARS.get(stemOf(container).toLowerCase());
  return name ? { name, isConfirmed: name === 'Hammerhead' } : undefined;
}

/**
 * The pickups by type. Each name is also that of its icon in POWERUPICONS.TXD, except that the detonator has no icon.
 */
export const PICKUP_NAMES: Partial<Record<number, string>> = {
  6: 'mine',
  7: 'mortar',
  8: 'detonator',
  9: 'machinegun',
  10: 'depthcharge',
  11: 'missile',
  12: 'mine',
  16: 'flamethrower',
  17: 'shotgun',
  18: 'flare',
  19: 'oil',
  21: 'chaos',
  22: 'airstrike',
};
