import { useMemo } from 'react';
import { targetPhrase } from '../../analysis/describe/sentences';
import { uniformShareOf } from '../../analysis/describe/shapes';
import { MOST_GROUPS } from '../../analysis/fitting/terms';
import { findColumn } from '../../datasets/columns';
import { entryOf } from '../../document/document';
import { residualPlot, warpPlot } from '../../figures/specs';
import { methodLabel } from '../../reduction/methods';
import { isSlice, levelsAlong, speedVaries, warpOf } from '../../regression/curves/curve';
import { inDegrees } from '../../support/numbers';
import { degrees, formatNumber, listed, percent } from '../../support/words';
import { lazily } from '../controls/lazily';
import { Disclosure, Section } from '../controls/Section';
import { Stats, Warnings, type Stat } from '../controls/Stats';
import { Sentence } from '../parts/Sentence';
import { Figure } from '../scenes/Figure';
import type { FitAnalysis } from '../state/analysis';
import { changeSettings, useRequest } from '../state/work';
import { useRunningColouring } from '../view/colouring';
import { changeView } from '../view/view';
import { Evidence } from './Evidence';
import { Comparison, Validation } from './Validation';

const Groups = lazily(async () => (await import('./Groups')).Groups);
const TermTable = lazily(async () => (await import('./Terms')).TermTable);
const Means = lazily(async () => (await import('./Terms')).Means);
const NewSample = lazily(async () => (await import('./NewSample')).NewSample);
const Solvers = lazily(async () => (await import('./Solvers')).Solvers);

function Residuals({ analysis: { request, result } }: { analysis: FitAnalysis }) {
  const { by } = result;
  const colouring = useRunningColouring(request.dataset, result.by, levelsAlong(result.curve));
  const plot = useMemo(() => residualPlot(result, colouring), [result, colouring]);
  return <Figure plot={plot} summary={`Each sample’s distance from the fit, against ${by}.`} />;
}

function WarpFigure({
  analysis: {
    result: { curve, by },
  },
}: {
  analysis: FitAnalysis;
}) {
  const plot = useMemo(() => warpPlot(curve, by), [curve, by]);
  return <Figure plot={plot} summary={`How much of the geodesic has been travelled, against ${by}.`} />;
}

function statsOf({ request, result }: FitAnalysis): Stat[] {
  const { name, unit } = findColumn(request.dataset, result.by);
  const uniform = uniformShareOf(request, result);
  const { r2, sse, speed, energy, outliers } = result;
  return [
    {
      name: 'R²',
      value: r2 === null ? '–' : r2.toFixed(5),
      about: `The share of the squared distance from the mean that ${result.others.length > 0 ? 'all the terms together remove' : 'the curve removes'}${outliers ? ', outliers included' : ''}${request.settings.groups !== undefined && result.others.length === 0 ? ', with the groups pooled' : ''}.`,
    },
    {
      name: 'SSE',
      value: sse < 1e-20 ? '0' : formatNumber(sse, 6),
      about: `The summed squared distance to the curve, in radians².${result.looseTolerance ? ` The descent stopped at the loose tolerance of ${result.looseTolerance.toExponential()} of it.` : ''}`,
    },
    ...(result.df
      ? [
          {
            name: 'df',
            value: String(result.df),
            about: 'The spline’s degrees of freedom. One is a geodesic.',
          },
        ]
      : []),
    ...(energy === sse
      ? []
      : [
          {
            name: 'Energy',
            value: formatNumber(energy, 6),
            about: 'α‖V‖² + SSE/σ², which the fit minimizes.',
          },
        ]),
    ...(levelsAlong(result.curve)
      ? []
      : [
          {
            name: 'Speed',
            value: `${formatNumber(speed < 1e-14 ? 0 : inDegrees(speed))}°`,
            about: `How far the subspace turns for each ${unit === 'people' ? 'person' : (unit?.replace(/s$/, '') ?? `unit of ${name}`)}${speedVaries(result.curve) ? ', on average over the range' : ''}.`,
          },
        ]),
    ...(typeof uniform === 'number'
      ? [
          {
            name: 'Uniform',
            value: percent(uniform),
            about: 'The share of the trend that is a uniform stretch and shear.',
          },
        ]
      : []),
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

export function FitResults({ analysis }: { analysis: FitAnalysis }) {
  const { request, result } = analysis;
  const { dataset, settings } = request;
  const isCategory = levelsAlong(result.curve) !== undefined;
  const { validate = false, compare } = useRequest().settings;
  return (
    <>
      <p className="sentence" aria-live="polite">
        <Sentence analysis={analysis} />
      </p>
      {settings.to !== undefined && (
        <p className="hint">
          Fitted after reducing by {methodLabel(settings)}, to{' '}
          {targetPhrase(settings.method, result, settings.to)}.
        </p>
      )}
      <Stats stats={statsOf(analysis)} />
      <Warnings warnings={result.warnings} ofData={dataset.warnings} />
      {result.terms.length > 1 && (
        <Section id="term-table" title="Terms" startsOpen>
          <TermTable analysis={analysis} />
        </Section>
      )}
      {result.covariates.some(({ levels }) => levels && levels.length <= MOST_GROUPS) && (
        <Section id="means" title="Group means" startsOpen={isCategory}>
          <Means analysis={analysis} />
        </Section>
      )}
      {settings.groups !== undefined && (
        <Section id="groups" title={`Compared by ${settings.groups}`} startsOpen>
          <Groups analysis={analysis} />
        </Section>
      )}
      {warpOf(result.curve) && (
        <Section id="warp" title="The warp" startsOpen>
          <WarpFigure analysis={analysis} />
        </Section>
      )}
      <Section id="residuals" title="Residuals" startsOpen>
        <Residuals analysis={analysis} />
      </Section>
      <Section id="evidence" title={isCategory ? 'Is the difference real?' : 'Is the trend real?'} startsOpen>
        <Evidence analysis={analysis} />
      </Section>
      {!isCategory && (
        <>
          <Disclosure
            title={`Predicting ${result.by}`}
            open={validate}
            onToggle={(open) => changeSettings({ validate: open })}
          >
            <Validation analysis={analysis} />
          </Disclosure>
          <Section id="new-sample" title="Place a new sample" startsOpen={request.placed !== undefined}>
            <NewSample key={entryOf(request.source)} analysis={analysis} />
          </Section>
          <Disclosure
            title={dataset.clips ? 'The paper’s Table 1' : 'Compare the models'}
            open={compare}
            onToggle={(open) => changeSettings({ compare: open })}
          >
            <Comparison analysis={analysis} />
          </Disclosure>
        </>
      )}
      {!isSlice(result.curve) && (
        <Section id="solvers" title="Watch the solvers" onClose={() => changeView({ solverStep: undefined })}>
          <Solvers analysis={analysis} />
        </Section>
      )}
    </>
  );
}
