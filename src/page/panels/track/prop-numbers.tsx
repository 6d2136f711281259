import { Fragment, type KeyboardEvent, type ReactNode, useState } from 'react';
import { positionOf, vectorAt } from '../../../core/assets/geometry';
import type { Matrix, Vector } from '../../../core/assets/model';
import { LARGEST_NUMBER } from '../../../games/mashed/assets/matrix-limits';
import { degreesOf, movedTo, poseOf, SMALLEST_SCALE, scaledTo, turnedTo, turnOf } from './prop-pose';
import type { PropEditing } from './use-props';

interface NumberFieldProps {
  label: string;
  value: number;
  step: number;
  min: number;
  max: number;
  isDisabled: boolean;
  onChange: (value: number) => void;
}

/** Applies what is typed on Enter, or on leaving. The up and down arrows apply a step at once. */
function NumberField({ label, value, step, min, max, isDisabled, onChange }: NumberFieldProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  function apply(input: HTMLInputElement, steps = 0): void {
    if ((typed === undefined && steps === 0) || !input.reportValidity()) return;
    setTyped(undefined);
    onChange(Math.max(min, Math.min(max, (typed === undefined ? value : input.valueAsNumber) + steps * step)));
  }
  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const steps = { Enter: 0, ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === 'Escape') setTyped(undefined);
    if (steps === undefined) return;
    event.preventDefault();
    apply(event.currentTarget, steps * (event.shiftKey ? 10 : 1));
  }
  return (
    <input
      type="number"
      aria-label={label}
      {...{ min, max, onKeyDown }}
      step="any"
      required
      disabled={isDisabled}
      value={typed ?? String(Number(value.toFixed(step < 1 ? 2 : 1)))}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={({ target }) => (target.validity.valid ? apply(target) : setTyped(undefined))}
    />
  );
}

interface PropNumbersProps extends Pick<PropEditing, 'change'> {
  matrix: Matrix;
  isEditable: boolean;
  isScalable: boolean;
}

export function PropNumbers({ matrix, isEditable, isScalable, change }: PropNumbersProps): ReactNode {
  const scale = poseOf(matrix).scale.toArray();
  const lines = [
    {
      name: 'Place',
      values: positionOf(matrix),
      range: { step: 0.1, min: -LARGEST_NUMBER, max: LARGEST_NUMBER },
      set: (values: Vector) => change('move', movedTo(matrix, values)),
    },
    {
      name: 'Turn',
      values: degreesOf(matrix),
      range: { step: 5, min: -360, max: 360 },
      set: (values: Vector) => change('turn', turnedTo(matrix, turnOf(values))),
    },
    {
      name: 'Scale',
      values: scale.map(Math.abs),
      range: { step: 0.1, min: SMALLEST_SCALE, max: 1000 },
      set: (sizes: Vector) => change('scale', scaledTo(matrix, [sizes[0] * Math.sign(scale[0]), sizes[1], sizes[2]])),
    },
  ];
  return (
    <div className="prop-numbers">
      {['', 'X', 'Y', 'Z'].map((axis) => (
        <span key={axis} aria-hidden>
          {axis}
        </span>
      ))}
      {lines.map(({ name, values, range, set }) => (
        <Fragment key={name}>
          <span aria-hidden>{name === 'Turn' ? 'Turn, °' : name}</span>
          {values.map((value, axis) => (
            <NumberField
              key={axis}
              label={`${name} ${'XYZ'[axis]}`}
              value={value}
              {...range}
              isDisabled={!isEditable || (name === 'Scale' && !isScalable)}
              onChange={(next) => set(vectorAt(values.with(axis, next), 0))}
            />
          ))}
        </Fragment>
      ))}
    </div>
  );
}
