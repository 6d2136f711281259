// Times the command and its peers, each from the start of its process to the end.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** It gives NaN if the program is not installed. `status` is the exit status that it should have. */
export async function programTime(program, words, status = 0) {
  const start = performance.now();
  const { code = 0, stderr } = await promisify(execFile)(program, words, { maxBuffer: 1 << 28 }).catch(
    (error) => error,
  );
  if (code === 'ENOENT') return Number.NaN;
  if (code !== status) throw new Error(`${program} ${words.join(' ')} ended with ${code}: ${stderr}`);
  return performance.now() - start;
}

export const commandTime = (words, status) => programTime(process.execPath, ['dist/node/command.js', ...words], status);
