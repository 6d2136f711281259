import { InvalidArgumentError, Option } from 'commander';
import { CATEGORIES, type Category } from '../../core/exporters/categories';
import { type ExportFlags, exportCommand, exportPath } from '../exporting';
import { examples, type Verb } from '../verb';

interface Flags extends ExportFlags {
  only?: Category[];
  models: 'glb' | 'obj';
}

function parseCategories(text: string, earlier: Category[] = []): Category[] {
  const chosen = text.split(',').map((word) => CATEGORIES.find((category) => category === word.trim().toLowerCase()));
  if (chosen.every((category) => category !== undefined)) return [...earlier, ...chosen];
  throw new InvalidArgumentError(`Choose from ${CATEGORIES.join(', ')}, with commas between.`);
}

const convert: Verb = (program, context) =>
  exportCommand(program, 'convert')
    .summary('turn files into PNG, GLB, WAV, CSV and AVI')
    .description(
      'Turn pictures into PNG, models and tracks into GLB or OBJ, sound into WAV, and tables into CSV and JSON. PlayStation movies become AVI, because WebM needs a browser. The rest is copied.',
    )
    .option('--only <list>', `leave out all but these: ${CATEGORIES.join(', ')}`, parseCategories)
    .addOption(new Option('--models <format>', 'the format of models').choices(['glb', 'obj']).default('glb'))
    .addHelpText(
      'after',
      examples(
        'convert Mashed -o converted.zip',
        'convert Mashed/TOASTART/VEHICLES -o cars --only models --models obj',
      ),
    )
    .action(async (path: string, flags: Flags) => {
      const models = flags.models === 'obj' ? 'OBJ' : 'GLB';
      const options = { mode: 'converted', models, movies: 'AVI', only: flags.only } as const;
      const { written } = await exportPath(context, path, flags, options);
      if (written.some((name) => name.endsWith('.avi')))
        context.terminal.say('Movies were written as AVI, because WebM needs a browser. The page can save WebM.');
    });

export default convert;
