import { type ExportFlags, exportCommand, exportPath } from '../exporting';
import { examples, type Verb } from '../verb';

const extract: Verb = (program, context) =>
  exportCommand(program, 'extract')
    .summary('copy out the original files, unpacking archives')
    .description(
      'Copy out the exact bytes of every file. Each archive becomes a folder, and the folder of a PIZ gets a piz.json, from which "pack" makes the same archive again.',
    )
    .addHelpText(
      'after',
      examples('extract Mashed/TOASTART/TRACKS/City.piz -o work', 'extract Mashed -o originals.zip'),
    )
    .action(async (path: string, flags: ExportFlags) => {
      await exportPath(context, path, flags, { mode: 'originals', models: 'GLB' });
    });

export default extract;
