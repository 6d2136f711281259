import { type ReactNode, useState } from 'react';
import { MathUtils } from 'three';
import { optionsOf, Select } from '../../common/controls';
import { usePhoto } from './photo-store';
import { PICTURE_SIZES, SIDE_LIMITS } from './sizes';

interface NumberFieldProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

/** A whole number. What is typed counts on Enter or on leaving the field, and is brought within the limits then. */
export function NumberField({ label, value, min, max, onChange }: NumberFieldProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  function apply(): void {
    if (typed) onChange(MathUtils.clamp(Math.round(Number(typed)), min, max));
    setTyped(undefined);
  }
  return (
    <label className="field" title={`From ${min} to ${max}`}>
      <span>{label}</span>
      <input
        type="number"
        min={min}
        max={max}
        value={typed ?? value}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={apply}
        onKeyDown={({ key }) => key === 'Enter' && apply()}
      />
    </label>
  );
}

export function PictureSize(): ReactNode {
  const { width, height } = usePhoto();
  const names = Object.keys(PICTURE_SIZES);
  const preset = names.find((name) => PICTURE_SIZES[name].width === width && PICTURE_SIZES[name].height === height);
  return (
    <>
      <Select
        label="Size"
        value={preset ?? 'Custom'}
        options={optionsOf(preset ? names : [...names, 'Custom'])}
        onChange={(name) => usePhoto.setState({ ...PICTURE_SIZES[name] })}
      />
      <div className="row">
        <NumberField label="Width" value={width} {...SIDE_LIMITS} onChange={(to) => usePhoto.setState({ width: to })} />
        <NumberField
          label="Height"
          value={height}
          {...SIDE_LIMITS}
          onChange={(to) => usePhoto.setState({ height: to })}
        />
      </div>
    </>
  );
}
