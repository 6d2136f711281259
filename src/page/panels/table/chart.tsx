import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { useIsDark } from '../../state/theme';
import { prepareCanvas, themeColour } from '../common/canvas';
import { useSize } from '../common/use-size';

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 14, 26, 20];

interface ChartProps {
  title: string;
  /** Undefined leaves a gap. */
  values: (number | undefined)[];
  marked?: number;
  onMark: (index: number | undefined) => void;
}

/** A line chart of values against their index. */
export function Chart({ title, values, marked, onMark }: ChartProps): ReactNode {
  const [box, size] = useSize<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);
  const pitch = (size.width - LEFT - RIGHT) / Math.max(1, values.length - 1);
  useIsDark();
  useLayoutEffect(() => {
    const context = prepareCanvas(canvas.current, size);
    if (!context) return;
    const known = values.filter((value): value is number => Number.isFinite(value));
    const [low, high] = [known.reduce((a, b) => Math.min(a, b), 0), known.reduce((a, b) => Math.max(a, b), 1)];
    const yOf = (value: number): number => TOP + ((high - value) / (high - low)) * (size.height - TOP - BOTTOM);
    const [muted, accent] = ['muted', 'accent'].map(themeColour);
    const value = values[marked ?? -1];
    Object.assign(context, {
      font: '11px system-ui, sans-serif',
      fillStyle: muted,
      strokeStyle: themeColour('border-strong'),
      textBaseline: 'middle',
    });
    context.fillText(value === undefined ? title : `${title}: ${Number(value.toFixed(2))} at ${marked}`, LEFT, 12);
    context.fillText('0', LEFT, size.height - 9);
    context.textAlign = 'right';
    context.fillText(String(Math.max(0, values.length - 1)), size.width - RIGHT, size.height - 9);
    for (const level of [low, high]) context.fillText(String(Number(level.toPrecision(3))), LEFT - 6, yOf(level));
    context.strokeRect(LEFT + 0.5, TOP + 0.5, size.width - LEFT - RIGHT, size.height - TOP - BOTTOM);
    if (marked !== undefined) context.fillRect(LEFT + marked * pitch, TOP, 1, size.height - TOP - BOTTOM);

    Object.assign(context, { strokeStyle: accent, lineWidth: 2, lineCap: 'round', lineJoin: 'round' });
    context.beginPath();
    values.forEach((point, index) => {
      if (point === undefined) return;
      if (values[index - 1] === undefined) context.moveTo(LEFT + index * pitch - 0.1, yOf(point));
      context.lineTo(LEFT + index * pitch, yOf(point));
    });
    context.stroke();
  });
  return (
    <div
      className="surface chart"
      role="img"
      aria-label={title}
      data-marked={marked}
      ref={box}
      onPointerLeave={() => onMark(undefined)}
      onPointerMove={({ nativeEvent }) =>
        onMark(Math.max(0, Math.min(values.length - 1, Math.round((nativeEvent.offsetX - LEFT) / pitch))))
      }
    >
      <canvas ref={canvas} />
    </div>
  );
}
