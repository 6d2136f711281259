import { setMaxListeners } from 'node:events';
import { Command, CommanderError } from 'commander';
import { CommandContext } from './context';
import { addServing } from './serve';
import { safeLine, Terminal } from './terminal';
import type { Verb } from './verb';

const VERBS = import.meta.glob<Verb>('./verbs/*.ts', { eager: true, import: 'default' });
const [FAILED, WRONG_USAGE] = [1, 2];

// Every batch of a job listens for Ctrl+C, so many listeners on one signal are no leak.
setMaxListeners(0);
// A reader such as `head` may close the pipe early. The verb still finishes, and leaves nothing half-written.
for (const stream of [process.stdout, process.stderr])
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });

const terminal = new Terminal(process.stdout, process.stderr);
const context = new CommandContext(terminal);
const program = new Command('mashed-viewer')
  .version(APP_VERSION)
  .enablePositionalOptions()
  .helpCommand(true)
  .exitOverride()
  .showHelpAfterError('Add --help to see how it is used.')
  .configureOutput({ outputError: (text, write) => write(text.split('\n').map(safeLine).join('\n')) });
for (const verb of Object.values(VERBS)) verb(program, context);
addServing(program, context);

try {
  await program.parseAsync();
  process.exitCode = terminal.hasFailed ? FAILED : 0;
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  else {
    if (!context.interruptedBy) terminal.fail(error instanceof Error ? error.message : String(error));
    process.exitCode = FAILED;
  }
}
await context.close();
if (context.interruptedBy) {
  terminal.say('Stopped. No file is left half-written.');
  // Ending by the signal itself tells a shell's loop to stop too.
  process.kill(process.pid, context.interruptedBy);
}
