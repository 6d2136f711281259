import { joinPath } from '../assets/names';

/** The SHA-256 of some bytes, in hex. A change names its content by this, and a store keeps the bytes. */
export type Hash = string;
export type ContentMap = Map<Hash, Blob>;

export interface Target {
  /** A file on disk, from the game's top. It is empty where the opened thing is itself that file. */
  file: string;
  /** An entry of that archive, by its name in the original, whatever it has been renamed to. */
  entry?: string;
}

/** Plain data that names the smallest thing that it changes. */
export type Change = Target &
  (
    | { action: 'replace'; content: Hash }
    | { action: 'delete' }
    | { action: 'rename'; to: string }
    | { action: 'part'; kind: string; name: string; value?: unknown; content?: Hash }
  );
export type PartChange = Extract<Change, { action: 'part' }>;

/** What a mod says of itself. */
export interface ModInfo {
  name: string;
  description?: string;
  author?: string;
  version?: string;
  /** The edition that it was made for. */
  game?: string;
}

/** A named list of changes. Names are unique within a game, ignoring case. */
export interface Mod extends ModInfo {
  changes: Change[];
}

/** Changes with the bytes that they name. */
export interface ChangeSet {
  changes: Change[];
  contents: ContentMap;
}

/** The name under which the user's unsaved work is installed. */
export const MY_CHANGES = 'My changes';

/** The name of a mod that an install makes out of what something else has changed. A second one gets a number. */
export const FOUND_MOD = 'Found in the game folder';

export const pathOf = ({ file, entry }: Target): string => (entry === undefined ? file : joinPath(file, entry));

/** The game ignores letter case, so every key is in lower case. */
export const fileKey = ({ file }: Target): string => file.toLowerCase();
export const targetKey = ({ file, entry = '' }: Target): string => `${file}\n${entry}`.toLowerCase();

/** Two changes with the same key change the same thing, so the later takes the earlier one's place. */
export function changeKey(change: Change): string {
  if (change.action === 'part') return `${targetKey(change)}\n${change.kind}\n${change.name}`.toLowerCase();
  return `${targetKey(change)}\n${change.action === 'rename' ? 'name' : 'whole'}`;
}

export function isSameChange(a: Change, b: Change): boolean {
  const effectOf = (change: Change): string =>
    JSON.stringify([
      change.action,
      'to' in change && change.to,
      'value' in change ? change.value : null,
      ('content' in change && change.content) || null,
    ]);
  return changeKey(a) === changeKey(b) && effectOf(a) === effectOf(b);
}

/** `changes` with `added` in place of those that change the same things. */
export const withChanges = (changes: Change[], added: Change[]): Change[] => [
  ...new Map([...changes, ...added].map((change) => [changeKey(change), change])).values(),
];

export const hashesIn = (changes: Change[]): Hash[] => [
  ...new Set(changes.flatMap((change) => ('content' in change && change.content) || [])),
];

/** Says what a change does, for a list or a message: `texture road of TOASTART/TRACKS/City.piz/CITY.TXD`. */
export function describeChange(change: Change): string {
  const path = pathOf(change) || 'the file';
  if (change.action === 'part') return `${change.kind} ${change.name} of ${path}`;
  return change.action === 'rename' ? `the name of ${path}` : path;
}
