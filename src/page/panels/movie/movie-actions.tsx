import { proxy } from 'comlink';
import type { ReactNode } from 'react';
import type { Movie } from '../../../core/assets/movie';
import { describeProblem } from '../../../core/assets/problem';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { showExport } from '../../state/exports';
import { newBulkPool } from '../../state/jobs';
import { attempt, notify } from '../../state/notices';
import { download, save, savedName } from '../../state/saving';
import { saveZip } from '../../state/zip-export';
import type { MovieRef } from '../../workers/movie-jobs';
import { Actions, SaveButton } from '../common/actions';
import { countText } from '../common/format';

const movieRef = (entry: FileEntry, { name }: Movie): MovieRef => ({ file: fileRef(entry), name });
const partName = ({ name }: Movie, part: string): string => (name ? `${name}_${part}` : part);

async function saveWebm(entry: FileEntry, movie: Movie): Promise<void> {
  const [name, pool] = [savedName(entry, 'webm', movie.name), newBulkPool(1)];
  const { progress, end } = showExport(name, () => pool.close());
  try {
    const { bytes, problems } = await pool.run((api) =>
      api.webm(
        movieRef(entry, movie),
        proxy((frame: number) => progress(frame, movie.frames)),
      ),
    );
    download(name, bytes);
    if (problems.length > 0)
      notify(
        `Saved ${name}, with ${countText(problems.length, 'incomplete frame')}. ${describeProblem(problems[0])}`,
        true,
      );
  } finally {
    pool.close();
    end();
  }
}

const saveFrames = (entry: FileEntry, movie: Movie): Promise<boolean> =>
  saveZip(savedName(entry, 'zip', partName(movie, 'frames')), async (zip) => {
    const pool = newBulkPool(1);
    zip.signal.addEventListener('abort', () => pool.close());
    for (let frame = 0; frame < movie.frames; frame++) {
      const path = `${String(frame).padStart(5, '0')}.png`;
      const { bytes, problem } = await pool.run((api) => api.framePng(movieRef(entry, movie), frame), zip.signal);
      if (problem) zip.report(path, problem);
      await zip.add([{ path, bytes }]);
      zip.progress(frame + 1, movie.frames);
    }
  });

export function MovieActions({ entry, movie, frame }: { entry: FileEntry; movie: Movie; frame: number }): ReactNode {
  const { sound } = movie;
  return (
    <Actions>
      <SaveButton
        what="PNG"
        title="This frame"
        onClick={() =>
          save(
            savedName(entry, 'png', partName(movie, `frame ${frame}`)),
            async (api) => (await api.framePng(movieRef(entry, movie), frame)).bytes,
          )
        }
      />
      <SaveButton
        what="frames"
        title="Every frame, as PNGs in a ZIP"
        onClick={() => attempt('save the frames', () => saveFrames(entry, movie))}
      />
      {sound && (
        <SaveButton
          what="WAV"
          onClick={() => save(savedName(entry, 'wav', movie.name), (api) => api.wav(fileRef(entry), sound))}
        />
      )}
      <SaveButton what="WebM" onClick={() => attempt('save the movie', () => saveWebm(entry, movie))} />
    </Actions>
  );
}
