import { basename } from 'node:path';
import { Option } from 'commander';
import { countText } from '../../core/assets/count-text';
import { MANIFEST_NAME } from '../../games/mashed/assets/edits';
import { packFaults, packWarnings, preparePack } from '../../games/mashed/editing/pack-folder';
import { detectEdition } from '../../games/mashed/install/installation';
import { reasonOf } from '../../node/errors';
import { writeWhole } from '../../node/file-sink';
import { examples, JSON_HELP, nonEmpty, type Verb } from '../verb';

const EDITIONS = { mashed: 'Drive to Survive', mfl: 'Fully Loaded' } as const;

interface Flags {
  output: string;
  game?: keyof typeof EDITIONS;
  force?: boolean;
  json?: boolean;
}

const pack: Verb = (program, { terminal, open, catchInterrupt }) =>
  program
    .command('pack')
    .summary('make a PIZ archive from a folder')
    .description(
      `Make a PIZ archive from a folder. The files that its ${MANIFEST_NAME} lists keep their order and hashes, and the others follow. An archive that would crash the game is refused.`,
    )
    .argument('<folder>', 'a folder made by "extract" or by piz.py, or any other', nonEmpty)
    .requiredOption('-o, --output <piz>', 'the archive to write', nonEmpty)
    .addOption(
      new Option(
        '--game <game>',
        'whose limit to keep to: 128 entries for mashed, 256 for mfl (default: the game around the folder, or mashed)',
      ).choices(Object.keys(EDITIONS)),
    )
    .option('-f, --force', 'replace the archive if it is there already')
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('pack work/City -o City.piz'))
    .action(async (path: string, { output, game, force = false, json }: Flags) => {
      const { workspace, entry, filesOnDisk } = await open(path, { except: output });
      if (entry.kind !== 'folder') throw new Error(`${path} is not a folder.`);
      const { plan, files } = await workspace
        .run('action', (api) => preparePack(entry, api, filesOnDisk))
        .catch((error: unknown) => {
          throw new Error(`${path}/${MANIFEST_NAME}: ${reasonOf(error)}`);
        });
      const edition = game ? EDITIONS[game] : (detectEdition(entry)?.edition ?? EDITIONS.mashed);
      const faults = packFaults(plan, edition);
      for (const fault of faults) terminal.fail(fault);
      if (faults.length > 0 && packFaults(plan, EDITIONS.mfl).length === 0)
        terminal.say(`If it is for ${EDITIONS.mfl}, add --game mfl.`);
      // This includes a file that could not be opened, without which the archive would not be whole.
      if (terminal.hasFailed) throw new Error(`${output} was not written.`);

      const bytes = await workspace.run('action', (api) => api.pack(plan, files));
      await writeWhole(output, bytes, force, catchInterrupt()).catch((error: unknown) => {
        throw new Error(`Could not write ${output}: ${reasonOf(error)}.`);
      });
      const notes = packWarnings({ ...plan, name: basename(output) });
      for (const note of notes) terminal.say(`Note: ${note}`);
      if (json)
        terminal.printJson({ output, size: bytes.length, entries: plan.entries.map(({ name }) => name), notes });
      else terminal.say(`Wrote ${output}, with ${countText(files.length, 'entry', 'entries')}.`);
    });

export default pack;
