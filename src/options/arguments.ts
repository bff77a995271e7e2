import type { Options, ValueType } from './option';
import { sameValue } from './values';

export const flagOf = (key: string): string =>
  `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** A value as the command line writes it: a text for each time that its flag is given. */
export const textsOf = <Value>(type: ValueType<Value>, value: Value): string[] =>
  type.toTexts?.(value) ?? [[value].flat().map(String).join(',')];

/** The command-line words that turn `baseline`, by default the declared defaults, into `values`. */
export function argumentsOf(options: Options, values: object, baseline: object = {}): string[] {
  const [given, assumed] = [values, baseline] as Record<string, unknown>[];
  return Object.entries(options).flatMap(([key, { type, default: fallback }]) => {
    const value = given[key];
    if (value === undefined || value === null || sameValue(value, assumed[key] ?? fallback)) return [];
    if (type.kind === 'flag') return value === true ? [flagOf(key)] : [];

    // A value that starts with a dash would be taken for a flag.
    return textsOf(type, value).flatMap((text) =>
      text.startsWith('-') ? [`${flagOf(key)}=${text}`] : [flagOf(key), text],
    );
  });
}
