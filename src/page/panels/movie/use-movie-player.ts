import { type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { FileRef } from '../../../core/assets/address';
import { durationOf, frameAtTime, type Movie, timeOfFrame } from '../../../core/assets/movie';
import { secondsOf } from '../../../core/assets/sounds';
import { Playback } from '../../state/audio-output';
import { attempt, messageOf } from '../../state/notices';
import { samplesOf } from '../../state/player';
import { workspace } from '../../state/workspace';
import { useAnimationFrames } from '../common/canvas';

interface MoviePlayer {
  canvas: RefObject<HTMLCanvasElement | null>;
  /** The frame that was asked for. `shown`, the one on the canvas, may lag behind it. */
  wanted: number;
  shown?: { frame: number; fault?: string };
  isPlaying: boolean;
  toggle: () => void;
  goTo: (frame: number, isPlaying: boolean) => void;
}

/** Follows the audio clock while there is sound, and drops frames rather than fall behind. */
export function useMoviePlayer(file: FileRef, movie: Movie): MoviePlayer {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [wanted, setWanted] = useState(0);
  const [shown, setShown] = useState<MoviePlayer['shown']>();
  const [run, setRun] = useState<{ time: number; playback?: Playback }>();
  const isFetching = useRef(false);

  const fetchWanted = useEffectEvent(async () => {
    if (isFetching.current || shown?.frame === wanted) return;
    isFetching.current = true;
    const { bitmap, fault } = await workspace
      .run('selection', (api) => api.paintFrame({ file, name: movie.name }, wanted))
      .catch((error: unknown) => ({ bitmap: undefined, fault: messageOf(error) }));
    if (bitmap) canvas.current?.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
    isFetching.current = false;
    setShown({ frame: wanted, fault });
  });
  useEffect(() => void fetchWanted(), [wanted, shown]);
  useEffect(() => () => run?.playback?.stop(), [run]);

  useAnimationFrames(run !== undefined, (_, elapsed) => {
    if (!run) return;
    const { playback } = run;
    const isSounding = playback && movie.sound && playback.position < secondsOf(movie.sound);
    run.time = isSounding ? playback.position - movie.soundLead : run.time + elapsed;
    setWanted(frameAtTime(movie, run.time));
    if (run.time >= durationOf(movie)) setRun(undefined);
  });

  function goTo(target: number, isPlaying: boolean): void {
    const frame = Math.max(0, Math.min(movie.frames - 1, target));
    const time = timeOfFrame(movie, frame);
    const playback =
      isPlaying && movie.sound
        ? new Playback(samplesOf({ file, clip: movie.sound }), Math.max(0, time + movie.soundLead))
        : undefined;
    if (playback) attempt('play the sound', () => playback.ended);
    setWanted(frame);
    setRun(isPlaying ? { time, playback } : undefined);
  }
  const toggle = (): void => goTo(!run && wanted === movie.frames - 1 ? 0 : wanted, !run);
  return { canvas, wanted, shown, isPlaying: run !== undefined, toggle, goTo };
}
