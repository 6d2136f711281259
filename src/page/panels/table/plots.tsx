import { type ReactNode, useState } from 'react';
import type { Table, Tables } from '../../../core/assets/tables';
import type { FileEntry } from '../../../core/library/entry';
import type { Point } from '../../../games/mashed/assets/bot-data';
import type { Ghost } from '../../../games/mashed/assets/ghost';
import { trackNameOf } from '../../../games/mashed/assets/known-names';
import { themeColour } from '../common/canvas';
import { Select } from '../common/controls';
import { BotMap } from './bot-map';
import { Chart } from './chart';
import { GroundPlan, nearestPoint, ringAround, stroke } from './ground-plan';
import type { PlotProps } from './plot-props';

/** For each kind of plot that has a menu, the column that the menu filters. */
export const MENU_COLUMNS: Partial<Record<string, string>> = { bots: 'Line', ghosts: 'Lap' };

function GhostPlot({ ghosts, marked, onMark, choice, onChoose }: PlotProps & { ghosts: Ghost[] }): ReactNode {
  const [lastLap, setLastLap] = useState(0);
  const firstRows = ghosts.map((_, lap) =>
    ghosts.slice(0, lap).reduce((sum, { positions }) => sum + positions.length / 3, 0),
  );
  const chosen = ghosts.findIndex((_, lap) => String(lap) === choice);
  const markedLap = marked?.table === 'Frames' ? firstRows.findLastIndex((first) => first <= marked.row) : marked?.row;
  // With all laps in the table, the plot follows the marked row.
  const lap = chosen >= 0 ? chosen : (markedLap ?? Math.min(lastLap, ghosts.length - 1));
  if (lap !== lastLap) setLastLap(lap);
  const { positions, framesPerSecond } = ghosts[lap];
  const points = Array.from(
    { length: positions.length / 3 },
    (_, frame): Point => [positions[frame * 3], positions[frame * 3 + 2]],
  );
  const speeds = points.map((_, frame) =>
    frame === 0
      ? undefined
      : Math.hypot(...[0, 1, 2].map((axis) => positions[frame * 3 + axis] - positions[frame * 3 - 3 + axis])) *
        framesPerSecond,
  );
  const frame = marked?.table === 'Frames' && markedLap === lap ? marked.row - firstRows[lap] : undefined;
  const markFrame = (index: number | undefined): void =>
    onMark(index === undefined ? undefined : { table: 'Frames', row: firstRows[lap] + index });
  const lapNames = ghosts.map(({ track }, index) => `${index}, ${trackNameOf(track) ?? `course ${track}`}`);

  function draw(context: CanvasRenderingContext2D, pixel: number): void {
    stroke(context, points, themeColour('accent'), 2 * pixel, false);
    if (frame !== undefined) ringAround(context, points[frame], themeColour('text'), pixel);
  }
  return (
    <>
      <div className="toolbar">
        <Select
          label="Lap"
          value={chosen}
          options={[[-1, 'All'], ...lapNames.entries()]}
          onChange={(index) => onChoose(index < 0 ? '' : String(index))}
        />
        {chosen < 0 && <span className="muted">Showing lap {lapNames[lap]}</span>}
      </div>
      <div className="lap-plots">
        <GroundPlan
          key={lap}
          label="The lap from above"
          points={points}
          draw={draw}
          onHover={(point, reach) => markFrame(point && nearestPoint(points, point, reach))}
        />
        <Chart title="Speed in units a second, by frame" values={speeds} marked={frame} onMark={markFrame} />
      </div>
    </>
  );
}

function AnglePlots({ table: { name, columns, rows }, marked, onMark }: PlotProps & { table: Table }): ReactNode {
  const used = rows.slice(0, rows.findLastIndex((row) => row.slice(1).some((value) => value !== -1)) + 1);
  return columns
    .slice(1)
    .map((column, index) => (
      <Chart
        key={column.name}
        title={`${column.name}, by gate`}
        values={used.map((row) => (row[index + 1] === -1 ? undefined : Number(row[index + 1])))}
        marked={marked?.row}
        onMark={(row) => onMark(row === undefined || used.length === 0 ? undefined : { table: name, row })}
      />
    ));
}

export function Plot({
  entry,
  asset: { plot, tables },
  ...marking
}: PlotProps & { entry: FileEntry; asset: Tables }): ReactNode {
  if (!plot || (plot.kind === 'ghosts' && plot.ghosts.length === 0)) return null;
  return (
    <section className="column plot" aria-label="Plot" data-kind={plot.kind}>
      {plot.kind === 'bots' && <BotMap entry={entry} data={plot.data} {...marking} />}
      {plot.kind === 'ghosts' && <GhostPlot ghosts={plot.ghosts} {...marking} />}
      {plot.kind === 'angles' && <AnglePlots table={tables[0]} {...marking} />}
    </section>
  );
}
