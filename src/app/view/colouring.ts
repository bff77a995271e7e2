import { useMemo } from 'react';
import type { Dataset } from '../../datasets/dataset';
import { colouringOf, type Colouring } from '../../figures/colouring';
import { useTheme } from './theme';

export function useColouring(dataset: Dataset, name: string | undefined, classes = false): Colouring {
  const theme = useTheme();
  return useMemo(() => {
    const column = dataset.covariates.find((covariate) => covariate.name === name);
    return colouringOf(dataset, column, theme, classes);
  }, [dataset, name, classes, theme]);
}
