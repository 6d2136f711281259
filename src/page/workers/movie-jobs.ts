import { transfer } from 'comlink';
import type { FileRef } from '../../core/assets/address';
import type { Movie } from '../../core/assets/movie';
import type { RgbaLevel } from '../../core/assets/pictures';
import type { Problem } from '../../core/assets/problem';
import type { Loader } from '../../core/compose/loader';
import { encodePng } from '../../core/exporters/png';
import type { Planes } from '../../core/formats/codecs/planes';
import { type FrameDecoder, frameDecoder, frameImage, frameProblem } from '../../core/formats/decode-movie';
import { toBitmap } from './picture-jobs';

/** One of a file's movies. It has a name only where the file holds several. */
export interface MovieRef {
  file: FileRef;
  name?: string;
}

export function movieJobs(loader: () => Loader) {
  /** The movie that this worker last showed, so that the next frame follows on. */
  let playing: { revision: number; movie: Movie; decoder: FrameDecoder } | undefined;

  async function open({ file, name }: MovieRef): Promise<Movie> {
    const { assets } = await loader().read(file);
    const movie = assets.filter((asset) => asset.kind === 'movie').find((candidate) => candidate.name === name);
    if (!movie) throw new Error(`${file.name} can no longer be read. Drop its folder again.`);
    return movie;
  }

  async function decode(wanted: MovieRef, frame: number): Promise<{ planes: Planes; image: RgbaLevel }> {
    const { file, name } = wanted;
    if (playing?.revision !== file.revision || playing.movie.name !== name) {
      const [movie, source] = [await open(wanted), await loader().source(file)];
      playing = { revision: file.revision, movie, decoder: frameDecoder(source, movie) };
    }
    const { movie, decoder } = playing;
    const planes = await decoder.frame(frame);
    return { planes, image: frameImage(planes, movie) };
  }

  return {
    async movieFrame(movie: MovieRef, frame: number) {
      const { planes, image } = await decode(movie, frame);
      const bitmap = await toBitmap(image);
      return transfer({ bitmap, fault: planes.fault }, [bitmap]);
    },
    async framePng(movie: MovieRef, frame: number) {
      const { planes, image } = await decode(movie, frame);
      return { bytes: encodePng(image), problem: frameProblem(frame, planes) };
    },
    async webm(movie: MovieRef, onFrame: (frame: number) => void) {
      const problems: Problem[] = [];
      const bytes = await (await import('../../core/exporters/webm')).encodeWebm(
        await loader().source(movie.file),
        await open(movie),
        problems,
        onFrame,
      );
      return transfer({ bytes, problems }, [bytes.buffer]);
    },
  };
}
