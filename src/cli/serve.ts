// Without a verb, the command serves the page.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { InvalidArgumentError } from 'commander';
import { reasonOf } from '../node/errors';
import { CONTENT_SECURITY_POLICY } from './policy';
import type { Terminal } from './terminal';
import { examples, type Verb } from './verb';

/** It never moves to another port by itself, because the browser keeps the user's settings and work by port. */
const USUAL_PORT = 4817;
const HOST = '127.0.0.1';
const SERVER_NAME = `mashed-viewer/${APP_VERSION}`;
const ANSWER_MS = 3000;
/** The build puts the command in a folder inside the page's own. */
const PAGE_FOLDER = '..';

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 65_536) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 65535.');
}

/** The `Server` header of the viewer that answers at `url`, which is empty for an old one. Undefined if none answers. */
async function viewerAt(url: string): Promise<string | undefined> {
  try {
    const response = await fetch(`${url}manifest.webmanifest`, {
      redirect: 'error',
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    const { name } = (await response.json()) as { name?: unknown };
    return name === 'Mashed Viewer' ? (response.headers.get('Server') ?? '') : undefined;
  } catch {
    return undefined;
  }
}

async function reuseViewer(port: number, terminal: Terminal): Promise<void> {
  const url = `http://${HOST}:${port}/`;
  const running = await viewerAt(url);
  if (running === undefined)
    throw new Error(
      `Another program is using port ${port}. Stop it, or choose a port with --port. The browser keeps your settings and work apart for each port.`,
    );
  terminal.print([`Mashed Viewer is already running at ${url}`]);
  if (running !== SERVER_NAME) terminal.say(`That is another version. Stop it first to use ${APP_VERSION}.`);
}

async function serve(port: number, terminal: Terminal): Promise<void> {
  const [{ createServer }, { default: sirv }] = await Promise.all([import('node:http'), import('sirv')]);
  const files = sirv(fileURLToPath(new URL(PAGE_FOLDER, import.meta.url)), {
    dev: true,
    etag: true,
    setHeaders(response) {
      // Workers take their policy from the header, not from the page.
      response.setHeader('Content-Security-Policy', CONTENT_SECURITY_POLICY);
      response.setHeader('Server', SERVER_NAME);
    },
  });
  const server = createServer(files).listen(port, HOST);
  try {
    await once(server, 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return reuseViewer(port, terminal);
    throw new Error(`Could not serve on port ${port}: ${reasonOf(error)}`);
  }
  terminal.print([`Mashed Viewer is at http://${HOST}:${(server.address() as AddressInfo).port}/ (Ctrl+C stops it)`]);
}

export const addServing: Verb = (program, { terminal }) =>
  program
    .description('Browse, convert and mod the files of Mashed. Without a command, it serves the page on this machine.')
    .option('--port <number>', 'the port of the page', parsePort, USUAL_PORT)
    .allowExcessArguments()
    .addHelpText('after', examples('--port 8080', 'convert Mashed -o converted', 'convert --help'))
    .action(({ port }: { port: number }) => {
      if (program.args.length > 0) program.error(`error: unknown command '${program.args[0]}'`);
      return serve(port, terminal);
    });
