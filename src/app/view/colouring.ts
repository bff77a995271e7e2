import { useMemo } from 'react';
import type { Dataset } from '../../datasets/dataset';
import { alongLevels, colouringOf, type Colouring } from '../../figures/colouring';
import { useTheme } from './theme';

export function useColouring(dataset: Dataset, name: string | undefined, classes = false): Colouring {
  const theme = useTheme();
  return useMemo(() => {
    const column = dataset.covariates.find((covariate) => covariate.name === name);
    return colouringOf(dataset, column, theme, classes);
  }, [dataset, name, classes, theme]);
}

/** The colours of the covariate that runs, which is a category if it has `levels`. */
export function useRunningColouring(
  dataset: Dataset,
  by: string | undefined,
  levels: string[] | undefined,
): Colouring {
  const colouring = useColouring(dataset, by, levels !== undefined);
  return useMemo(() => alongLevels(colouring, levels), [colouring, levels]);
}
