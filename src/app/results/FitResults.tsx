import { useMemo, useState } from 'react';
import { findColumn } from '../../analysis/request';
import { fitSentence } from '../../analysis/sentences';
import { timeOf } from '../../regression/curve';
import { spaced } from '../../support/numbers';
import { degrees, figure, listed } from '../../support/words';
import { Section } from '../controls/Section';
import { thinned } from '../scenes/picture';
import { MOST_MARKS } from '../stage/pictures';
import type { FitAnswer } from '../state/analysis';
import { useColouring } from '../state/colouring';
import { useStudy } from '../state/studies';
import { Evidence, PERMUTATIONS } from './Evidence';
import { Figure } from './Figure';
import { NewSample } from './NewSample';
import { Stats, Warnings, type Stat } from './parts';
import { Solvers } from './Solvers';
import { Comparison, Validation } from './Validation';

/** Up to this many coordinates, the simple models are tested without being asked: it takes a few seconds at most. */
const QUICK_NUMBERS = 100_000;

function Residuals({ answer: { request, result } }: { answer: FitAnswer }) {
  const { by = '' } = request.settings;
  const colouring = useColouring(request.dataset, by);
  const plot = useMemo(() => {
    const { ids, r, residuals } = result;
    const dots = thinned(ids.length, MOST_MARKS).map((i) => ({
      id: ids[i],
      x: r[i],
      y: (residuals[i] * 180) / Math.PI,
      colour: colouring.ofId(ids[i]),
    }));
    return { x: { label: by }, y: { label: 'degrees from the fit', zero: true }, dots };
  }, [result, colouring, by]);
  return <Figure plot={plot} summary={`Each sample’s distance from the fit, against ${by}.`} />;
}

function WarpFigure({ answer: { request, result } }: { answer: FitAnswer }) {
  const { by = '' } = request.settings;
  const [piece] = result.curve.pieces;
  const plot = useMemo(() => {
    const points = spaced(piece.from, piece.to, 121).map((x) => ({ x, y: 100 * timeOf(piece, x) }));
    return { x: { label: by }, y: { label: '% of the path travelled' }, series: [{ name: 'warp', points }] };
  }, [piece, by]);
  return <Figure plot={plot} summary={`How much of the geodesic has been travelled, against ${by}.`} />;
}

function statsOf({ request, result }: FitAnswer): Stat[] {
  const { name, unit } = findColumn(request.dataset, request.settings.by ?? '');
  const { r2, sse, speed, energy, outliers } = result;
  return [
    {
      name: 'R²',
      value: r2 === null ? '–' : r2.toFixed(5),
      about: `The share of the squared distance from the mean that the curve removes${outliers ? ', outliers included' : ''}.`,
    },
    {
      name: 'SSE',
      value: sse < 1e-20 ? '0' : figure(sse, 6),
      about: 'The summed squared distance to the curve, in radians².',
    },
    ...(energy === sse
      ? []
      : [{ name: 'Energy', value: figure(energy, 6), about: 'α‖V‖² + SSE/σ², which the fit minimizes.' }]),
    {
      name: 'Speed',
      value: `${figure(speed < 1e-14 ? 0 : (speed * 180) / Math.PI)}°`,
      about: `How far the subspace turns in each ${unit?.replace(/s$/, '') ?? `unit of ${name}`}.`,
    },
    ...(outliers
      ? [
          {
            name: 'Outliers',
            value: String(outliers.ids.length),
            about: `Farther than ${degrees(outliers.threshold)}, and marked ✕${outliers.ids.length > 0 ? `: ${listed(outliers.ids)}` : ''}.`,
          },
        ]
      : []),
  ];
}

export function FitResults({ answer }: { answer: FitAnswer }) {
  const { request, result } = answer;
  const { dataset, settings } = request;
  const [asked, setAsked] = useState<string>();
  const small = dataset.coordinates.length <= QUICK_NUMBERS;
  const simple =
    settings.solver === 'newton' &&
    (settings.model === 'geodesic' || (settings.model === 'piecewise' && settings.breaks !== 'auto'));
  const testing = (small && simple) || asked === dataset.name;
  const test = useStudy('permutation', request, testing, { permutations: PERMUTATIONS });
  return (
    <>
      <p className="sentence" aria-live="polite">
        {fitSentence(request, result, test.fresh ? test.result : undefined).replace(
          /\(p (.) /,
          '(p\u00A0$1\u00A0',
        )}
      </p>
      <Warnings warnings={[...dataset.warnings, ...result.warnings]} />
      <Stats stats={statsOf(answer)} />
      {settings.model === 'warped' && (
        <Section title="The warp" startsOpen>
          <WarpFigure answer={answer} />
        </Section>
      )}
      <Section title="Residuals" startsOpen>
        <Residuals answer={answer} />
      </Section>
      <Section title="Is the trend real?" startsOpen>
        <Evidence answer={answer} test={testing ? test : undefined} onTest={() => setAsked(dataset.name)} />
      </Section>
      <Section key={`predict ${small}`} title={`Predicting ${settings.by}`} startsOpen={small}>
        <Validation answer={answer} />
      </Section>
      <Section title="Place a new sample">
        <NewSample answer={answer} />
      </Section>
      <Section title="Compare the models">
        <Comparison answer={answer} />
      </Section>
      <Section title="Watch the solvers">
        <Solvers answer={answer} />
      </Section>
    </>
  );
}
