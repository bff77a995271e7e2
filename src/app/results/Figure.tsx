import { lazy, Suspense, useDeferredValue } from 'react';
import { useSize } from '../controls/hooks';

export interface Point {
  x: number;
  y: number;
}

export interface PlotSpec {
  x: { label: string; whole?: boolean };
  y: { label: string; zero?: boolean; log?: boolean };
  /** Samples, which are linked to every other view by their IDs. */
  dots?: (Point & { id: string; colour: string })[];
  series?: { name: string; points: Point[] }[];
  /** Draws y = x. */
  diagonal?: boolean;
}

const Drawing = lazy(() => import('./Drawing'));

/** Lines differ by dash as well as colour, and use none of the covariate's colours. */
export const lineStyle = (k: number) => ({
  stroke: ['var(--accent)', 'var(--ink)', 'var(--soft)', 'var(--caution)'][k % 4],
  strokeDasharray: [undefined, '6 4', '1.5 4', undefined, '10 3 2 3'][k % 5],
});

interface FigureProps {
  plot: PlotSpec;
  summary: string;
  /** A point to ring. */
  marker?: Point | undefined;
  /** Takes all the room that it is given. */
  fill?: boolean;
}

export function Figure({ plot, summary, marker, fill = false }: FigureProps) {
  const [ref, size] = useSize();
  // A drag redraws the stage first, and the plots when there is time.
  const settled = useDeferredValue(plot);
  const { series = [] } = plot;
  return (
    <div className={fill ? 'figure fill' : 'figure'}>
      <div ref={ref} className="plot" role="img" aria-label={summary}>
        <Suspense>{size && <Drawing plot={settled} size={size} marker={marker} />}</Suspense>
      </div>
      {series.length > 1 && (
        <div className="legend">
          {series.map(({ name }, k) => (
            <span key={name}>
              <svg width="24" height="8" aria-hidden="true">
                <path d="M1 4h22" strokeWidth="2" strokeLinecap="round" {...lineStyle(k)} />
              </svg>{' '}
              {name}
            </span>
          ))}
        </div>
      )}
    </div>
  );
}
