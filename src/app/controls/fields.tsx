import { useId, useState, type CSSProperties, type ReactNode } from 'react';
import { toNumber } from '../../options/types';

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  /** One line that says what it means. */
  hint?: ReactNode;
}

const Hint = ({ children }: { children: ReactNode }) =>
  children ? <p className="hint">{children}</p> : null;

export interface Choice<Value> {
  value: Value;
  label: string;
}

export const optionsOf = <Name extends string>(
  table: Record<Name, string | { label: string }>,
  names = Object.keys(table) as Name[],
): Choice<Name>[] =>
  names.map((value) => {
    const entry: string | { label: string } = table[value];
    return { value, label: typeof entry === 'string' ? entry : entry.label };
  });

export function Select<const Value>({
  label,
  value,
  onChange,
  hint,
  options,
}: FieldProps<Value> & { options: Choice<Value>[] }) {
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
  /** The value as it is displayed. */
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

interface DraftProps<Value> {
  label: string;
  text: string;
  /** Parses the typed text. Returns undefined if it is not an allowed value. */
  parse: (typed: string) => { value: Value } | undefined;
  onChange: (value: Value) => void;
  onFocus?: () => void;
  id?: string;
  inputMode?: 'decimal';
}

/** An input that keeps the text as it is typed, and calls `onChange` whenever that text parses. */
function DraftInput<Value>({ label, text, parse, onChange, ...input }: DraftProps<Value>) {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      {...input}
      className="number"
      aria-label={label}
      value={typed ?? text}
      aria-invalid={typed !== undefined && !parse(typed)}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        const parsed = parse(target.value);
        if (parsed) onChange(parsed.value);
      }}
    />
  );
}

export function TextField<Value>({ hint, ...input }: DraftProps<Value> & { hint?: ReactNode }) {
  const id = useId();
  return (
    <div className="field inline">
      <label htmlFor={id}>{input.label}</label>
      <DraftInput id={id} {...input} />
      <Hint>{hint}</Hint>
    </div>
  );
}

type Accepts = { accepts?: ((value: number) => boolean) | undefined };

const numberParser =
  (accepts: Accepts['accepts'] = () => true) =>
  (typed: string) => {
    const value = toNumber(typed.replace(',', '.').replace('−', '-'));
    return Number.isFinite(value) && accepts(value) ? { value } : undefined;
  };

export const NumberInput = ({ accepts, ...input }: Omit<DraftProps<number>, 'parse'> & Accepts) => (
  <DraftInput {...input} inputMode="decimal" parse={numberParser(accepts)} />
);

export const NumberField = ({ value, accepts, ...field }: FieldProps<number> & Accepts) => (
  <TextField {...field} text={String(value)} inputMode="decimal" parse={numberParser(accepts)} />
);

export function Segmented<const Value>({
  label,
  value,
  onChange,
  options,
}: FieldProps<Value> & { options: Choice<Value>[] }) {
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
