import { Pause, Play } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { looped, type UvAnimations, uvTransformAt } from '../../../core/assets/motion';
import { indexOfItem, itemNames } from '../../../core/assets/names';
import { selectItem, useRoute } from '../../state/route';
import { useAnimationFrames } from '../common/canvas';
import { optionsOf, Select, Slider, Tool } from '../common/controls';
import { useShortcuts } from '../common/use-shortcuts';

const SIDE = 400;
const CELLS = 4;

function testCard(): OffscreenCanvas {
  const card = new OffscreenCanvas(SIDE, SIDE);
  const context = card.getContext('2d');
  const cell = SIDE / CELLS;
  for (let at = 0; context && at < CELLS * CELLS; at++) {
    const [column, row] = [at % CELLS, Math.floor(at / CELLS)];
    context.fillStyle = `hsl(${20 + column * 55} 55% ${(column + row) % 2 ? 34 : 46}%)`;
    context.fillRect(column * cell, row * cell, cell, cell);
    Object.assign(context, {
      fillStyle: '#fff',
      font: '600 28px system-ui',
      textAlign: 'center',
      textBaseline: 'middle',
    });
    context.fillText(`${'ABCD'[column]}${row + 1}`, (column + 0.5) * cell, (row + 0.5) * cell);
  }
  return card;
}

export function UvPanel({ asset: { animations } }: { asset: UvAnimations }): ReactNode {
  const names = itemNames(animations);
  const index = indexOfItem(
    names,
    useRoute((route) => route.item),
  );
  const animation = animations.at(index);
  const canvas = useRef<HTMLCanvasElement>(null);
  const card = useMemo(() => testCard(), []);
  const [time, setTime] = useState(0);
  const [isPlaying, setIsPlaying] = useState(true);
  useAnimationFrames(isPlaying, (_, elapsed) => setTime(looped(time + elapsed, animation?.seconds ?? 0)));
  useShortcuts({ ' ': () => setIsPlaying(!isPlaying) });
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    const pattern = context?.createPattern(card, 'repeat');
    if (!context || !pattern || !animation?.curves[0]) return;
    // The transform moves the coordinates, so the picture moves the other way.
    pattern.setTransform(
      new DOMMatrix(
        uvTransformAt(animation, animation.curves[0], time).map((value, at) => (at < 4 ? value : value * SIDE)),
      ).inverse(),
    );
    context.fillStyle = pattern;
    context.fillRect(0, 0, SIDE, SIDE);
  });
  if (!animation) return <p className="empty">This file has no animations.</p>;

  return (
    <div className="column">
      <div className="toolbar">
        <Select label="Animation" value={names[index]} options={optionsOf(names)} onChange={selectItem} />
        <Tool
          label={isPlaying ? 'Pause' : 'Play'}
          Icon={isPlaying ? Pause : Play}
          onClick={() => setIsPlaying(!isPlaying)}
        />
        <Slider
          className="grow"
          aria-label="Time"
          min={0}
          max={animation.seconds}
          step="any"
          value={time}
          onChange={setTime}
        />
        <span className="muted mono">
          {time.toFixed(2)} / {animation.seconds.toFixed(2)} s
        </span>
      </div>
      <figure className="empty stack">
        <canvas ref={canvas} width={SIDE} height={SIDE} />
        <figcaption>A test card, moved as a material’s texture would be</figcaption>
      </figure>
    </div>
  );
}
