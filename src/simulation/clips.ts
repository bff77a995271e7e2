import { range } from 'd3-array';
import { numberColumn, type Dataset } from '../datasets/dataset';
import { FILMS, type FilmName, type Recipe } from '../films/films';
import { seeded } from '../support/random';

/** What each simulated recording measures, over what range and to what precision. */
export const QUANTITIES: Record<
  FilmName,
  { name: string; unit?: string; low: number; high: number; step: number; frames: number }
> = {
  sines: { name: 'frequency', low: 0.1, high: 10, step: 0.01, frames: 630 },
  highway: { name: 'speed', unit: 'mph', low: 15, high: 70, step: 1, frames: 48 },
  walkway: { name: 'crowd size', unit: 'people', low: 8, high: 20, step: 0.5, frames: 48 },
};

export function clipsDataset(name: string, recipes: Recipe[]): Dataset {
  const [{ film }] = recipes;
  const { height, width } = FILMS[film];
  return {
    name,
    kind: 'clips',
    count: recipes.length,
    rows: height * width,
    dimensions: 0,
    coordinates: new Float64Array(),
    ids: recipes.map(({ take }) => `c${take + 1}`),
    covariates: [
      numberColumn(
        QUANTITIES[film].name,
        recipes.map(({ value }) => value),
        QUANTITIES[film].unit,
      ),
    ],
    warnings: [],
    simulated: true,
    clips: {
      height,
      width,
      footage: recipes,
      spans: recipes.map(({ frames }, source) => ({ source, start: 0, frames })),
      windowed: false,
    },
  };
}

/** Clips whose values are spread over the range: each uniform within its own share of it. */
export function simulateClips(
  name: string,
  film: FilmName,
  { clips, noise, seed }: { clips: number; noise: number; seed: number },
): Dataset {
  const { low, high, step, frames } = QUANTITIES[film];
  const recipes = range(clips).map((take) => {
    const value = low + ((high - low) * (take + seeded(seed, take, 2)())) / clips;
    return { film, frames, value: Number((step * Math.round(value / step)).toFixed(2)), noise, seed, take };
  });
  return clipsDataset(name, recipes);
}
