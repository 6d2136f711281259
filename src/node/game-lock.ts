// Lets one run of the command at a time change a game. A run writes a lock file of its own, and goes on only if it then
// finds none of another living process. So a lock that a killed run has left stops nobody.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { INSTALL_FOLDER } from '../core/library/game-layout';
import { TEMPORARY } from '../core/mods/install-record';
import { codeOf, type DiskGameFolder, explained, LOCK_NAME } from './game-folder';

const LONGEST_WAIT_MS = 30_000;
const LONGEST_PAUSE_MS = 200;

function isAlive(id: number): boolean {
  try {
    return process.kill(id, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Gives what stands in the way, or undefined if this process now has the lock. */
function tryLock(place: string, own: string): string | undefined {
  try {
    mkdirSync(place, { recursive: true });
    writeFileSync(join(place, own), '');
  } catch (error) {
    // A run that is ending has just removed the empty folder.
    if (codeOf(error) === 'ENOENT') return place;
    throw error;
  }
  for (const name of readdirSync(place)) {
    const id = Number(LOCK_NAME.exec(name)?.[1]);
    if (!id || name === own) continue;
    const isHeld = isAlive(id);
    rmSync(join(place, isHeld ? own : name), { force: true });
    if (isHeld) return join(place, name);
  }
  return undefined;
}

export async function withLock<Result>(folder: DiskGameFolder, work: () => Promise<Result>): Promise<Result> {
  const own = `lock-${process.pid}`;
  const deadline = performance.now() + LONGEST_WAIT_MS;
  try {
    for (;;) {
      const other = await explained('The game’s folder cannot be written to.', () =>
        tryLock(folder.locate(TEMPORARY).onDisk, own),
      );
      if (!other) return await work();
      if (performance.now() > deadline)
        throw new Error(`Another run of the command is changing this game. If none is, delete ${other}.`);
      // Two runs that began together both step back, so each waits for a different time.
      await sleep(Math.random() * LONGEST_PAUSE_MS);
    }
  } finally {
    // What cannot be cleared away does no harm, and must not hide the outcome.
    for (const path of [`${TEMPORARY}/${own}`, TEMPORARY, INSTALL_FOLDER]) await folder.remove(path).catch(() => {});
  }
}
