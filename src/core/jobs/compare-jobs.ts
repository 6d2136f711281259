import type { FileRef } from '../assets/address';
import { describeProblem, toProblem } from '../assets/problem';
import { type ContentDifferences, contentDifferences } from '../inspect/differences';
import { digestOfPieces, sameSources } from '../inspect/differences-bytes';
import { inTurn, type JobHost } from './job-host';

type Compared = Pick<FileRef, 'address'>;

const reasonOf = (error: unknown): string => describeProblem(toProblem(error));

export const compareJobs = (host: JobHost) => ({
  /** For each pair, whether its files have the same bytes, or why one of them cannot be read. */
  areSame: (pairs: [Compared, Compared][]): Promise<(boolean | string)[]> =>
    host.withArena(async (arena) => {
      const loader = host.loader('bulk');
      const isSame = async ([a, b]: [Compared, Compared]) =>
        sameSources(await loader.source(a), await loader.source(b), arena);
      const verdicts = [];
      for (const pair of pairs) verdicts.push(await isSame(pair).catch(reasonOf));
      return verdicts;
    }),

  /** Files with the same digest have the same bytes. One that cannot be read has none. */
  digests: (files: FileRef[]) =>
    inTurn(files, host.loader('bulk'), (file, loader) =>
      loader
        .source(file)
        .then((source) => digestOfPieces(source.size, (start, count) => source.read(start, count)))
        .catch(() => undefined),
    ),

  contentDifferences: (before: FileRef, after: FileRef): Promise<ContentDifferences> =>
    contentDifferences(before, after, host.loader()).catch((error: unknown) => ({ parts: [], note: reasonOf(error) })),
});
