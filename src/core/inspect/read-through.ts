// Faults that show only when all of a file is decoded, which opening it does not do.
import type { FileRef } from '../assets/address';
import type { Problem } from '../assets/problem';
import type { Loader } from '../compose/loader';
import { frameDecoder, frameProblem } from '../formats/decode-movie';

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
