import type { Address, Bytes, FileRef } from '../assets/address';
import { joinPath, safeName, UniqueNames } from '../assets/names';
import type { Problem } from '../assets/problem';
import { type Entry, fileRef, isAlias, isFile } from '../library/entry';

/** `installed` is for a game's folder: its files as they are, with each archive left whole. */
export type ExportMode = 'originals' | 'converted' | 'installed';

export const REPORT_NAME = 'export-report.txt';

/** Hands out safe paths, no two of which would be the same file or folder on a disk that ignores letter case. */
export class ExportPaths {
  private readonly folders = new Map<string, UniqueNames>();

  claim(folder: string, name: string): string {
    const names = this.folders.get(folder) ?? new UniqueNames();
    this.folders.set(folder, names);
    return joinPath(folder, names.claim(safeName(name)));
  }
}

/** What a file of an export holds: bytes that were made for it, or a copy of those at an address. */
export type FileContent = { bytes: Bytes } | { address: Address };

/** One file of an export. */
export type ExportItem = { path: string } & FileContent;

export interface ExportProblem extends Problem {
  /** It is reported, but is no failure, because the game as it was shipped has such problems too. */
  isNote?: boolean;
}

export interface PlannedFile {
  file: FileRef;
  /** Where it goes in the export. */
  path: string;
  /** What its archive knows to be wrong with it. */
  problem?: Problem;
}

export interface ExportPlan {
  files: PlannedFile[];
  /** The archives that are unpacked, and the files named like archives that could not be. Their problems are reported too. */
  archives: PlannedFile[];
  /** The files that tell how to pack each unpacked archive again. */
  manifests: { path: string; text: string }[];
  /** The paths that are taken so far. Converted files claim theirs here. */
  paths: ExportPaths;
}

/** Decides where each file beneath `top` goes. The paths start with the name of `top` itself, unless it is given another. */
export function planExport(top: Entry, mode: ExportMode, topName?: string): ExportPlan {
  const plan: ExportPlan = { files: [], archives: [], manifests: [], paths: new ExportPaths() };
  const visit = (entries: Entry[], folder: string): void => {
    // Entries are taken in the order of their bytes, so that an archive is read from front to back.
    for (const entry of entries.toSorted((a, b) => (a.member?.offset ?? 0) - (b.member?.offset ?? 0))) {
      const isKeptWhole = entry !== top && (isAlias(entry) || (mode === 'installed' && isFile(entry)));
      const repacking = isKeptWhole ? undefined : entry.archive?.repacking;
      const path = plan.paths.claim(folder, (entry === top ? topName : undefined) ?? repacking?.folder ?? entry.name);
      if (repacking && mode === 'originals') {
        plan.manifests.push({ path: plan.paths.claim(path, repacking.manifestName), text: repacking.manifest });
      }
      const children = isKeptWhole ? undefined : entry.children;
      if (isFile(entry)) {
        const planned = { file: fileRef(entry), path, problem: entry.member?.problem };
        if (entry.kind === 'archive' || entry.kind === 'packed') plan.archives.push(planned);
        if (!children) plan.files.push(planned);
        // A scan's hits are only parts of a file, so the file itself goes in beside them.
        else if (entry.archive?.isScanned) plan.files.push({ ...planned, path: plan.paths.claim(path, entry.name) });
      }
      if (children) visit(children, path);
    }
  };
  visit(top.parent ? [top] : (top.children ?? []), '');
  return plan;
}
