import { type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { secondsOf } from '../../../core/assets/sounds';
import type { Trim } from '../../../core/importers/sound-level';
import type { PlayableClip } from '../../state/player';
import { Tool } from '../common/controls';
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

  function take(which: number, field: HTMLInputElement): void {
    const shown = field.defaultValue;
    if (field.value !== shown && !Number.isNaN(field.valueAsNumber)) onChange(moved(which, field.valueAsNumber));
    // A field is made afresh when its value changes, so this is seen only if what was typed changed nothing.
    field.value = shown;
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
              key={value}
              title="In seconds"
              defaultValue={value.toFixed(2)}
              onBlur={({ target }) => take(which, target)}
              onKeyDown={(event) => {
                if (event.key !== 'Enter') return;
                // Enter would otherwise apply the dialog before the trim has been heard.
                event.preventDefault();
                take(which, event.currentTarget);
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
