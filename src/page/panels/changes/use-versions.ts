import type { FileRef } from '../../../core/assets/address';
import type { Contents } from '../../../core/assets/asset';
import { baseName, sameName } from '../../../core/assets/names';
import type { DescribedAsset } from '../../../core/jobs/picture-jobs';
import { fileRef, nextRevision } from '../../../core/library/entry';
import { type Change, fileKey, type PartChange, pathOf, type Target, targetKey } from '../../../core/mods/change';
import { stack } from '../../../core/mods/stack';
import type { EditedGame } from '../../../core/workspace/edited-game';
import { MATRIX } from '../../../games/mashed/editing/matrix-rows';
import { editing } from '../../state/edits';
import { type JobState, useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';

/** A file or entry as it is before or after some changes. */
export interface Version {
  size: number;
  /** Read only where the changes are shown in more detail than a size. */
  contents?: Contents<DescribedAsset>;
  /** The bytes that `contents` describes. */
  file?: FileRef;
}

export interface Versions {
  /** Either is undefined where the file or entry is not there. */
  before?: Version;
  after?: Version;
  /** The parts that come before these changes, and the version that those are applied to if any is a matrix. */
  earlier: PartChange[];
  base?: Version;
}

/** The kinds of file that are shown in detail even when they are replaced whole. */
const READ_KINDS = ['picture', 'text', 'model'];

async function versionsOf(
  game: EditedGame,
  target: Target,
  beneath: Change[],
  changes: Change[],
  signal: AbortSignal,
): Promise<Versions> {
  const { edition, shown } = game;
  const original = shown.originalOf(target.file);
  const contents = await editing().store.contentsFor([...beneath, ...changes]);
  const file = { name: baseName(shown.pathOf(target.file)), original: original && fileRef(original) };
  const path = shown.pathOf(pathOf(target));
  const name = baseName(path);
  return workspace.run(
    'background',
    async (api) => {
      const [kind] = await api.kindsOf([name]);
      const isRead = READ_KINDS.includes(kind) || changes.some(({ action }) => action === 'part');
      const earlier = stack(beneath).filter((change) => change.action === 'part');
      const wholes = earlier.some(({ kind }) => sameName(kind, MATRIX))
        ? [beneath.filter(({ action }) => action !== 'part')]
        : [];
      const [before, after, base] = await Promise.all(
        [beneath, [...beneath, ...changes], ...wholes].map((list) =>
          api.underlying({ ...file, changes: { changes: stack(list), contents } }, target.entry, edition),
        ),
      );
      const versionOf = async (bytes: typeof before): Promise<Version | undefined> => {
        if (!bytes || !isRead) return bytes && { size: bytes.length };
        const address = { origin: new Blob([bytes]), steps: [] };
        const ref = { path, name, size: bytes.length, revision: nextRevision(), address };
        return { size: bytes.length, contents: (await api.describe(ref, 'near')).contents, file: ref };
      };
      return { before: await versionOf(before), after: await versionOf(after), earlier, base: await versionOf(base) };
    },
    signal,
  );
}

/** `changes` are those to one file or entry. `beneath` are the game's changes that come before them. */
export function useVersions(game: EditedGame, beneath: Change[], changes: Change[]): JobState<Versions> {
  const [{ file, entry }] = changes;
  const target = { file, entry };
  const relevant = beneath.filter((change) =>
    change.entry === undefined ? fileKey(change) === fileKey(target) : targetKey(change) === targetKey(target),
  );
  // Every step gives the game new lists, so they are compared by what they hold.
  const signature = JSON.stringify([relevant, changes, game.shown.originalOf(file)?.revision]);
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- the signature stands for the rest
  return useJob((signal) => versionsOf(game, target, relevant, changes, signal), [game, signature]);
}
