import { groupBy } from '../../../core/assets/group-by';
import { type Entry, entriesUnder, entryAt, type FileEntry, isFile, lineage } from '../../../core/library/entry';
import type { GameLayout } from '../../../core/library/game-layout';
import { CAR_COLOURS } from '../assets/car';
import type { Edition } from '../assets/edition';
import { MANIFEST_NAME } from '../assets/edits';

export interface DetectedEdition {
  edition: Edition;
  /** What it goes by. */
  evidence: string;
}

const SIGNS: [Edition, string, number?][] = [
  ['Fully Loaded', 'MFL.exe'],
  ['Drive to Survive', 'MASHED.exe'],
  ['Fully Loaded', 'TOASTART/TRACKS/NT1.piz'],
  ['Fully Loaded', 'TOASTART/TRACKS/Dem.piz'],
  ['Fully Loaded', 'gamesave.bin', 0x42334],
  ['Drive to Survive', 'gamesave.bin', 0x24fa0],
];

const isExtractedArchive = (folder: Entry): boolean => entryAt(folder, MANIFEST_NAME) !== undefined;

/**
 * The game's own Perm.piz stores some entries under TOASTART/COMMON/PERM/. So neither a PIZ nor a folder extracted
 * from one is a game folder, whatever it holds.
 */
function isInstallation(folder: Entry): boolean {
  const art = entryAt(folder, 'TOASTART');
  if (!art?.children || lineage(art).some(({ archive }) => archive?.repacking) || isExtractedArchive(folder))
    return false;
  const copters = entryAt(art, 'COMMON/PERM/COPTERS');
  return !copters || art.children.length > 1;
}

/** The game folder that `entry` is in: the nearest one with TOASTART. */
export const installationOf = (entry: Entry): Entry | undefined => lineage(entry).findLast(isInstallation);

export function detectEdition(entry: Entry): DetectedEdition | undefined {
  const folder = installationOf(entry);
  for (const [edition, path, size] of SIGNS) {
    const sign = folder && entryAt(folder, path);
    if (sign && (size ?? sign.size) === sign.size)
      return { edition, evidence: size ? `the size of ${sign.name}` : sign.name };
  }
  return undefined;
}

export type GamePlatform = 'PC' | 'Xbox' | 'PS2';

/** What lies beside TOASTART on each console's disc. */
const CONSOLE_SIGNS: [GamePlatform, string][] = [
  ['Xbox', 'default.xbe'],
  ['Xbox', 'audio/xboxdics'],
  ['PS2', 'SYSTEM.CNF'],
  ['PS2', 'IOP'],
];

/** Which platform's game `entry` is in. Where nothing tells, it is taken to be the PC's. */
export function platformOf(entry: Entry): GamePlatform {
  const folder = installationOf(entry);
  return CONSOLE_SIGNS.find(([, path]) => folder && entryAt(folder, path))?.[0] ?? 'PC';
}

export const MASHED_LAYOUT: GameLayout = {
  dataFolders: ['TOASTART', 'toastaudio'],
  archiveManifest: MANIFEST_NAME,
  searchPrefixes: ['pc/', '', 'xbox/', 'ps2/', 'gamecube/'],
  platformPrefixOf: (entry) => `${platformOf(entry).toLowerCase()}/`,
  isExtractedArchive,
  installationOf,
  editionOf: (entry) => detectEdition(entry)?.edition,
};

export const courseScriptOf = (container: Entry): Entry | undefined => entryAt(container, 'COURSE.LUA');

export const tracksUnder = (top: Entry): Entry[] =>
  entriesUnder(top, (entry) => entry.children && courseScriptOf(entry));

/** The first paint of each car: NAME0.DFF, where NAME.TXD and NAME5.DFF lie beside it. */
const isCar = ({ name, parent }: Entry): boolean | undefined =>
  parent && /0\.dff$/i.test(name) && ['.txd', '5.dff'].every((end) => entryAt(parent, name.slice(0, -5) + end));

export const carsUnder = (top: Entry): Entry[] => entriesUnder(top, isCar);

/** The car of an archive or folder that holds exactly one. */
export function carOf(container: Entry): FileEntry | undefined {
  const cars = container.children?.filter(isCar).filter(isFile);
  return cars?.length === 1 ? cars[0] : undefined;
}

export const isMusic = ({ name }: Entry): boolean => /^cdaudio\.rws$/i.test(name);

const CHARACTER_BANK = new RegExp(`^(${CAR_COLOURS.join('|')})\\.rws$`, 'i');

/** Speech is `<language>/<character>.rws`. */
export const voiceBanksUnder = (top: Entry): FileEntry[] =>
  entriesUnder(top, ({ kind, name }) => kind === 'sound' && CHARACTER_BANK.test(name)).filter(isFile);

const LANGUAGE_FILE = /^(english|usa|french|german|italian|spanish|japanese)\.dat$/i;

/** The largest set that lies together. Older tables elsewhere use other ids. */
export function languagesUnder(top: Entry): FileEntry[] {
  const files = entriesUnder(top, ({ kind, name }) => kind === 'table' && LANGUAGE_FILE.test(name)).filter(isFile);
  const sets = [...groupBy(files, ({ parent }) => parent).values()];
  return sets.reduce((largest, set) => (set.length > largest.length ? set : largest), []);
}
