// What the `mod` verb does. It is loaded only when that verb runs.
import { countText } from '../core/assets/count-text';
import { sameName } from '../core/assets/names';
import { toProblem } from '../core/assets/problem';
import { describeChange, type Mod, MY_CHANGES } from '../core/mods/change';
import type { InstallResult } from '../core/mods/install';
import { type Decision, DecisionsNeeded } from '../core/mods/install-plan';
import type { FileStatus } from '../core/mods/install-record';
import { conflictsOf } from '../core/mods/stack';
import { addMod, readBackupFor, readModFor } from '../core/workspace/mod-list';
import { type ModdedGame, withGame } from '../node/modded-game';
import type { Terminal } from './terminal';
import { tableLines } from './text';
import type { Context } from './verb';

export interface ModFlags {
  changed?: Decision;
  backup?: string;
  all?: boolean;
  json?: boolean;
}

const STATUS_NOTES: Partial<Record<FileStatus, string>> = {
  original: 'It has its original bytes again. Run "mod install" to apply its mods.',
  changed: 'Something else has changed it, or its original is missing.',
};

/** What every form of the verb reports of the installed mods, lowest first. */
function describeMods(mods: Mod[]) {
  return {
    mods: mods.map(({ name, version, author, description, changes }) => ({
      name,
      version,
      author,
      description,
      changes: changes.length,
    })),
    conflicts: conflictsOf(mods).map(({ change, loser, winner }) => ({ what: describeChange(change), loser, winner })),
  };
}

function tell(terminal: Terminal, { conflicts }: ReturnType<typeof describeMods>, notes: string[]): void {
  for (const { what, loser, winner } of conflicts)
    terminal.say(`Conflict: “${winner}” wins over “${loser}” for ${what}.`);
  for (const note of notes) terminal.say(`Note: ${note}`);
}

/** Makes the folder hold the game's list of mods, and reports the result. */
async function apply(
  { terminal, catchInterrupt }: Context,
  { editing, game, folder, readRoot }: ModdedGame,
  flags: ModFlags,
  readingNotes: string[] = [],
): Promise<void> {
  const backup = flags.backup === undefined ? undefined : await readBackupFor(game, await readRoot(flags.backup));
  const isFirst = !game.record?.mods.length && game.record?.isFinished !== false;
  // From here on Ctrl+C waits for the end, which is only a moment away.
  catchInterrupt();
  const { record, written, displaced, notes, wasInterrupted }: InstallResult = await editing
    .install(game, folder, 'all', { backup, decide: () => flags.changed })
    .catch((error: unknown) => {
      if (!(error instanceof DecisionsNeeded)) throw error;
      const advice = error.areLost
        ? 'Put the game’s own file back, or add --changed original to take the file as it is now, mods and all.'
        : 'Add --changed original, --changed mod or --changed overwrite.';
      throw new Error(`${error.message} Nothing was written. ${advice}`);
    });

  const [installed, allNotes] = [describeMods(record.mods), [...readingNotes, ...notes]];
  if (flags.json) return terminal.printJson({ ...installed, written, displaced, notes: allNotes, wasInterrupted });
  tell(terminal, installed, allNotes);
  if (wasInterrupted)
    terminal.say(
      `An earlier run was interrupted. ${record.mods.length > 0 ? 'It is finished now.' : 'The originals are restored.'}`,
    );
  if (isFirst && !backup && written.length > 0)
    terminal.say('The files as they were until now are kept as the originals, in the game’s folder.');
  for (const path of displaced) terminal.say(`What was replaced is kept as ${path}.`);
  const names = record.mods.map(({ name }) => `“${name}”`).join(', ');
  terminal.say(
    `Changed ${countText(written.length, 'file')}. ${names ? `Installed: ${names}.` : 'No mod is installed.'}`,
  );
}

export const installMods = (context: Context, path: string, modPaths: string[], flags: ModFlags): Promise<void> =>
  withGame(path, 'write', async (opened) => {
    const { editing, game, readRoot } = opened;
    let notes: string[] = [];
    for (const modPath of modPaths) {
      const read = await readModFor(game, await readRoot(modPath)).catch((error: unknown) => {
        throw new Error(`${modPath}: ${toProblem(error).message}`);
      });
      const own = read.notes.map((note) => `${modPath}: ${note}`);
      if (read.mod.changes.length === 0) {
        for (const note of own) context.terminal.say(note);
        throw new Error(`${modPath} changes nothing in this game, so nothing was installed.`);
      }
      notes = notes.concat(own);
      await addMod(editing, game, read);
    }
    await apply(context, opened, flags, notes);
  });

export const removeMods = (context: Context, path: string, names: string[], flags: ModFlags): Promise<void> =>
  withGame(path, 'write', async (opened) => {
    const { editing, game, folder } = opened;
    const installed = game.record?.mods.map(({ name }) => name) ?? [];
    const unknown = names.find((name) => !installed.some((other) => sameName(other, name)));
    // The record of an interrupted removal already lacks the name, and the same command must finish it.
    if (unknown !== undefined && game.record?.isFinished !== false) {
      // A run that was killed before it wrote its record, or after it removed it, may have left something to clear away.
      if (!game.record) await editing.install(game, folder, 'none');
      const known =
        installed.length > 0
          ? `The installed mods are ${installed.map((name) => `“${name}”`).join(', ')}.`
          : 'None is.';
      throw new Error(`No mod called “${unknown}” is installed. ${known}`);
    }
    const stays = (name: string): boolean => !flags.all && !names.some((other) => sameName(other, name));
    await editing.step(game, 'remove mods', (work) => ({
      work: {
        ...work,
        mods: work.mods.filter(({ name }) => stays(name)),
        unsaved: stays(MY_CHANGES) ? work.unsaved : [],
      },
    }));
    await apply(context, opened, flags);
  });

export const listMods = ({ terminal }: Context, path: string, { json }: ModFlags): Promise<void> =>
  withGame(path, 'read', async ({ game: { record, statuses } }) => {
    const installed = describeMods(record?.mods ?? []);
    const files = (record?.files ?? []).map((file) => ({
      path: file.path,
      status: statuses.get(file.path.toLowerCase()),
    }));
    const isInterrupted = record?.isFinished === false;
    if (json) return terminal.printJson({ ...installed, files, isInterrupted });
    terminal.print(tableLines(installed.mods));
    if (installed.mods.length === 0) terminal.say('No mod is installed.');
    const notes = files.flatMap(({ path: file, status }) =>
      status && STATUS_NOTES[status] ? `${file}: ${STATUS_NOTES[status]}` : [],
    );
    const interrupted =
      'The last run was interrupted. Run "mod install" to finish it, or "mod remove --all" to restore the originals.';
    tell(terminal, installed, isInterrupted ? [interrupted] : notes);
  });
