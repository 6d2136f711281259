import { INSTALLED_GAME } from '../../games/mashed/install/installed-game';
import { type ExportFlags, exportCommand, exportPath } from '../exporting';
import { examples, type Verb } from '../verb';

const extract: Verb = (program, context) =>
  exportCommand(program, 'extract')
    .summary('copy out the original files, unpacking archives')
    .description(
      'Copy out the exact bytes of every file. Each archive becomes a folder, and the folder of a PIZ gets a piz.json, from which "pack" makes the same archive again.',
    )
    .option('--installed', 'save only the game inside, as an installed folder with its archives whole')
    .addHelpText(
      'after',
      examples(
        'extract Mashed/TOASTART/TRACKS/City.piz -o work',
        'extract Mashed -o originals.zip',
        'extract MFL.bin --installed -o games',
      ),
    )
    .action(async (path: string, flags: ExportFlags & { installed?: boolean }) => {
      await exportPath(context, path, flags, flags.installed ? INSTALLED_GAME : { mode: 'originals', models: 'GLB' });
    });

export default extract;
