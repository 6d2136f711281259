import { transfer } from 'comlink';
import type { FileRef } from '../assets/address';
import type { Movie } from '../assets/movie';
import type { Problem } from '../assets/problem';
import type { Loader } from '../compose/loader';
import { encodePng } from '../exporters/png';
import type { Planes } from '../formats/codecs/planes';
import { type FrameDecoder, frameDecoder, frameProblem } from '../formats/decode-movie';
import { toBitmap } from './picture-jobs';

export function movieJobs(loader: () => Loader) {
  /** The movie that this worker last showed, so that the next frame follows on. */
  let playing: { revision: number; decoder: FrameDecoder } | undefined;

  async function open(file: FileRef): Promise<Movie> {
    const movie = await loader().asset(file, 'movie');
    if (!movie) throw new Error(`${file.name} can no longer be read. Drop its folder again.`);
    return movie;
  }

  async function planesOf(file: FileRef, frame: number): Promise<Planes> {
    if (playing?.revision !== file.revision)
      playing = { revision: file.revision, decoder: frameDecoder(await loader().source(file), await open(file)) };
    return playing.decoder.frame(frame);
  }

  return {
    async movieFrame(file: FileRef, frame: number) {
      const planes = await planesOf(file, frame);
      const bitmap = await toBitmap(planes.toRgba());
      return transfer({ bitmap, fault: planes.fault }, [bitmap]);
    },
    async framePng(file: FileRef, frame: number) {
      const planes = await planesOf(file, frame);
      return { bytes: encodePng(planes.toRgba()), problem: frameProblem(frame, planes) };
    },
    async webm(file: FileRef, onFrame: (frame: number) => void) {
      const problems: Problem[] = [];
      const bytes = await (await import('../exporters/webm')).encodeWebm(
        await loader().source(file),
        await open(file),
        problems,
        onFrame,
      );
      return transfer({ bytes, problems }, [bytes.buffer]);
    },
  };
}
