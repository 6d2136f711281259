import { Pause, Play } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { looped } from '../../../core/assets/motion';
import { timeText } from '../../../core/assets/time-text';
import { useAnimationFrames } from '../common/canvas';
import { Tool } from '../common/controls';
import type { Clock } from '../model/render/guides';

interface TimelineProps {
  clock: Clock;
  seconds: number;
  isPlaying: boolean;
  onToggle: () => void;
  onSeek: (time: number) => void;
  children?: ReactNode;
}

/** The play button and time slider. It writes the time straight to the DOM, so that playing causes no React renders. */
export function Timeline({ clock, seconds, isPlaying, onToggle, onSeek, children }: TimelineProps): ReactNode {
  const slider = useRef<HTMLInputElement>(null);
  const label = useRef<HTMLSpanElement>(null);
  const show = (): void => {
    const time = looped(clock.time, seconds + 1e-6);
    if (slider.current) slider.current.valueAsNumber = time;
    if (label.current) label.current.textContent = `${timeText(time)} / ${timeText(seconds)}`;
  };
  useLayoutEffect(show);
  useAnimationFrames(isPlaying, show);
  return (
    <div className="toolbar timeline">
      <Tool label={isPlaying ? 'Pause' : 'Play'} Icon={isPlaying ? Pause : Play} onClick={onToggle} />
      <input
        type="range"
        className="grow"
        aria-label="Time"
        ref={slider}
        min={0}
        max={seconds}
        step="any"
        onInput={(event) => onSeek(event.currentTarget.valueAsNumber)}
      />
      <span className="muted mono" ref={label} />
      {children}
    </div>
  );
}
