import { useMemo } from 'react';
import { shapesOf } from '../../analysis/describe/shapes';
import { asDrawn } from '../../document/document';
import { styleOf } from '../../figures/viewport';
import type { Analysis } from '../state/analysis';
import { useDrawing } from '../state/work';
import { useFocus } from '../view/view';

/** How an analysis's subspaces are drawn as shapes, all in one pose. */
export function useShapes({ request, result }: Analysis) {
  const outline = useDrawing((drawing) => drawing.outline);
  const flipped = useDrawing((drawing) => drawing.flipped);
  return useMemo(
    () => ({
      ...shapesOf(request, result.pose),
      style: styleOf(asDrawn(request.dataset, { outline, flipped })),
    }),
    [request, result, outline, flipped],
  );
}

/** The highlighted specimen, if the analysis has it. */
export function useFocusedIndex({ result }: Analysis): number | undefined {
  const focus = useFocus();
  const index = focus === undefined ? -1 : result.ids.indexOf(focus);
  return index < 0 ? undefined : index;
}
