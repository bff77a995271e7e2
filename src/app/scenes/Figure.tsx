import { lazy, Suspense, useDeferredValue } from 'react';
import { lineStyle } from '../../figures/inks';
import { namedLines, type PlotSpec, type Point } from '../../figures/specs';
import { useSize } from '../controls/hooks';
import { useInks } from '../view/theme';

const Drawing = lazy(() => import('./Drawing'));

interface FigureProps {
  plot: PlotSpec;
  summary: string;
  /** A point to highlight with a ring. */
  marker?: Point | undefined;
  /** Whether the plot fills its container. */
  fill?: boolean;
}

export function Figure({ plot, summary, marker, fill = false }: FigureProps) {
  const [ref, size] = useSize();
  // A drag redraws the stage first, and the plots when there is time.
  const deferredPlot = useDeferredValue(plot);
  const inks = useInks();
  const names = namedLines(plot);
  return (
    <div className={fill ? 'figure fill' : 'figure'}>
      <div ref={ref} className="plot" role="img" aria-label={summary}>
        <Suspense>{size && <Drawing plot={deferredPlot} size={size} marker={marker} />}</Suspense>
      </div>
      {names.length > 1 && (
        <div className="legend">
          {names.map((name, k) => (
            <span key={name}>
              <svg width="24" height="8" aria-hidden="true">
                <path d="M1 4h22" strokeWidth="2" strokeLinecap="round" {...lineStyle(inks, k)} />
              </svg>{' '}
              {name}
            </span>
          ))}
        </div>
      )}
    </div>
  );
}
