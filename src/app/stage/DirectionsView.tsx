import { bisector } from 'd3-array';
import { useMemo } from 'react';
import { indexById } from '../../datasets/dataset';
import { directionTitle, MOST_MARKS, type Axes } from '../../figures/specs';
import type { Size } from '../../figures/viewport';
import { wrap, type Matrix } from '../../linalg/matrix';
import { scoresIn, type Modes } from '../../reduction/modes';
import { rangeOf } from '../../regression/curves/curve';
import { evenIndices } from '../../support/numbers';
import { StudyStatus } from '../parts/StudyStatus';
import { scoreChart } from '../scenes/charts';
import { FlatScene } from '../scenes/FlatScene';
import type { ColouredPoint, Mark, Picture } from '../scenes/picture';
import type { FitAnalysis } from '../state/analysis';
import { useStudy } from '../state/studies';
import { useCurves, useSampleColouring } from './pictures';

// Here a picture's points are pairs of scores, not subspaces.

const pairOf = ([x = 0, y = 0]: Iterable<number>): Matrix => wrap(2, 1, Float64Array.of(x, y));

const FIRST_AXES: Axes = [0, 1];

export function scoresOfSample(
  { scores: { rows, cols, data } }: Modes,
  index: number,
  axes = FIRST_AXES,
): Matrix {
  return pairOf(axes.map((k) => (k < cols ? data[index + k * rows] : 0)));
}

/** A chart of two modes, with room for a picture. */
export function useModesChart(modes: Modes, { marks, curves }: Picture, [across, up] = FIRST_AXES) {
  return useMemo(() => {
    const extent = [...marks, ...curves.flat()].map(({ point }) => point.data);
    return (size: Size) =>
      scoreChart(size, [directionTitle(modes, across), directionTitle(modes, up)], extent);
  }, [modes, marks, curves, across, up]);
}

const byTime = bisector((point: ColouredPoint) => point.time);

function Directions({
  analysis,
  modes,
  busy,
}: {
  analysis: FitAnalysis;
  modes: Modes & { ids: string[] };
  busy: boolean;
}) {
  const { result } = analysis;
  const fitted = useCurves(analysis);
  const colouring = useSampleColouring(analysis);
  const picture = useMemo((): Picture => {
    const flat = <Point extends ColouredPoint>(point: Point) => ({
      ...point,
      point: pairOf(scoresIn(modes, point.point)),
    });
    const curves = fitted.curves.map((curve) => curve.map(flat));
    const along = curves.flat();
    const [low, high] = rangeOf(result.curve);
    const places = indexById(modes.ids);
    const outliers = new Set(result.outliers?.ids);
    const marks = evenIndices(result.ids.length, MOST_MARKS).flatMap((i): Mark[] => {
      const [id, time] = [result.ids[i], (result.r[i] - low) / (high - low)];
      const place = places.get(id);
      if (place === undefined) return [];
      const point = scoresOfSample(modes, place);
      const residual =
        fitted.cursorAt && result.ids.length <= 200 ? [point, along[byTime.center(along, time)].point] : [];
      return [
        {
          id,
          time,
          point,
          residual,
          colour: colouring.ofId(id),
          kind: outliers.has(id) ? 'outlier' : undefined,
        },
      ];
    });
    const { cursorAt, truth, summary } = fitted;
    return {
      marks,
      curves,
      summary,
      truth: truth?.map((curve) => curve.map(flat)),
      cursorAt: cursorAt && ((time) => flat(cursorAt(time))),
    };
  }, [modes, fitted, result, colouring]);
  return (
    <div className="holder" aria-busy={busy}>
      <FlatScene picture={picture} makeChart={useModesChart(modes, picture)} />
    </div>
  );
}

export function DirectionsView({ analysis }: { analysis: FitAnalysis }) {
  const study = useStudy('overview', analysis.request, { needed: true });
  const { mean } = analysis.result;
  const modes = study.last?.result;
  // Old directions serve while new ones are found, unless the samples' coordinates have changed, as clips' do.
  const suits =
    modes &&
    (study.result !== undefined ||
      (!analysis.request.dataset.clips &&
        modes.origin.rows === mean.rows &&
        modes.origin.cols === mean.cols));
  return suits ? (
    <Directions analysis={analysis} modes={modes} busy={study.running} />
  ) : (
    <div className="scene centred">
      <StudyStatus study={study} />
    </div>
  );
}
