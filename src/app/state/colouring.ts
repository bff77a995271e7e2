import { useMemo } from 'react';
import type { Dataset } from '../../datasets/dataset';
import { colouringOf, type Colouring } from '../../figures/colouring';
import { useTheme } from './theme';

/** Colours by a column. Codes such as 0 to 3 are coloured apart, not along a ramp, if they are `classes`. */
export function useColouring(dataset: Dataset, name: string | undefined, classes = false): Colouring {
  const theme = useTheme();
  return useMemo(() => {
    const column = dataset.covariates.find((own) => own.name === name);
    return colouringOf(dataset, column && classes ? { ...column, values: undefined } : column, theme);
  }, [dataset, name, classes, theme]);
}
