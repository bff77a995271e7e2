import { useId, useState, type CSSProperties, type ReactNode } from 'react';

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  /** One line that says what it means. */
  hint?: ReactNode;
}

const Hint = ({ children }: { children: ReactNode }) =>
  children ? <p className="hint">{children}</p> : null;

export interface Option<Value> {
  value: Value;
  label: string;
}

export const optionsOf = <Name extends string>(
  table: Record<Name, { label: string }>,
  names = Object.keys(table) as Name[],
): Option<Name>[] => names.map((value) => ({ value, label: table[value].label }));

export function Select<const Value>({
  label,
  value,
  onChange,
  hint,
  options,
}: FieldProps<Value> & { options: Option<Value>[] }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={options.findIndex((option) => option.value === value)}
        onChange={(event) => onChange(options[Number(event.target.value)].value)}
      >
        {options.map((option, k) => (
          <option key={k} value={k}>
            {option.label}
          </option>
        ))}
      </select>
      <Hint>{hint}</Hint>
    </div>
  );
}

interface SliderProps extends FieldProps<number> {
  min: number;
  max: number;
  step: number;
  /** The value as it should read. */
  text?: string;
}

export function Slider({ label, value, onChange, hint, text = String(value), ...range }: SliderProps) {
  const id = useId();
  const filled = {
    '--filled': `${(100 * (value - range.min)) / (range.max - range.min || 1)}%`,
  } as CSSProperties;
  return (
    <div className="field slider">
      <label htmlFor={id}>{label}</label>
      <span className="reading">{text}</span>
      <input
        id={id}
        type="range"
        value={value}
        aria-valuetext={text}
        style={filled}
        {...range}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
      <Hint>{hint}</Hint>
    </div>
  );
}

export function Toggle({ label, value, onChange, hint }: FieldProps<boolean>) {
  return (
    <div className="field">
      <label className="toggle">
        <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />
        {label}
      </label>
      <Hint>{hint}</Hint>
    </div>
  );
}

interface NumberProps {
  label: string;
  text: string;
  onChange: (value: number) => void;
  accepts?: (value: number) => boolean;
  onFocus?: () => void;
  id?: string;
}

/** Keeps what is being typed, and passes on each value that is a number it accepts. */
export function NumberInput({ label, text, onChange, accepts = () => true, ...input }: NumberProps) {
  const [typed, setTyped] = useState<string>();
  const valueOf = (draft: string) =>
    draft.trim() === '' ? NaN : Number(draft.replace(',', '.').replace('−', '-'));
  const isValid = (draft: string) => Number.isFinite(valueOf(draft)) && accepts(valueOf(draft));
  return (
    <input
      {...input}
      className="number"
      inputMode="decimal"
      aria-label={label}
      value={typed ?? text}
      aria-invalid={typed !== undefined && !isValid(typed)}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        if (isValid(target.value)) onChange(valueOf(target.value));
      }}
    />
  );
}

export function NumberField({
  label,
  value,
  onChange,
  hint,
  accepts,
}: FieldProps<number> & Pick<NumberProps, 'accepts'>) {
  const id = useId();
  return (
    <div className="field inline">
      <label htmlFor={id}>{label}</label>
      <NumberInput id={id} label={label} text={String(value)} onChange={onChange} accepts={accepts} />
      <Hint>{hint}</Hint>
    </div>
  );
}

export function Segmented<const Value>({
  label,
  value,
  onChange,
  options,
}: FieldProps<Value> & { options: Option<Value>[] }) {
  return (
    <fieldset className="segmented" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.label}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}
