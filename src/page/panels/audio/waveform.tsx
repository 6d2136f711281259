import { type KeyboardEvent, type PointerEvent, type ReactNode, useLayoutEffect } from 'react';
import { secondsOf } from '../../../core/assets/sounds';
import { timeText } from '../../../core/assets/time-text';
import { type PlayableClip, playhead, seek, usePlayer } from '../../state/player';
import { useAnimationFrames } from '../common/canvas';
import { useSize } from '../common/use-size';
import { Peaks } from './peaks';

/** The clip's shape, with the playhead on it. Clicking or dragging seeks. */
export function Waveform({ cue }: { cue: PlayableClip }): ReactNode {
  const duration = secondsOf(cue.clip);
  const [box, size] = useSize<HTMLDivElement>();
  const { playback } = usePlayer();

  const showPlayhead = (): void => {
    box.current?.style.setProperty('--played', `${(playhead() / duration) * 100 || 0}%`);
    box.current?.setAttribute('aria-valuenow', playhead().toFixed(3));
    box.current?.setAttribute('data-time', `${timeText(playhead())} / ${timeText(duration)}`);
  };
  useLayoutEffect(showPlayhead);
  useAnimationFrames(playback !== undefined, showPlayhead);

  function seekToPointer({ buttons, clientX, currentTarget, pointerId }: PointerEvent): void {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    seek(((clientX - currentTarget.getBoundingClientRect().left) / size.width) * duration);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const steps: Partial<Record<string, number>> = { ArrowLeft: -0.05, ArrowRight: 0.05, Home: -1, End: 1 };
    const step = steps[event.key];
    if (step === undefined || event.altKey) return;
    event.preventDefault();
    seek(playhead() + step * duration);
  }

  return (
    <div
      role="slider"
      aria-label="Position"
      aria-valuemin={0}
      aria-valuemax={duration}
      aria-valuenow={0}
      className="waveform surface"
      ref={box}
      tabIndex={0}
      onPointerDown={seekToPointer}
      onPointerMove={seekToPointer}
      onKeyDown={onKeyDown}
    >
      <Peaks cue={cue} />
    </div>
  );
}
