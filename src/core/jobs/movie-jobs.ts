import { transfer } from 'comlink';
import type { FileRef } from '../assets/address';
import type { Movie } from '../assets/movie';
import type { RgbaLevel } from '../assets/pictures';
import type { Problem } from '../assets/problem';
import { encodePng } from '../exporters/png';
import type { Planes } from '../formats/codecs/planes';
import { type FrameDecoder, frameDecoder, frameImage, frameProblem } from '../formats/decode-movie';
import type { JobHost } from './job-host';

/** One of a file's movies. It has a name only where the file holds several. */
export interface MovieRef {
  file: FileRef;
  name?: string;
}

export function movieJobs(host: JobHost) {
  /** The decoder of the movie that was used last. It is kept because most frames are decoded from the one before. */
  let playing: { revision: number; movie: Movie; decoder: FrameDecoder } | undefined;

  async function open({ file, name }: MovieRef): Promise<Movie> {
    const { assets } = await host.loader().read(file);
    const movie = assets.filter((asset) => asset.kind === 'movie').find((candidate) => candidate.name === name);
    if (!movie) throw new Error(`${file.name} can no longer be read. Drop its folder again.`);
    return movie;
  }

  async function decode(wanted: MovieRef, frame: number): Promise<{ planes: Planes; image: RgbaLevel }> {
    const { file, name } = wanted;
    if (playing?.revision !== file.revision || playing.movie.name !== name) {
      const [movie, source] = [await open(wanted), await host.loader().source(file)];
      playing = { revision: file.revision, movie, decoder: frameDecoder(source, movie) };
    }
    const { movie, decoder } = playing;
    const planes = await decoder.frame(frame);
    return { planes, image: frameImage(planes, movie) };
  }

  return {
    async frameImage(movie: MovieRef, frame: number) {
      const { planes, image } = await decode(movie, frame);
      return { image, fault: planes.fault };
    },
    async framePng(movie: MovieRef, frame: number) {
      const { planes, image } = await decode(movie, frame);
      return { bytes: encodePng(image), problem: frameProblem(frame, planes) };
    },
    /** It needs WebCodecs, which only a browser has. */
    async webm(movie: MovieRef, onFrame: (frame: number) => void) {
      const problems: Problem[] = [];
      const bytes = await (await import('../exporters/webm')).encodeWebm(
        await host.loader().source(movie.file),
        await open(movie),
        problems,
        onFrame,
      );
      return transfer({ bytes, problems }, [bytes.buffer]);
    },
  };
}
