import { type KeyboardEvent, type PointerEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import { secondsOf } from '../../../core/assets/sounds';
import { timeText } from '../../../core/assets/time-text';
import { type PlayableClip, playhead, seek, usePlayer } from '../../state/player';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { prepareCanvas, themeColour, useAnimationFrames, useIsDark } from '../common/canvas';
import { useSize } from '../common/use-size';

const COLUMNS = 1600;
const BAR_PITCH = 2;

function drawPeaks(context: CanvasRenderingContext2D, channels: Int16Array[], width: number, height: number): void {
  const lane = height / channels.length;
  const bars = Math.floor(width / BAR_PITCH);
  channels.forEach((peaks, channel) => {
    const columns = peaks.length / 2;
    for (let bar = 0; bar < bars; bar++) {
      const first = Math.floor((bar * columns) / bars);
      const stretch = peaks.subarray(first * 2, Math.max(first + 1, Math.floor(((bar + 1) * columns) / bars)) * 2);
      const [low, high] = [Math.min(...stretch), Math.max(...stretch)].map((sample) => (sample / 32768) * lane * 0.47);
      context.fillRect(bar * BAR_PITCH, (channel + 0.5) * lane - high, BAR_PITCH - 0.5, Math.max(1, high - low));
    }
  });
}

/** The clip's shape, with the playhead on it. Clicking or dragging seeks. */
export function Waveform({ cue }: { cue: PlayableClip }): ReactNode {
  const { file, clip } = cue;
  const duration = secondsOf(clip);
  const [box, size] = useSize<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);
  const isDark = useIsDark();
  const { playback } = usePlayer();
  const { value: peaks, error } = useJob(
    (signal) => workspace.run('background', (api) => api.waveform(file, clip, Math.min(COLUMNS, clip.frames)), signal),
    [file, clip],
  );

  useLayoutEffect(() => {
    const context = prepareCanvas(canvas.current, size);
    if (!context || !peaks || clip.frames === 0) return;
    context.fillStyle = themeColour('accent');
    drawPeaks(context, peaks, size.width, size.height);
  }, [peaks, size, isDark, clip]);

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
      <canvas ref={canvas} />
      {error && <p className="empty">{error}</p>}
    </div>
  );
}
