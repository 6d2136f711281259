import { ListEnd, Pause, Play, Repeat, SkipBack, SkipForward, Volume2 } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect } from 'react';
import { type Clip, CODEC_NAMES } from '../../../core/assets/sounds';
import { clipEnds, type PlayableClip, pauseAt, setLooping, togglePlay, usePlayer } from '../../state/player';
import { useSetting } from '../../state/settings';
import { useKept } from '../../state/visit';
import { Slider, Tool, ToolGroup } from '../common/controls';
import { numberText } from '../common/format';
import { useShortcuts } from '../common/use-shortcuts';
import { Waveform } from './waveform';
import './audio.css';

interface PlayerProps {
  /** Pass the same object for as long as it is the same clip, because a new one resets the player. */
  cue: PlayableClip;
  title: string;
  /** Plays the clip before or after this one, if there is one. */
  onStep: (direction: 1 | -1) => void;
  children?: ReactNode;
}

export const channelsText = (channels: number): string => ['mono', 'stereo'][channels - 1] ?? `${channels} channels`;

export const rateText = ({ rate, isRateGuessed }: Clip): string =>
  `${numberText(rate)} Hz${isRateGuessed ? ' (unconfirmed)' : ''}`;

/** The player follows the list, so that nothing is saved or replaced that a filter has hidden. */
export const shownOrFirst = <Row,>(shown: Row[], wanted: Row | undefined): Row | undefined =>
  shown.find((row) => row === wanted) ?? shown.at(0) ?? wanted;

export function Volume(): ReactNode {
  const [volume, setVolume] = useSetting('volume');
  return (
    <label className="row muted">
      <Volume2 />
      <Slider aria-label="Volume" min={0} max={1} step={0.01} value={volume} onChange={setVolume} />
    </label>
  );
}

export function Player({ cue, title, onStep, children }: PlayerProps): ReactNode {
  const isPlaying = usePlayer((player) => player.playback !== undefined);
  // These two belong to the file, because what suits the music does not suit a voice line.
  const [isLooping, setIsLooping] = useKept('loop', false);
  const [playsThrough, setPlaysThrough] = useKept('play through', false);

  const { clip } = cue;

  useLayoutEffect(() => void (usePlayer.getState().cue !== cue && pauseAt(cue)), [cue]);
  const onEnd = useEffectEvent(() => playsThrough && onStep(1));
  useLayoutEffect(() => setLooping(isLooping), [isLooping]);
  useLayoutEffect(
    () => () => {
      pauseAt(undefined);
      setLooping(false);
    },
    [],
  );
  useEffect(() => {
    clipEnds.addEventListener('end', onEnd);
    return () => clipEnds.removeEventListener('end', onEnd);
  }, []);
  useShortcuts({ ' ': togglePlay });

  return (
    <section className="player" aria-label="Player">
      <Waveform cue={cue} />
      <div className="toolbar">
        <ToolGroup>
          <Tool label="Previous" Icon={SkipBack} onClick={() => onStep(-1)} />
          <button
            type="button"
            className="primary play"
            title="Space"
            aria-label={isPlaying ? 'Pause' : 'Play'}
            onClick={togglePlay}
          >
            {isPlaying ? <Pause /> : <Play />}
          </button>
          <Tool label="Next" Icon={SkipForward} onClick={() => onStep(1)} />
        </ToolGroup>
        <ToolGroup>
          <Tool label="Loop" Icon={Repeat} isOn={isLooping} onClick={() => setIsLooping(!isLooping)} />
          <Tool
            label="Play through the list"
            Icon={ListEnd}
            isOn={playsThrough}
            onClick={() => setPlaysThrough(!playsThrough)}
          />
        </ToolGroup>
        <strong>{title}</strong>
        <span className="muted grow">
          {rateText(clip)} · {channelsText(clip.channels)} · {CODEC_NAMES[clip.codec]}
        </span>
        {children}
        <Volume />
      </div>
    </section>
  );
}
