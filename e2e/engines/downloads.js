import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Removes the one finished download from `folder`, and gives its name and bytes. Until there is one, it gives undefined. */
export function takeDownload(folder) {
  // Both engines make an empty file of the final name, and write to another one beside it.
  const [name, ...others] = readdirSync(folder);
  if (!name || others.length > 0 || /\.(part|wkdownload)$/.test(name)) return undefined;
  const path = join(folder, name);
  if (!statSync(path, { throwIfNoEntry: false })?.size) return undefined;
  const bytes = readFileSync(path);
  rmSync(path);
  return { name, bytes };
}
