// Faults that show only when all of a file is decoded, which opening it does not do.
import type { FileRef } from '../assets/address';
import type { Problem } from '../assets/problem';
import type { Loader } from '../compose/loader';
import { crc32 } from '../formats/codecs/crc32';
import { frameDecoder, frameProblem } from '../formats/decode-movie';

const PIECE_SIZE = 8 << 20;
/** A wrong time stamp can claim millions of frames that are not there. */
const MOST_BAD_FRAMES = 20;

export async function frameProblems(file: FileRef, loader: Loader): Promise<Problem[]> {
  const movies = (await loader.read(file)).assets.filter((asset) => asset.kind === 'movie');
  const problems: Problem[] = [];
  for (const movie of movies) {
    const decoder = frameDecoder(await loader.source(file), movie);
    for (let frame = 0; frame < movie.frames && problems.length < MOST_BAD_FRAMES; frame++) {
      const problem = frameProblem(frame, await decoder.frame(frame), movie.name);
      if (problem) problems.push(problem);
    }
  }
  return problems;
}

export async function checksumProblems(file: FileRef, loader: Loader): Promise<Problem[]> {
  const step = file.address.steps.findLast(({ kind }) => kind !== 'unpack');
  if (step?.kind !== 'zip entry') return [];
  const source = await loader.source(file);
  let crc = 0;
  for (let at = 0; at < source.size; at += PIECE_SIZE) crc = crc32(await source.read(at, PIECE_SIZE), crc);
  return crc === step.crc
    ? []
    : [{ kind: 'damaged', code: 'wrong checksum', message: 'its bytes do not match the checksum in its ZIP.' }];
}
