import { setTimeout as pause } from 'node:timers/promises';

const PATIENCE_MS = 60_000;

/** Calls `attempt` until it gives something truthy, and resolves to that. */
export async function until(what, attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (; Date.now() < deadline; await pause(100)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}
