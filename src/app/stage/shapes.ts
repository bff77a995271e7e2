import { useMemo } from 'react';
import { spaceOf } from '../../analysis/request';
import type { Matrix } from '../../linalg/matrix';
import type { Answer } from '../../worker/latest';
import type { ShapeStyle } from '../scenes/ShapeScene';
import { useView } from '../state/view';
import { embedded } from './pictures';

/** How an answer's subspaces are drawn as shapes, all in one pose. */
export function useShapes({ request, result }: Answer) {
  const outline = useView((view) => view.outline) ?? request.dataset.outline ?? false;
  const flipped = useView((view) => view.flipped);
  return useMemo(() => {
    const shapeOf = (point: Matrix) => spaceOf(request).recover(point, result.pose);
    const style: ShapeStyle = { outline, yDown: flipped !== (request.dataset.yDown ?? false) };
    const specimenOf = (id: string | undefined) => {
      const index = request.dataset.ids.indexOf(id ?? '');
      return index < 0 ? undefined : shapeOf(embedded(request, index));
    };
    return { shapeOf, specimenOf, style };
  }, [request, result, outline, flipped]);
}
