// What an install keeps in the game's folder: the originals, the mods' content, and a record of what it wrote.
import type { InferOutput } from 'valibot';
import type { Bytes } from '../assets/address';
import { baseName } from '../assets/names';
import { type GameLayout, INSTALL_FOLDER } from '../library/game-layout';
import { allInOrder } from './all-in-order';
import { type ContentMap, type Hash, hashesIn, type Mod } from './change';
import { asBlob } from './data';
import type { ReadableFolder } from './game-folder';
import { hashOf } from './hash';
import { isDataFolder, pathFault } from './mod-paths';
import { installRecord, parseVersioned } from './schemas';

export type InstallRecord = InferOutput<typeof installRecord>;
export type InstalledFile = InstallRecord['files'][number];
/** A file on disk is its original, or what the last install wrote, or was changed by something else. */
export type FileStatus = 'original' | 'installed' | 'changed';

export const RECORD_PATH = `${INSTALL_FOLDER}/install.json`;
export const ORIGINALS = `${INSTALL_FOLDER}/originals`;
export const CONTENTS = `${INSTALL_FOLDER}/contents`;
export const DISPLACED = `${INSTALL_FOLDER}/displaced`;
/** A folder may put unfinished files here. */
export const TEMPORARY = `${INSTALL_FOLDER}/temporary`;

/** Named by its hash, so that no copy ever overwrites another, and by the file, so that a person can find it. */
export const copyPath = (folder: string, path: string, hash: Hash): string =>
  `${folder}/${hash.slice(0, 16)} ${baseName(path)}`;

/** Things by their paths in lower case. Of two with the same path, the later is kept. */
export const byLowerCase = <Thing>(things: Thing[], pathOf: (thing: Thing) => string): Map<string, Thing> =>
  new Map(things.map((thing) => [pathOf(thing).toLowerCase(), thing]));

export const stateOf = async (bytes: Bytes | undefined): Promise<Hash | null> => (bytes ? hashOf(bytes) : null);

export const stateAt = async (folder: ReadableFolder, path: string): Promise<Hash | null> =>
  folder.hash ? folder.hash(path) : stateOf(await folder.read(path));

export const encodeRecord = (record: InstallRecord): Bytes =>
  new TextEncoder().encode(`${JSON.stringify(record, null, 1)}\n`);

export async function readRecord(folder: ReadableFolder, layout: GameLayout): Promise<InstallRecord | undefined> {
  const bytes = await folder.read(RECORD_PATH);
  // A browser makes a new file empty before it fills it, so an empty record is a first install that never began.
  if (!bytes?.length) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new Error(
      `${RECORD_PATH} is damaged. Copy the game’s original files back from ${ORIGINALS}, then delete it.`,
    );
  }
  const record = parseVersioned(installRecord, value, RECORD_PATH);
  // The folder may have come from someone else, so its record is trusted no more than a mod.
  const folders = record.folders.filter((path) => !isDataFolder(path, layout));
  for (const path of [...record.files.map((file) => file.path), ...folders]) {
    const fault = pathFault(path, layout);
    if (fault) throw new Error(`${RECORD_PATH} names ${path}. ${fault}`);
  }
  return record;
}

export function statusOf({ original, written, earlier }: InstalledFile, state: Hash | null): FileStatus {
  if (state === original) return 'original';
  return state === written || earlier.includes(state) ? 'installed' : 'changed';
}

/** Gives nothing unless the file is there with this hash. */
export async function readVerified(folder: ReadableFolder, path: string, hash: Hash): Promise<Bytes | undefined> {
  const bytes = await folder.read(path);
  return bytes && (await hashOf(bytes)) === hash ? bytes : undefined;
}

/** As much of these installed mods' content as is still there. What `known` has is not read again. */
export async function installedContents(
  folder: ReadableFolder,
  mods: Pick<Mod, 'changes'>[],
  known?: ReadonlyMap<Hash, Blob>,
): Promise<ContentMap> {
  const contents: ContentMap = new Map();
  await allInOrder(hashesIn(mods.flatMap(({ changes }) => changes)), async (hash) => {
    const data = known?.get(hash) ?? (await readVerified(folder, `${CONTENTS}/${hash}`, hash));
    if (data) contents.set(hash, asBlob(data));
  });
  return contents;
}
