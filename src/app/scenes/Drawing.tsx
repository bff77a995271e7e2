import { useMemo, type PointerEvent } from 'react';
import { drawPlot } from '../../figures/plot';
import type { PlotSpec, Point } from '../../figures/specs';
import type { Size } from '../../figures/viewport';
import { placeIn } from '../controls/hooks';
import { useInks } from '../view/theme';
import { hover, select, useFocus } from '../view/view';
import { nearestTo } from './picture';

/** A figure drawn by Observable Plot, which loads with this module. */
export default function Drawing({
  plot,
  size,
  marker,
}: {
  plot: PlotSpec;
  size: Size;
  marker: Point | undefined;
}) {
  const inks = useInks();
  const { mount, pixelOf, targets } = useMemo(() => {
    const drawn = drawPlot(plot, size, inks, document);
    return {
      ...drawn,
      mount: (holder: HTMLElement | null) => holder?.replaceChildren(drawn.svg),
      targets: (plot.dots ?? []).map((dot) => ({ id: dot.id, pixel: drawn.pixelOf(dot) })),
    };
  }, [plot, size, inks]);
  const focus = useFocus();
  const ring = marker ? pixelOf(marker) : targets.find(({ id }) => id === focus)?.pixel;
  const sampleUnder = (event: PointerEvent) =>
    nearestTo(placeIn(event.currentTarget, event), targets, 16)?.id;
  return (
    <div
      onPointerMove={(event) => hover(sampleUnder(event))}
      onPointerLeave={() => hover(undefined)}
      onPointerDown={(event) => targets.length > 0 && select(sampleUnder(event))}
    >
      <div ref={mount} />
      {ring && <i className="ring" style={{ left: ring[0], top: ring[1] }} />}
    </div>
  );
}
