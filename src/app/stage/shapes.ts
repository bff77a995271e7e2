import { useMemo } from 'react';
import { shapesOf } from '../../analysis/shapes';
import type { Dataset } from '../../datasets/dataset';
import { styleOf, type ShapeStyle } from '../../figures/lens';
import type { Answer } from '../../worker/latest';
import { useFocus, useView } from '../state/view';

/** The file's way of drawing its shapes, with the user's corrections. */
export function correctedStyle(dataset: Dataset, outline: boolean | undefined, flipped: boolean): ShapeStyle {
  const own = styleOf(dataset);
  return { ...own, outline: outline ?? own.outline, yDown: own.yDown !== flipped };
}

/** How an answer's subspaces are drawn as shapes, all in one pose. */
export function useShapes({ request, result }: Answer) {
  const outline = useView((view) => view.outline);
  const flipped = useView((view) => view.flipped);
  return useMemo(
    () => ({ ...shapesOf(request, result.pose), style: correctedStyle(request.dataset, outline, flipped) }),
    [request, result, outline, flipped],
  );
}

/** The highlighted specimen, if the answer has it. */
export function useFocusedIndex({ result }: Answer): number | undefined {
  const focus = useFocus();
  const index = focus === undefined ? -1 : result.ids.indexOf(focus);
  return index < 0 ? undefined : index;
}
