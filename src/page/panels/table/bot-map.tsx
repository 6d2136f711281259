import { type ReactNode, useMemo, useState } from 'react';
import { sameName } from '../../../core/assets/names';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import {
  type BotData,
  DANGERS,
  GRID_SIDE,
  LINE_NAMES,
  type Point,
  toSample,
  usedCells,
} from '../../../games/mashed/assets/bot-data';
import { isEditable } from '../../state/edits';
import { runExtra, useJob } from '../../state/use-job';
import { themeColour } from '../common/canvas';
import { optionsOf, Select, Slider, Swatch } from '../common/controls';
import { cellCentre, dangerPicture, drawBots } from './bot-drawing';
import { GroundPlan, nearestPoint, ringAround } from './ground-plan';
import type { PlotProps } from './plot-props';
import { BOT_TOOLS, type BotTool, useBotEditing } from './use-bot-editing';

export function BotMap({
  entry,
  data: stored,
  marked,
  onMark,
  choice,
  onChoose,
}: PlotProps & { entry: FileEntry; data: BotData }): ReactNode {
  const chosen = LINE_NAMES.findIndex((name) => sameName(name, choice));
  const [tool, setTool] = useState<BotTool>('Pan');
  const [radius, setRadius] = useState(1);
  const [data, onPress] = useBotEditing(entry, stored, tool, chosen, radius);
  const { latest: gates = [] } = useJob((signal) => runExtra((api) => api.gatesFor(fileRef(entry)), signal), [entry]);
  const [danger, cells, points] = useMemo(
    () => [dangerPicture(data), usedCells(data), data.lines.flat()] as const,
    [data],
  );
  const markedPoint =
    marked?.table === 'Points'
      ? points[marked.row]
      : marked?.table === 'Cells'
        ? cellCentre(cells[marked.row])
        : undefined;

  function onHover(point: Point | undefined, reach: number): void {
    const candidates = data.lines[chosen] ?? points;
    const near = point && nearestPoint(candidates, point, reach);
    const cell = point ? cells.indexOf((toSample(point[1]) >> 3) * GRID_SIDE + (toSample(point[0]) >> 3)) : -1;
    onMark(
      near !== undefined
        ? { table: 'Points', row: points.indexOf(candidates[near]) }
        : cell >= 0
          ? { table: 'Cells', row: cell }
          : undefined,
    );
  }

  function draw(context: CanvasRenderingContext2D, pixel: number): void {
    drawBots(context, pixel, data, danger, gates, marked?.table === 'Lines' ? marked.row : chosen);
    if (markedPoint) ringAround(context, markedPoint, themeColour('text'), pixel);
  }

  return (
    <>
      <div className="toolbar">
        <Select
          label="Line"
          value={chosen}
          options={[[-1, 'All'], ...LINE_NAMES.entries()]}
          onChange={(line) => onChoose(LINE_NAMES[line] ?? '')}
        />
        {isEditable(entry) && <Select label="Tool" value={tool} options={optionsOf(BOT_TOOLS)} onChange={setTool} />}
        {tool.startsWith('Paint') && (
          <Slider aria-label="Brush size" min={0} max={8} value={radius} onChange={setRadius} />
        )}
      </div>
      <GroundPlan
        label="Map of bot lines and danger"
        points={points.length > 0 ? points : cells.map(cellCentre)}
        draw={draw}
        onHover={onHover}
        onPress={onPress}
      />
      <div className="status-bar">
        {DANGERS.map(({ colour, label }) => (
          <span key={label} title={label}>
            <Swatch colour={colour} /> {label.split(' ')[0]}
          </span>
        ))}
        {gates.length > 0 && (
          <span>
            <Swatch colour="#888" /> the track’s gates
          </span>
        )}
      </div>
    </>
  );
}
