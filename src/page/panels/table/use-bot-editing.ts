import { useState } from 'react';
import type { FileEntry } from '../../../core/library/entry';
import {
  type BotData,
  FREE,
  MOST_LINE_POINTS,
  type Point,
  SAMPLES_PER_UNIT,
  toSample,
} from '../../../games/mashed/assets/bot-data';
import { withDanger, withPointInserted } from '../../../games/mashed/assets/bot-edits';
import { botParts } from '../../../games/mashed/assets/bot-parts';
import { editParts } from '../../state/edits';
import { attempt, messageOf, notify } from '../../state/notices';
import { nearestPoint } from './ground-plan';

export const BOT_TOOLS = [
  'Pan',
  'Move points',
  'Insert points',
  'Delete points',
  'Paint blocking',
  'Paint slowing',
  'Paint free',
] as const;
export type BotTool = (typeof BOT_TOOLS)[number];

const PAINTS: Partial<Record<BotTool, number>> = { 'Paint blocking': 0, 'Paint slowing': 2, 'Paint free': FREE };

type Drag = (point: Point, isDone: boolean) => void;

/** The samples that a round brush covers on its way between two points. */
function samplesAlong(from: Point, to: Point, radius: number): Point[] {
  const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) * SAMPLES_PER_UNIT) || 1;
  const samples: Point[] = [];
  for (let step = 0; step <= steps; step++) {
    const [x, z] = from.map((start, axis) => toSample(start + ((to[axis] - start) * step) / steps));
    for (let across = -radius; across <= radius; across++) {
      for (let down = -radius; down <= radius; down++)
        if (Math.hypot(across, down) <= radius + 0.3) samples.push([x + across, z + down]);
    }
  }
  return samples;
}

/** A drag is shown as it goes, and becomes one edit when it ends. `chosen` is a line, or -1 for whichever is nearest. */
export function useBotEditing(
  entry: FileEntry,
  stored: BotData,
  tool: BotTool,
  chosen: number,
  radius: number,
): [BotData, (point: Point, reach: number) => Drag | undefined] {
  const [draft, setDraft] = useState<{ base: BotData; data: BotData }>();
  const data = draft?.base === stored ? draft.data : stored;

  function keep(edited: BotData): void {
    const parts = botParts(data, edited);
    if (parts.length === 0) return;
    attempt('change the bot data', () =>
      editParts(entry, `${tool.toLowerCase()} in ${entry.name}`, parts).catch((error: unknown) => {
        setDraft(undefined);
        throw error;
      }),
    );
  }

  const dragging = (change: (point: Point) => BotData, start: Point): Drag => {
    let latest = data;
    const drag: Drag = (point, isDone) => {
      try {
        latest = change(point);
        setDraft({ base: stored, data: latest });
      } catch (error) {
        notify(messageOf(error), true);
      }
      if (isDone) keep(latest);
    };
    drag(start, false);
    return drag;
  };

  function onPress(start: Point, reach: number): Drag | undefined {
    const paint = PAINTS[tool];
    if (paint !== undefined) {
      let [last, painted] = [start, data];
      return dragging((point) => {
        painted = withDanger(painted, samplesAlong(last, point, radius), paint);
        last = point;
        return painted;
      }, start);
    }
    const candidates = data.lines[chosen] ?? data.lines.flat();
    const near =
      candidates[nearestPoint(candidates, start, tool === 'Insert points' ? Number.POSITIVE_INFINITY : reach) ?? -1];
    const line = chosen >= 0 ? chosen : data.lines.findIndex((points) => points.includes(near));
    if (tool === 'Pan' || line < 0) return undefined;
    const withLine = (points: Point[]): BotData => ({ ...data, lines: data.lines.with(line, points) });
    if (tool === 'Insert points') {
      if (data.lines[line].length >= MOST_LINE_POINTS)
        return void notify(`A line has room for ${MOST_LINE_POINTS} points.`, true);
      const { points, index } = withPointInserted(data.lines[line], start);
      return dragging((point) => withLine(points.with(index, point)), start);
    }
    const index = data.lines[line].indexOf(near);
    if (index < 0) return undefined;
    if (tool === 'Delete points') return dragging(() => withLine(data.lines[line].toSpliced(index, 1)), start);
    return dragging(
      ([x, z]) => withLine(data.lines[line].with(index, [near[0] + (x - start[0]), near[1] + (z - start[1])])),
      start,
    );
  }
  return [data, onPress];
}
