import { Play, Square } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { secondsOf } from '../../../core/assets/sounds';
import { timeText } from '../../../core/assets/time-text';
import { Playback } from '../../state/audio-output';
import { attempt } from '../../state/notices';
import { type PlayableClip, samplesOf } from '../../state/player';
import { useAnimationFrames } from '../common/canvas';
import { Tool } from '../common/controls';
import { Peaks } from './peaks';
import './clip-strip.css';

/** Only one strip plays at a time. */
let latest: Playback | undefined;

interface ClipStripProps {
  /** Names the sound in its button: "Play the old sound". */
  label: string;
  cue?: PlayableClip;
  /** The seconds that the full width stands for, so that two strips can share a scale. */
  span: number;
}

/** A small player, for hearing one sound beside another. It leaves the panel's own player alone. */
export function ClipStrip({ label, cue, span }: ClipStripProps): ReactNode {
  const [playback, setPlayback] = useState<Playback>();
  const shape = useRef<HTMLDivElement>(null);
  const seconds = cue ? secondsOf(cue.clip) : 0;
  useEffect(() => () => playback?.stop(), [playback]);
  useLayoutEffect(() => setPlayback(undefined), [cue?.file, cue?.clip]);
  useAnimationFrames(playback !== undefined, () =>
    shape.current?.style.setProperty('--played', `${((playback?.position ?? 0) / seconds) * 100}%`),
  );

  function playFrom(second: number): void {
    if (!cue) return;
    latest?.stop();
    const started = new Playback(samplesOf(cue), second);
    latest = started;
    setPlayback(started);
    attempt(`play ${label}`, () =>
      started.ended.finally(() => setPlayback((now) => (now === started ? undefined : now))),
    );
  }

  return (
    <div className="clip-strip row">
      <Tool
        label={`${playback ? 'Stop' : 'Play'} ${label}`}
        Icon={playback ? Square : Play}
        isDisabled={seconds === 0}
        onClick={() => (playback ? setPlayback(undefined) : playFrom(0))}
      />
      <div className="lane grow">
        {cue && (
          <div
            ref={shape}
            className={playback ? 'surface playing' : 'surface'}
            style={{ width: `${(seconds / span) * 100}%` }}
            onPointerDown={({ nativeEvent, currentTarget }) =>
              playFrom((nativeEvent.offsetX / currentTarget.clientWidth) * seconds)
            }
          >
            <Peaks cue={cue} />
          </div>
        )}
      </div>
      <span className="muted">{cue && timeText(seconds)}</span>
    </div>
  );
}
