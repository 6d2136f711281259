// A huge picture is held only as an overview. Once the user zooms past that, the part in view is painted on its own.
import { useEffect, useState } from 'react';
import type { Area } from '../../../core/assets/pictures';
import { useBusy } from '../../state/busy';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import type { Size } from '../common/use-size';
import type { Painted } from './use-painted';

/** The part that is painted grows to multiples of this, so that a short drag needs no new one. */
const GRID = 256;

/** The first pixel that is in view along one side, and how many are. */
function spanOf(start: number, scale: number, room: number, side: number): [first: number, count: number] {
  const first = Math.max(0, Math.floor(-start / scale / GRID) * GRID);
  return [first, Math.min(side, Math.ceil((room - start) / scale / GRID) * GRID) - first];
}

/** Where a level's corner is drawn, and the CSS pixels that each of its own takes. */
export interface Placing {
  x: number;
  y: number;
  scaleX: number;
  scaleY: number;
}

interface Request extends Area {
  size: number;
}

function requestFor({ level, bitmap }: Painted, { x, y, scaleX, scaleY }: Placing, frame: Size): Request | undefined {
  const sharpness = Math.min(1, scaleX * devicePixelRatio);
  const [left, width] = spanOf(x, scaleX, frame.width, level.width);
  const [top, height] = spanOf(y, scaleY, frame.height, level.height);
  if (sharpness <= bitmap.width / level.width || width <= 0 || height <= 0) return undefined;
  return { left, top, width, height, size: Math.ceil(Math.max(width, height) * sharpness) };
}

/** Gives a function that draws the sharp part over the overview, and asks for another part if the view has moved. */
export function useDetail(
  painted: Painted | undefined,
): (context: CanvasRenderingContext2D, placing: Placing, frame: Size) => void {
  const [request, setRequest] = useState<Request>();
  const { latest, isPending } = useJob(
    async (signal) => {
      if (!painted || !request) return undefined;
      const { level, channels } = painted;
      const bitmap = await workspace.run(
        'follow-up',
        (api) => api.paintDetail(level, channels, request, request.size),
        signal,
      );
      return { ...request, painted, bitmap };
    },
    [painted, request],
  );
  useBusy(isPending && request !== undefined);
  useEffect(() => () => latest?.bitmap.close(), [latest]);

  return (context, placing, frame) => {
    const wanted = painted && requestFor(painted, placing, frame);
    if (JSON.stringify(wanted) !== JSON.stringify(request)) setRequest(wanted);
    if (!wanted || latest?.painted !== painted) return;
    const { x, y, scaleX, scaleY } = placing;
    const box = [
      x + latest.left * scaleX,
      y + latest.top * scaleY,
      latest.width * scaleX,
      latest.height * scaleY,
    ] as const;
    // The overview would otherwise show through the clear pixels.
    context.clearRect(...box);
    context.drawImage(latest.bitmap, ...box);
  };
}
