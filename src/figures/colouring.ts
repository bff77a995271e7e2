import { indexById, type Column, type Dataset } from '../datasets/dataset';
import { bounds, clamp } from '../support/numbers';
import { byName } from '../support/words';
import { INKS, type Theme } from './inks';
import { plasma } from './ramps';

/** What a legend shows: a ramp over a range, or categories. */
export interface LegendSpec {
  title?: string;
  /** At a share of the range. */
  at: (share: number) => string;
  range?: [number, number];
  categories?: { name: string; colour: string }[];
}

/** What colour means, wherever samples are drawn. */
export interface Colouring extends LegendSpec {
  ofId: (id: string) => string;
}

/** Plasma rises steadily in lightness, so it reads without colour vision. Each theme drops the end that it would hide. */
const RAMP = { light: [0.1, 0.82], dark: [0.36, 0.95] };

/** Okabe and Ito's colours, which stay apart with colour blindness, and then more. */
const CATEGORY_COLOURS = [
  '#0072b2',
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#56b4e9',
  '#d55e00',
  '#a463f2',
  '#97bbf5',
  '#9c6b4e',
  '#9498a0',
];

const titleOf = ({ name, unit }: Column): string => (unit ? `${name} (${unit})` : name);

/** Codes such as 0 to 3 are coloured apart, not along a ramp, if they are `classes`. */
export function colouringOf(
  { ids }: Dataset,
  column: Column | undefined,
  theme: Theme,
  classes = false,
): Colouring {
  const [first, last] = RAMP[theme];
  const at = (share: number) => plasma(first + (last - first) * clamp(share, 0, 1));
  if (!column) return { at, ofId: () => INKS[theme].soft };
  const rows = indexById(ids);
  const { values, text } = column;
  if (values && !classes) {
    const [low, high] = bounds(values);
    const ofId = (id: string) => {
      const value = values[rows.get(id) ?? -1];
      return Number.isFinite(value) ? at((value - low) / (high - low || 1)) : INKS[theme].soft;
    };
    return { title: titleOf(column), at, ofId, range: [low, high] };
  }
  const names = [...new Set(text)].filter(Boolean).toSorted(byName);
  const colours = new Map(names.map((name, k) => [name, CATEGORY_COLOURS[k % CATEGORY_COLOURS.length]]));
  return {
    title: column.name,
    at,
    ofId: (id) => colours.get(text[rows.get(id) ?? -1]) ?? INKS[theme].soft,
    categories: [...colours].map(([name, colour]) => ({ name, colour })),
  };
}

/** Each group's curve in the colour of its samples. */
export const inGroupColours = <Group extends { name: string }>(groups: Group[], { categories }: LegendSpec) =>
  groups.map((group) => ({
    ...group,
    colour: categories?.find(({ name }) => name === group.name)?.colour ?? 'gray',
  }));

/** Along a category, a share of the range takes the colour of the nearest level. */
export function alongLevels(colouring: Colouring, levels: string[] | undefined): Colouring {
  if (!levels) return colouring;
  const coloured = inGroupColours(
    levels.map((name) => ({ name })),
    colouring,
  );
  return {
    ...colouring,
    at: (share) => coloured[Math.round(clamp(share, 0, 1) * (levels.length - 1))].colour,
  };
}
