import { useEffect, useEffectEvent } from 'react';
import type { Size } from './use-size';

/** Sizes and clears a canvas, and gives a context that draws in CSS pixels. */
export function prepareCanvas(
  canvas: HTMLCanvasElement | null,
  { width, height }: Size,
): CanvasRenderingContext2D | undefined {
  const context = canvas?.getContext('2d');
  if (!canvas || !context || width === 0) return undefined;
  const [deviceWidth, deviceHeight] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width === deviceWidth && canvas.height === deviceHeight) context.reset();
  else Object.assign(canvas, { width: deviceWidth, height: deviceHeight });
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** The value of one of the theme's colours. A canvas needs it because it cannot read CSS variables. */
export function themeColour(token: string): string {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.color = `var(--${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** Calls `draw` on each frame while `isRunning`. */
export function useAnimationFrames(isRunning: boolean, draw: (seconds: number, elapsed: number) => void): void {
  const onFrame = useEffectEvent(draw);
  useEffect(() => {
    if (!isRunning) return undefined;
    let last: number | undefined;
    let request = requestAnimationFrame(function step(time) {
      request = requestAnimationFrame(step);
      onFrame(time / 1000, (time - (last ?? time)) / 1000);
      last = time;
    });
    return () => cancelAnimationFrame(request);
  }, [isRunning]);
}
