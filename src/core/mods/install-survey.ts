// Finds out what one of the game's files holds now, and what its original is.
import type { Bytes } from '../assets/address';
import type { Hash } from './change';
import type { ReadableFolder } from './game-folder';
import { type InstalledFile, ORIGINALS, readOriginal, stateOf, statusOf } from './install-record';

/** What to do with a file that something else has changed: take it as the new original, keep it as a mod, or overwrite it. */
export type Decision = 'original' | 'mod' | 'overwrite';

/** A file's bytes with their hash. One that is not there has neither. */
export interface Version {
  bytes?: Bytes;
  state: Hash | null;
}

export interface SurveyedFile {
  path: string;
  disk: Version;
  original: Version;
  /** Bytes that would otherwise be lost. */
  displaced?: Version;
  decision?: Decision | 'needed';
}

export const versionOf = async (bytes: Bytes | undefined): Promise<Version> => ({ bytes, state: await stateOf(bytes) });

/** `known` is the file's entry in the record, and `backup` is what the user says that its original is. */
export async function survey(
  folder: ReadableFolder,
  path: string,
  known: InstalledFile | undefined,
  backup: Version | undefined,
  decide: () => Decision | undefined,
): Promise<SurveyedFile> {
  const disk = await versionOf(await folder.read(path));
  if (!known) {
    if (!backup || backup.state === disk.state) return { path, disk, original: disk };
    return { path, disk, original: backup, displaced: disk, decision: decide() === 'overwrite' ? 'overwrite' : 'mod' };
  }

  const status = statusOf(known, disk.state);
  if (status === 'original') return { path, disk, original: disk };
  const original = backup?.state === known.original ? backup : await versionOf(await readOriginal(folder, known));
  const isLost = original.state !== known.original;
  if (status === 'installed' && !isLost) return { path, disk, original };

  const decision = decide() ?? 'needed';
  if (decision === 'original') return { path, disk, original: disk, displaced: original };
  if (isLost && (decision !== 'needed' || status === 'installed'))
    throw new Error(
      `The original of ${path} is missing from ${ORIGINALS}. Put the game’s own file back, or take today’s as the original.`,
    );
  return { path, disk, original, displaced: disk, decision };
}
