import { ListFilter, type LucideIcon } from 'lucide-react';
import { type ComponentProps, Fragment, type ReactNode } from 'react';

interface FilterBoxProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** Called on Enter or the down arrow, to move the focus to the results. */
  onLeave?: () => void;
}

export function FilterBox({ label, value, onChange, onLeave }: FilterBoxProps): ReactNode {
  return (
    <div className="filter-box">
      <ListFilter />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={({ key }) => (key === 'Enter' || key === 'ArrowDown') && onLeave?.()}
      />
    </div>
  );
}

interface ToolProps {
  label: string;
  /** With an icon, the label becomes the tooltip. */
  Icon?: LucideIcon;
  /** Shown in place of the label. */
  text?: string;
  /** Makes it a toggle. */
  isOn?: boolean;
  isDisabled?: boolean;
  onClick: () => void;
}

export function Tool({ label, Icon, text, isOn, isDisabled, onClick }: ToolProps): ReactNode {
  return (
    <button
      type="button"
      className={Icon ? 'quiet icon' : 'quiet'}
      title={Icon || text ? label : undefined}
      aria-label={label}
      aria-pressed={isOn}
      disabled={isDisabled}
      onClick={onClick}
    >
      {Icon ? <Icon /> : (text ?? label)}
    </button>
  );
}

export const ToolGroup = ({ children }: { children: ReactNode }): ReactNode => (
  <div className="tool-group">{children}</div>
);

interface SelectProps<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, text: string])[];
  onChange: (value: Value) => void;
}

export function Select<Value extends string | number>({
  label,
  value,
  options,
  onChange,
}: SelectProps<Value>): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(options[event.target.selectedIndex][0])}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export const optionsOf = <Value extends string>(values: readonly Value[]): [Value, string][] =>
  values.map((value) => [value, value]);

export function Check({
  isOn,
  onChange,
  children,
}: {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  children: ReactNode;
}): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="section stack">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** Facts without a value are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          (value || value === 0) && (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

export const Swatch = ({ colour }: { colour: string }): ReactNode => (
  <span className="swatch" style={{ background: colour }} />
);

export function Slider({
  onChange,
  ...rest
}: Omit<ComponentProps<'input'>, 'type' | 'onChange'> & { onChange: (value: number) => void }): ReactNode {
  return <input type="range" {...rest} onChange={(event) => onChange(event.target.valueAsNumber)} />;
}
