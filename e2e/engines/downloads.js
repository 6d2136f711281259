import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** WebKit writes under the final name, so a download counts as finished once it has not grown for this long. */
const QUIET_MS = 1500;

/** Removes the one finished download from `folder`, and gives its name and bytes. Until there is one, it gives undefined. */
export function takeDownload(folder) {
  // Firefox makes an empty file of the final name, and writes a .part file beside it.
  const [name, ...others] = readdirSync(folder);
  if (!name || others.length > 0 || name.endsWith('.part')) return undefined;
  const path = join(folder, name);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.size || Date.now() - stats.mtimeMs < QUIET_MS) return undefined;
  const bytes = readFileSync(path);
  rmSync(path);
  return { name, bytes };
}
