import type { Bytes } from '../assets/address';
import type { Hash } from './change';
import type { Data } from './data';
import type { ReadableFolder } from './game-folder';
import { readVerified, stateAt, stateOf } from './install-record';

/** What a file holds, held or should hold. It is read only when it is needed, so an install has few files in memory at once. */
export interface Version {
  /** Null for a file that is not there, which has no bytes either. */
  state: Hash | null;
  read(): Promise<Data | undefined>;
  /** Whether it is in memory, and so outlasts the file. */
  isHeld?: boolean;
}

export const heldVersion = (data: Data | undefined, state: Hash | null): Version => ({
  state,
  read: async () => data,
  isHeld: true,
});

export const NO_FILE = heldVersion(undefined, null);

export const versionOf = async (bytes: Bytes | undefined): Promise<Version> => heldVersion(bytes, await stateOf(bytes));

export class ChangedMeanwhile extends Error {
  constructor(path: string) {
    super(`Something else changed ${path} during the install.`);
  }
}

/** The version that is known to lie at `path`. Reading it fails if the file holds anything else by then. */
export function storedVersion(folder: ReadableFolder, path: string, state: Hash | null): Version {
  if (!state) return NO_FILE;
  return {
    state,
    read: async () => (await readVerified(folder, path, state)) ?? Promise.reject(new ChangedMeanwhile(path)),
  };
}

/** For bytes that are wanted at once, or must outlast the file. */
export const loadedVersionAt = async (folder: ReadableFolder, path: string): Promise<Version> =>
  versionOf(await folder.read(path));

export const versionAt = async (folder: ReadableFolder, path: string): Promise<Version> =>
  storedVersion(folder, path, await stateAt(folder, path));
