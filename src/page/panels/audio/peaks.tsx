import { type ReactNode, useLayoutEffect } from 'react';
import type { PlayableClip } from '../../state/player';
import { useIsDark } from '../../state/theme';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { prepareCanvas, themeColour } from '../common/canvas';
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

/** Draws a clip's shape over the whole of the `.surface` that it is put in. */
export function Peaks({ cue: { file, clip } }: { cue: PlayableClip }): ReactNode {
  const [canvas, size] = useSize<HTMLCanvasElement>();
  const isDark = useIsDark();
  const { value: peaks, error } = useJob(
    (signal) => workspace.run('background', (api) => api.waveform(file, clip, Math.min(COLUMNS, clip.frames)), signal),
    [file, clip],
  );

  useLayoutEffect(() => {
    const context = prepareCanvas(canvas.current, size);
    if (!context || !peaks || clip.frames === 0) return;
    context.fillStyle = themeColour('accent');
    drawPeaks(context, peaks, size.width, size.height);
  }, [canvas, peaks, size, isDark, clip]);

  return (
    <>
      <canvas ref={canvas} />
      {error && <p className="empty">{error}</p>}
    </>
  );
}
