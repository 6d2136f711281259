#!/usr/bin/env node
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import sirv from 'sirv';
import { CONTENT_SECURITY_POLICY } from './policy';

/** The same each time, because the browser keeps settings and the offline copy by port. */
const USUAL_PORT = 4817;
const USAGE = 'Usage: mashed-viewer [--port NUMBER]';

function chosenPort(): number | undefined {
  try {
    const { port } = parseArgs({ options: { port: { type: 'string' } } }).values;
    if (port === undefined || (/^\d+$/.test(port) && Number(port) < 65_536))
      return port === undefined ? undefined : Number(port);
  } catch {
    // An unknown option gets the usage, as a bad port does.
  }
  console.error(USAGE);
  process.exit(2);
}

const port = chosenPort();
const files = sirv(fileURLToPath(new URL('.', import.meta.url)), {
  dev: true,
  etag: true,
  // Workers take their policy from the header, not from the page.
  setHeaders: (response) => response.setHeader('Content-Security-Policy', CONTENT_SECURITY_POLICY),
});
const server = createServer(files);

server.on('listening', () => {
  const address = server.address();
  if (typeof address === 'object')
    console.log(`Mashed Viewer is at http://127.0.0.1:${address?.port}/ (Ctrl+C stops it)`);
});
server.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EADDRINUSE' && port === undefined) server.listen(0, '127.0.0.1');
  else {
    console.error(`Could not serve on port ${port ?? USUAL_PORT}: ${error.message}`);
    process.exitCode = 1;
  }
});
server.listen(port ?? USUAL_PORT, '127.0.0.1');
