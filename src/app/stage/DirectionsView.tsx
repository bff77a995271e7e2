import { bisector } from 'd3-array';
import { useMemo } from 'react';
import { placesOf } from '../../datasets/dataset';
import type { Size } from '../../figures/lens';
import { directionTitle, MOST_MARKS } from '../../figures/specs';
import { wrap, type Matrix } from '../../linalg/matrix';
import { scoresIn, type Modes } from '../../reduction/modes';
import { rangeOf } from '../../regression/curve';
import { thinned } from '../../support/numbers';
import { StudyStatus } from '../results/StudyStatus';
import { scoreChart } from '../scenes/charts';
import { FlatScene } from '../scenes/FlatScene';
import type { Mark, Picture, Spot } from '../scenes/picture';
import type { FitAnswer } from '../state/analysis';
import { useStudy } from '../state/studies';
import { useCurves, useSampleColouring } from './pictures';

// Here a picture's points are pairs of scores, not subspaces.

const pairOf = ([x = 0, y = 0]: Iterable<number>): Matrix => wrap(2, 1, Float64Array.of(x, y));

export function scoresOfSample({ scores: { rows, cols, data } }: Modes, index: number): Matrix {
  return pairOf([data[index], data[index + rows]].slice(0, cols));
}

/** A chart of the first two modes, with room for a picture. */
export function useModesChart(modes: Modes, { marks, strands }: Picture) {
  return useMemo(() => {
    const extent = [...marks, ...strands.flat()].map(({ point }) => point.data);
    return (size: Size) => scoreChart(size, [directionTitle(modes, 0), directionTitle(modes, 1)], extent);
  }, [modes, marks, strands]);
}

const byTime = bisector((spot: Spot) => spot.time);

function Directions({ answer, modes }: { answer: FitAnswer; modes: Modes & { ids: string[] } }) {
  const { result } = answer;
  const curves = useCurves(answer);
  const colouring = useSampleColouring(answer);
  const picture = useMemo((): Picture => {
    const flat = <Own extends Spot>(spot: Own) => ({ ...spot, point: pairOf(scoresIn(modes, spot.point)) });
    const strands = curves.strands.map((strand) => strand.map(flat));
    const along = strands.flat();
    const [low, high] = rangeOf(result.curve);
    const places = placesOf(modes.ids);
    const outliers = new Set(result.outliers?.ids);
    const marks = thinned(result.ids.length, MOST_MARKS).flatMap((i): Mark[] => {
      const [id, time] = [result.ids[i], (result.r[i] - low) / (high - low)];
      const place = places.get(id);
      if (place === undefined) return [];
      const point = scoresOfSample(modes, place);
      const residual =
        curves.cursorAt && result.ids.length <= 200 ? [point, along[byTime.center(along, time)].point] : [];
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
    const { cursorAt, truth, summary } = curves;
    return {
      marks,
      strands,
      summary,
      truth: truth?.map((strand) => strand.map(flat)),
      cursorAt: cursorAt && ((time) => flat(cursorAt(time))),
    };
  }, [modes, curves, result, colouring]);
  return <FlatScene picture={picture} makeChart={useModesChart(modes, picture)} />;
}

export function DirectionsView({ answer }: { answer: FitAnswer }) {
  const study = useStudy('overview', answer.request, true);
  const { mean } = answer.result;
  const modes = study.result;
  // Old directions serve while new ones are found, unless the samples' coordinates have changed, as clips' do.
  const suits =
    modes &&
    (study.fresh ||
      (!answer.request.dataset.clips && modes.origin.rows === mean.rows && modes.origin.cols === mean.cols));
  return suits ? (
    <Directions answer={answer} modes={modes} />
  ) : (
    <div className="scene centred">
      <StudyStatus study={study} label="Finding the principal directions" />
    </div>
  );
}
