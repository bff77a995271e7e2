import { useMemo, useState } from 'react';
import { findColumn } from '../../analysis/selection';
import { fitSentence, grassmannian } from '../../analysis/sentences';
import { methodLabel } from '../../analysis/sequence';
import { residualPlot, warpPlot } from '../../figures/specs';
import { inDegrees } from '../../support/numbers';
import { degrees, figure, listed, unbroken } from '../../support/words';
import { Section } from '../controls/Section';
import type { FitAnswer } from '../state/analysis';
import { useColouring } from '../state/colouring';
import { isSmall, useTrendTest } from '../state/trendTest';
import { Evidence } from './Evidence';
import { Figure } from './Figure';
import { Groups } from './Groups';
import { NewSample } from './NewSample';
import { Stats, Warnings, type Stat } from './parts';
import { Solvers } from './Solvers';
import { Comparison, Validation } from './Validation';

function Residuals({ answer: { request, result } }: { answer: FitAnswer }) {
  const { by = '' } = request.settings;
  const colouring = useColouring(request.dataset, by);
  const plot = useMemo(() => residualPlot(result, by, colouring), [result, colouring, by]);
  return <Figure plot={plot} summary={`Each sample’s distance from the fit, against ${by}.`} />;
}

function WarpFigure({ answer: { request, result } }: { answer: FitAnswer }) {
  const { by = '' } = request.settings;
  const [piece] = result.curve.pieces;
  const plot = useMemo(() => warpPlot(piece, by), [piece, by]);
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
      value: `${figure(speed < 1e-14 ? 0 : inDegrees(speed))}°`,
      about: `How far the subspace turns for each ${unit === 'people' ? 'person' : (unit?.replace(/s$/, '') ?? `unit of ${name}`)}.`,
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
  const small = isSmall(answer);
  const predicts = small || (dataset.clips !== undefined && dataset.count <= 100);
  const test = useTrendTest(answer, asked === dataset.name);
  return (
    <>
      <p className="sentence" aria-live="polite">
        {unbroken(fitSentence(request, result, test.outcome))}
      </p>
      <Warnings warnings={[...dataset.warnings, ...result.warnings]} />
      {settings.to !== undefined && (
        <p className="hint">
          Fitted after reducing by {methodLabel(settings)}, to the size of{' '}
          {grassmannian(result.p, settings.to, result.complex)}.
        </p>
      )}
      <Stats stats={statsOf(answer)} />
      {settings.groups !== undefined && (
        <Section title={`Compared by ${settings.groups}`} startsOpen>
          <Groups answer={answer} />
        </Section>
      )}
      {result.curve.pieces[0].warp && (
        <Section title="The warp" startsOpen>
          <WarpFigure answer={answer} />
        </Section>
      )}
      <Section title="Residuals" startsOpen>
        <Residuals answer={answer} />
      </Section>
      <Section title="Is the trend real?" startsOpen>
        <Evidence answer={answer} test={test.study} onTest={() => setAsked(dataset.name)} />
      </Section>
      <Section key={`predict ${predicts}`} title={`Predicting ${settings.by}`} startsOpen={predicts}>
        <Validation answer={answer} />
      </Section>
      <Section title="Place a new sample">
        <NewSample key={dataset.name} answer={answer} />
      </Section>
      <Section key={`compare ${small}`} title={dataset.clips ? 'The paper’s Table 1' : 'Compare the models'}>
        <Comparison answer={answer} />
      </Section>
      <Section title="Watch the solvers">
        <Solvers answer={answer} />
      </Section>
    </>
  );
}
