import { Pause, Play, StepBack, StepForward } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { displaySize, durationOf, type Movie, timeOfFrame } from '../../../core/assets/movie';
import { indexOfItem } from '../../../core/assets/names';
import { CODEC_NAMES } from '../../../core/assets/sounds';
import { timeText } from '../../../core/assets/time-text';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { useBusy } from '../../state/busy';
import { selectItem, useRoute } from '../../state/route';
import { channelsText, Volume } from '../audio/player';
import { optionsOf, Select, Slider, Tool } from '../common/controls';
import { numberText } from '../common/format';
import { Failure, UnknownItem } from '../common/states';
import { useShortcuts } from '../common/use-shortcuts';
import { MovieActions } from './movie-actions';
import { useMoviePlayer } from './use-movie-player';
import './movie.css';

interface MovieProps {
  entry: FileEntry;
  movie: Movie;
}

function MoviePlayer({ entry, movie }: MovieProps): ReactNode {
  const { canvas, wanted, shown, isPlaying, toggle, goTo } = useMoviePlayer(
    useMemo(() => fileRef(entry), [entry]),
    movie,
  );
  const { width, height, frames, framesPerSecond, sound } = movie;
  const display = displaySize(movie);
  const isStretched = display.width !== width || display.height !== height;
  const step = (by: number) => () => goTo(wanted + by, false);
  useBusy(!isPlaying && shown?.frame !== wanted);
  useShortcuts({ ' ': toggle, ',': step(-1), '.': step(1) });
  return (
    <div className="column">
      <MovieActions entry={entry} movie={movie} frame={wanted} />
      {movie.notes.length > 0 && <p className="note">{movie.notes.join(' ')}</p>}
      <div className="surface screen">
        <canvas
          ref={canvas}
          width={display.width}
          height={display.height}
          role="img"
          aria-label={`Frame ${shown?.frame ?? 0}`}
          onClick={toggle}
        />
        {shown?.fault && <Failure name={`Frame ${shown.frame}`} text={`Not whole: ${shown.fault}.`} />}
      </div>
      <div className="toolbar">
        <Tool label="Previous frame" Icon={StepBack} onClick={step(-1)} />
        <Tool label={isPlaying ? 'Pause' : 'Play'} Icon={isPlaying ? Pause : Play} onClick={toggle} />
        <Tool label="Next frame" Icon={StepForward} onClick={step(1)} />
        <Slider
          className="grow"
          aria-label="Position"
          data-first-focus
          min={0}
          max={frames - 1}
          value={wanted}
          onChange={(chosen) => goTo(chosen, isPlaying)}
        />
        <span className="muted mono">
          {timeText(timeOfFrame(movie, wanted))} / {timeText(durationOf(movie))}
        </span>
        {sound && <Volume />}
      </div>
      <div className="status-bar">
        <span className="grow">
          {movie.codec} · {width} × {height}
          {isStretched && `, shown at ${display.width} × ${display.height}`} · {Number(framesPerSecond.toFixed(3))}{' '}
          frames a second ·{' '}
          {sound
            ? `${CODEC_NAMES[sound.codec]}, ${numberText(sound.rate)} Hz, ${channelsText(sound.channels)}`
            : 'no sound'}
        </span>
        <span>
          Frame {wanted} of 0–{frames - 1}
        </span>
      </div>
    </div>
  );
}

/** A file of several interleaved movies shows the one that the URL's `item` names. */
export function MoviePanel({ entry, movies }: { entry: FileEntry; movies: Movie[] }): ReactNode {
  const names = movies.map(({ name = '' }) => name);
  const item = useRoute((route) => route.item);
  const index = indexOfItem(names, item);
  if (movies.length === 1) return <MoviePlayer entry={entry} movie={movies[0]} />;
  return (
    <div className="column">
      <UnknownItem names={names} />
      <div className="toolbar">
        <Select label="Movie" value={names[index]} options={optionsOf(names)} onChange={selectItem} />
        <span className="muted">This file holds {names.length} interleaved movies.</span>
      </div>
      <MoviePlayer key={index} entry={entry} movie={movies[index]} />
    </div>
  );
}
