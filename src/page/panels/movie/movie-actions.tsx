import { proxy } from 'comlink';
import type { ReactNode } from 'react';
import type { Movie } from '../../../core/assets/movie';
import { describeProblem } from '../../../core/assets/problem';
import type { MovieRef } from '../../../core/jobs/movie-jobs';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { showExport } from '../../state/exports';
import { attempt, notify } from '../../state/notices';
import { download, save, savedName } from '../../state/saving';
import { workspace } from '../../state/workspace';
import { saveZip } from '../../state/zip-export';
import { Actions, SaveButton } from '../common/actions';
import { countText } from '../common/format';

const movieRef = (entry: FileEntry, { name }: Movie): MovieRef => ({ file: fileRef(entry), name });
const partName = ({ name }: Movie, part: string): string => (name ? `${name}_${part}` : part);

async function saveWebm(entry: FileEntry, movie: Movie): Promise<void> {
  const [name, control] = [savedName(entry, 'webm', movie.name), new AbortController()];
  const { progress, end } = showExport(name, () => control.abort());
  try {
    const { bytes, problems } = await workspace.run(
      'alone',
      (api) =>
        api.webm(
          movieRef(entry, movie),
          proxy((frame: number) => progress(frame, movie.frames)),
        ),
      control.signal,
    );
    download(name, bytes);
    if (problems.length > 0)
      notify(
        `Saved ${name}, with ${countText(problems.length, 'incomplete frame')}. ${describeProblem(problems[0])}`,
        true,
      );
  } finally {
    end();
  }
}

const saveFrames = (entry: FileEntry, movie: Movie): Promise<boolean> =>
  saveZip(savedName(entry, 'zip', partName(movie, 'frames')), (zip) =>
    // One worker decodes all the frames, because most are decoded from the one before.
    workspace.run(
      'alone',
      async (api) => {
        for (let frame = 0; frame < movie.frames; frame++) {
          const path = `${String(frame).padStart(5, '0')}.png`;
          const { bytes, problem } = await api.framePng(movieRef(entry, movie), frame);
          if (problem) zip.report(path, problem);
          await zip.add([{ path, bytes }]);
          zip.progress(frame + 1, movie.frames);
        }
      },
      zip.signal,
    ),
  );

export function MovieActions({ entry, movie, frame }: { entry: FileEntry; movie: Movie; frame: number }): ReactNode {
  const { sound } = movie;
  return (
    <Actions>
      <SaveButton what="WebM" onClick={() => attempt('save the movie', () => saveWebm(entry, movie))} />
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
    </Actions>
  );
}
