import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The program that the environment variable names, or else the first of `names` on the PATH. */
export function findProgram(variable, names) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const program = process.env[variable] ?? onPath.find(existsSync);
  if (!program) throw new Error(`${names[0]} was not found. Install it, or set ${variable} to its path.`);
  return program;
}
