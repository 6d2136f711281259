// Finds out what one of the game's files holds now, and what its original is.
import type { ReadableFolder } from './game-folder';
import { copyPath, type InstalledFile, ORIGINALS, statusOf } from './install-record';
import { NO_FILE, type Version, versionAt } from './version';

/** What to do with a file that something else has changed: take it as the new original, keep it as a mod, or overwrite it. */
export type Decision = 'original' | 'mod' | 'overwrite';

export interface SurveyedFile {
  path: string;
  disk: Version;
  original: Version;
  /** Whether an intact copy of `original` has just been found among the kept originals. */
  hasCopy?: boolean;
  /** Bytes that would otherwise be lost. */
  displaced?: Version;
  decision?: Decision | 'needed';
  /** Whether a decision is needed because the copy of its original is missing or damaged. */
  isLost?: boolean;
}

/** The copy that was kept of a file's original, if it had one and that is intact. */
export async function keptOriginal(
  folder: ReadableFolder,
  { path, original }: InstalledFile,
  look = versionAt,
): Promise<Version> {
  const copy = original ? await look(folder, copyPath(ORIGINALS, path, original)) : NO_FILE;
  return copy.state === original ? copy : NO_FILE;
}

/** `known` is the file's entry in the record, and `backup` is what the user says that its original is. */
export async function survey(
  folder: ReadableFolder,
  path: string,
  known: InstalledFile | undefined,
  backup: Version | undefined,
  decide: () => Decision | undefined,
): Promise<SurveyedFile> {
  const disk = await versionAt(folder, path);
  if (!known) {
    if (!backup || backup.state === disk.state) return { path, disk, original: disk };
    return { path, disk, original: backup, displaced: disk, decision: decide() === 'overwrite' ? 'overwrite' : 'mod' };
  }

  const status = statusOf(known, disk.state);
  if (status === 'original') return { path, disk, original: disk };
  const original = backup?.state === known.original ? backup : await keptOriginal(folder, known);
  const isLost = original.state !== known.original;
  if (status === 'installed' && !isLost) return { path, disk, original, hasCopy: original !== backup };

  const decision = decide() ?? 'needed';
  if (decision === 'original') return { path, disk, original: disk, displaced: original, decision };
  if (isLost) return { path, disk, original, decision: 'needed', isLost };
  return { path, disk, original, displaced: disk, decision };
}
