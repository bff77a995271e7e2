import { applies } from '../../analysis/settings/request';
import { OPTIONS, type Settings } from '../../analysis/settings/settings';
import { flagOf, textsOf } from '../../options/arguments';
import type { Option, Options } from '../../options/option';
import { accepts } from '../../options/values';
import { keysOf } from '../../support/tables';
import { capitalized } from '../../support/words';
import { NumberField, optionsOf, Select, Slider, TextField, Toggle } from '../controls/fields';
import { changeSettings, useRequest } from '../state/work';
import { columnOptions } from './columns';

interface OptionFieldProps {
  name: keyof Settings;
  /** What to show while the option has no value, such as the one that the analysis found. */
  fallback?: number;
  withHint?: boolean;
}

/** The control for any option, made from its declaration. It is absent while the option cannot take effect. */
export function OptionField({ name, fallback, withHint = true }: OptionFieldProps) {
  const request = useRequest();
  if (!applies(name, request)) return null;
  const declared: Option<unknown> = OPTIONS[name];
  const {
    type,
    help,
    control = {
      label: capitalized(flagOf(name).slice(2).replaceAll('-', ' ')),
      hint: `${capitalized(help)}.`,
    },
  } = declared;
  const value: unknown = request.settings[name] ?? fallback;
  const field = {
    label: control.label,
    hint: withHint && control.hint,
    onChange: (chosen: unknown) => changeSettings({ [name]: chosen }),
  };
  const unset = declared.default === undefined ? [{ value: undefined, label: 'None' }] : [];

  if (type.kind === 'flag') return <Toggle {...field} value={value === true} />;
  if (type.kind === 'choice')
    return (
      <Select<unknown> {...field} value={value} options={[...unset, ...optionsOf(type.choices ?? {})]} />
    );
  if (type.kind === 'column')
    return (
      <Select<unknown>
        {...field}
        value={value}
        options={[...unset, ...columnOptions(request.dataset.covariates)]}
      />
    );
  if (typeof value === 'number' && control.slider) {
    const { format = String, ...range } = control.slider;
    return <Slider {...field} {...range} value={value} text={format(value)} />;
  }
  if (type.kind === 'number' && typeof declared.default === 'number')
    return <NumberField {...field} value={value as number} accepts={(typed) => accepts(declared, typed)} />;

  // Anything else is typed as on the command line. An empty box gives the default.
  function parse(typed: string) {
    if (typed.trim() === '') return { value: undefined };
    const parsed = type.fromText?.(typed, undefined) ?? typed;
    return accepts(declared, parsed) ? { value: parsed } : undefined;
  }
  return (
    <TextField<unknown>
      {...field}
      text={value === undefined || value === null ? '' : textsOf(type, value).join(' ')}
      parse={parse}
    />
  );
}

/** The names of some options: those that sit under Advanced, or those that do not. */
export const optionNames = (options: Options = {}, { advanced = false } = {}) =>
  (keysOf(options) as (keyof Settings)[]).filter(
    (name) => (options[name].control?.advanced ?? false) === advanced,
  );
