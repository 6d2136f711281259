// Times the command and its peers.
import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';

/** From the start of its process to the end, or NaN if it is not installed. `status` is the exit status that it should have. */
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

/** ffmpeg's own clock, which leaves out its start-up, or undefined if it is not installed. */
export function ffmpegTime(...options) {
  const { stderr } = spawnSync('ffmpeg', ['-benchmark', '-threads', '1', ...options, '-f', 'null', '-']);
  return /rtime=([\d.]+)/.exec(stderr)?.[1] * 1000 || undefined;
}

/** A timer for ffmpeg's coding alone: the time that it takes only to read the file is taken off. */
export const ffmpegCoding = (path, codec) => () =>
  ffmpegTime('-i', path, '-c:a', codec) - ffmpegTime('-i', path, '-c:a', 'copy');
