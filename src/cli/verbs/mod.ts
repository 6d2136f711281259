import { Option } from 'commander';
import type { ModFlags } from '../modding';
import { examples, JSON_HELP, nonEmpty, type Verb } from '../verb';

const GAME_HELP = 'the game’s folder, which has TOASTART in it';
const EXAMPLES = {
  install: 'mod install Mashed "Night City.zip"',
  remove: 'mod remove Mashed "Night City"',
  list: 'mod list Mashed',
};

const changedOption = (): Option =>
  new Option(
    '--changed <choice>',
    'for a file that something else has changed: take it as the new original, keep it as a mod, or overwrite it',
  ).choices(['original', 'mod', 'overwrite']);

const eachNonEmpty = (value: string, earlier: string[] = []): string[] => [...earlier, nonEmpty(value)];

const mod: Verb = (program, context) => {
  const verb = program
    .command('mod')
    .summary('install, remove and list mods')
    .description(
      'Install, remove and list the mods of a game. The originals are kept in mashed-viewer, in the game’s folder, and the page understands these installs too.',
    )
    .addHelpText('after', examples(...Object.values(EXAMPLES)));

  verb
    .command('install')
    .summary('add mods to those that are installed')
    .description(
      'Add mods on top of those that are installed. Where two change the same thing, the later wins. A mod takes the place of one of the same name. With no mod, it applies the installed ones again, which also finishes an interrupted run.',
    )
    .argument('<game>', GAME_HELP, nonEmpty)
    .argument('[mod...]', 'a mod’s ZIP or folder, or one of the game’s archives', eachNonEmpty)
    .addOption(changedOption())
    .option('--backup <zip>', 'take the originals from a "Mashed backup.zip" that version 1.1.0 saved', nonEmpty)
    .option('--json', JSON_HELP)
    .addHelpText(
      'after',
      examples(
        EXAMPLES.install,
        'mod install Mashed --changed original',
        'mod install Mashed --backup "Mashed backup.zip"',
      ),
    )
    .action(async (game: string, mods: string[], flags: ModFlags) =>
      (await import('../modding')).installMods(context, game, mods, flags),
    );

  const remove = verb
    .command('remove')
    .summary('remove installed mods')
    .description('Remove installed mods. Removing the last one leaves the game as it was before the first.')
    .argument('<game>', GAME_HELP, nonEmpty)
    .argument('[name...]', 'a mod’s name, as "mod list" gives it', eachNonEmpty)
    .option('--all', 'remove every mod')
    .addOption(changedOption())
    .option('--json', JSON_HELP)
    .addHelpText('after', examples(EXAMPLES.remove, 'mod remove Mashed --all'));
  remove.action(async (game: string, names: string[], flags: ModFlags) => {
    if (names.length > 0 === Boolean(flags.all)) remove.error('error: give either the names of mods or --all');
    await (await import('../modding')).removeMods(context, game, names, flags);
  });

  verb
    .command('list')
    .summary('list the installed mods')
    .description(
      'List the installed mods, lowest first, with their conflicts and any file that is not as it was installed.',
    )
    .argument('<game>', GAME_HELP, nonEmpty)
    .option('--json', JSON_HELP)
    .addHelpText('after', examples(EXAMPLES.list))
    .action(async (game: string, flags: ModFlags) => (await import('../modding')).listMods(context, game, flags));
};

export default mod;
