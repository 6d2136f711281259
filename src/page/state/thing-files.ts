// Finds the clips, textures and files that things name, and puts them into an export.
import { assetOf } from '../../core/assets/asset';
import { groupBy } from '../../core/assets/group-by';
import { itemNames, safeName, sameName, stemOf, UniqueNames } from '../../core/assets/names';
import type { LevelRef } from '../../core/assets/pictures';
import { describeProblem, type Problem, problemsFor } from '../../core/assets/problem';
import { atChosenRate, type Clip } from '../../core/assets/sounds';
import { guessedRateProblems, isLostClip } from '../../core/exporters/losses';
import { type Entry, fileRef, isFile, walk } from '../../core/library/entry';
import type { ExportSession } from '../../core/workspace/export-session';
import { exportTree } from '../../core/workspace/export-tree';
import { isCancelled } from '../../core/workspace/job-queue';
import type { Workspace } from '../../core/workspace/workspace';
import type { Thing } from './collection-items';

type Library = Pick<Workspace, 'tree' | 'run' | 'snapshot' | 'listFile'>;

/** A clip or a texture, with what is wrong with it. */
export interface Part {
  item: string;
  clip?: Clip;
  levels?: LevelRef[];
  problems: Problem[];
}

/** It lists the packed archives on the way, which opening leaves alone. */
export async function findEntry(library: Library, path: string): Promise<Entry> {
  for (;;) {
    const { entry, isFound } = walk(library.tree, path);
    if (isFound) return entry;
    const wasListed = entry.children !== undefined;
    if (!wasListed && isFile(entry)) await library.listFile(entry);
    if (wasListed || !entry.children) throw new Error(`Nothing that is open has the path ${path}.`);
  }
}

/** Reads a file, and gives a function that finds a clip or texture in it. Without a name, that finds the first. */
export async function partsOf(library: Library, entry: Entry, guessedRate: number): Promise<(item?: string) => Part> {
  if (!isFile(entry)) throw new Error(`${entry.name} is a folder.`);
  const { contents } = await library.run('action', (api) => api.describe(fileRef(entry), 'near'));
  if (contents.failure) throw new Error(describeProblem(contents.failure));
  const sounds = assetOf(contents, 'sounds');
  const pictures = assetOf(contents, 'pictures')?.pictures ?? [];
  const names = itemNames(sounds?.clips ?? pictures);
  return (item = names.at(0) ?? '') => {
    const index = names.findIndex((name) => sameName(name, item));
    if (index < 0) throw new Error(`${entry.name} has nothing called ${item}.`);
    if (!sounds) return { item, levels: pictures[index].levels, problems: contents.warnings };
    const clip = atChosenRate(sounds.clips[index], guessedRate);
    const problems = [...problemsFor(clip.name, contents.warnings), ...guessedRateProblems(sounds, guessedRate)];
    return { item, clip, problems };
  };
}

export type LabelledThing = Thing & { label?: string };

export interface ThingOptions {
  guessedRate: number;
  /** The name of a saved file that has no label. */
  savedName: (entry: Entry, extension: string, item?: string) => string;
}

/** Saves clips as WAV, textures as PNG, and whole entries as a converted export does. What fails goes into the report. */
export async function exportThings(
  library: Library,
  things: LabelledThing[],
  session: ExportSession,
  { guessedRate, savedName }: ThingOptions,
): Promise<void> {
  const [stems, paths] = [new UniqueNames(), new UniqueNames()];

  async function addPart(entry: Entry, { item, clip, levels, problems }: Part, label?: string): Promise<void> {
    const extension = clip ? 'wav' : 'png';
    const path = paths.claim(safeName(label ? `${label}.${extension}` : savedName(entry, extension, item)));
    for (const problem of problems) session.report(path, problem);
    if (!isFile(entry) || (clip && isLostClip(clip, problems))) return;
    const file = fileRef(entry);
    const bytes = await orReport(path, 'unreadable', () =>
      library.run('action', (api) => (clip ? api.wav(file, clip) : api.png((levels ?? [])[0])), session.signal),
    );
    if (bytes) await session.add([{ path, bytes }]);
  }

  async function addWhole(entry: Entry, { kind, label }: LabelledThing): Promise<void> {
    // Only a model is sure to be converted. Another file may be copied, and then needs its own extension.
    const labelled = label && (kind === 'model' ? label : `${label}_${entry.name}`);
    const topName = stems.claim(safeName(labelled || stemOf(savedName(entry, 'glb'))));
    const add: ExportSession['add'] = (items) =>
      session.add(items.map((item) => ({ ...item, path: paths.claim(item.path) })));
    const snapshot = await library.snapshot(entry.path, session.signal);
    const options = { mode: 'converted', models: 'GLB', guessedRate, topName } as const;
    await exportTree(snapshot, options, { ...session, add, progress: () => undefined });
  }

  /** A thing that cannot be found or converted does not keep out the others. A failure to write still ends the export. */
  async function orReport<Result>(
    path: string,
    kind: Problem['kind'],
    read: () => Promise<Result>,
  ): Promise<Result | undefined> {
    session.signal.throwIfAborted();
    try {
      return await read();
    } catch (error) {
      if (isCancelled(error) || !(error instanceof Error)) throw error;
      session.report(path, { kind, message: error.message });
      return undefined;
    }
  }

  let done = 0;
  for (const [path, inFile] of groupBy(things, (thing) => thing.path)) {
    let parts: ReturnType<typeof partsOf> | undefined;
    for (const thing of inFile) {
      const place = thing.item ? `${path}/${thing.item}` : path;
      const entry = await orReport(place, 'missing', () => findEntry(library, path));
      if (entry && thing.item === undefined) await addWhole(entry, thing);
      else if (entry) {
        const part = await orReport(place, 'missing', async () =>
          (await (parts ??= partsOf(library, entry, guessedRate)))(thing.item),
        );
        if (part) await addPart(entry, part, thing.label);
      }
      session.progress(++done, things.length);
    }
  }
}
