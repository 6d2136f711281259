import { type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { secondsOf } from '../../../core/assets/sounds';
import type { Trim } from '../../../core/importers/sound-level';
import type { PlayableClip } from '../../state/player';
import { Tool } from '../common/controls';
import { useKeyDown } from '../common/use-shortcuts';
import { Peaks } from './peaks';

const SHORTEST = 0.01;

interface TrimmerProps {
  cue: PlayableClip;
  /** Undefined while the whole sound is kept. */
  trim?: Trim;
  audible: Trim;
  onChange: (trim: Trim | undefined) => void;
}

/** The whole of a new sound, with the stretch that is kept. Dragging moves the nearer end of that stretch. */
export function Trimmer({ cue, trim, audible, onChange }: TrimmerProps): ReactNode {
  const seconds = secondsOf(cue.clip);
  const [dragged, setDragged] = useState<Trim>();
  const [typed, setTyped] = useState<{ which: number; text: string }>();
  const side = useRef(0);
  const [start, end] = dragged ?? trim ?? [0, seconds];

  const moved = (which: number, to: number): Trim =>
    which === 0
      ? [Math.max(0, Math.min(to, end - SHORTEST)), end]
      : [start, Math.min(seconds, Math.max(to, start + SHORTEST))];

  function drag({ type, button, clientX, currentTarget, pointerId }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const time = ((clientX - left) / width) * seconds;
    if (type === 'pointerdown' && button === 0) {
      currentTarget.setPointerCapture(pointerId);
      side.current = time < (start + end) / 2 ? 0 : 1;
    } else if (!dragged) return;
    setDragged(moved(side.current, time));
  }

  function drop(): void {
    if (dragged) onChange(dragged);
    setDragged(undefined);
  }

  // Esc gives up the drag. It would otherwise close the dialog, and lose every trim.
  useKeyDown((event) => {
    if (event.key !== 'Escape' || !dragged) return;
    event.preventDefault();
    setDragged(undefined);
  });

  function take(which: number): void {
    if (typed?.text) onChange(moved(which, Number(typed.text)));
    setTyped(undefined);
  }

  return (
    <>
      <div className="trimmer surface" onPointerDown={drag} onPointerMove={drag} onLostPointerCapture={drop}>
        <Peaks cue={cue} />
        <div
          className="kept"
          style={{ left: `${(start / seconds) * 100}%`, right: `${100 - (end / seconds) * 100}%` }}
        />
      </div>
      <div className="trim-fields row">
        {[start, end].map((value, which) => (
          <label className="field" key={which}>
            <span>{['Start', 'End'][which]}</span>
            <input
              type="number"
              step="any"
              title="In seconds"
              value={typed?.which === which ? typed.text : value.toFixed(2)}
              onChange={({ target }) => setTyped({ which, text: target.value })}
              onBlur={() => take(which)}
              onKeyDown={(event) => {
                if (event.key !== 'Enter') return;
                // Enter would otherwise apply the dialog before the trim has been heard.
                event.preventDefault();
                take(which);
              }}
            />
          </label>
        ))}
        <Tool label="Trim silence" onClick={() => onChange(audible)} />
        <Tool label="Keep all" isDisabled={!trim} onClick={() => onChange(undefined)} />
      </div>
    </>
  );
}
