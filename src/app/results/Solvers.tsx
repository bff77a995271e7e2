import { useMemo, useState } from 'react';
import type { Trace } from '../../analysis/studies/convergence';
import { SOLVERS } from '../../regression/solvers/solvers';
import { counted, formatNumber } from '../../support/words';
import { Segmented } from '../controls/fields';
import { useFrames } from '../controls/hooks';
import { IconButton } from '../controls/Icon';
import { StudyStatus } from '../parts/StudyStatus';
import { Figure } from '../scenes/Figure';
import type { FitAnalysis } from '../state/analysis';
import { useStudy } from '../state/studies';
import { changeView, useView } from '../view/view';

function Player({ traces }: { traces: Trace[] }) {
  const solver = useView((view) => view.solver);
  const [playing, setPlaying] = useState(false);
  const replayed = useView((view) => view.solverStep);
  const { steps, converged } = traces.find((trace) => trace.solver === solver) ?? traces[0];
  const last = steps.length - 1;
  const step = Math.min(replayed ?? last, last);
  const goTo = (next: number) => changeView({ solverStep: next < last ? next : undefined });
  const stopAt = (next: number) => {
    setPlaying(false);
    goTo(next);
  };

  // The first steps are the ones to see, so later ones pass faster.
  useFrames(playing, (seconds) =>
    step < last ? goTo(step + seconds * (0.8 + step / 3)) : setPlaying(false),
  );

  const plot = useMemo(() => {
    const series = traces.map((trace) => ({
      name: SOLVERS[trace.solver].label,
      points: trace.steps.map(({ energy }, x) => ({ x, y: energy })),
    }));
    return { x: { label: 'step', whole: true }, y: { label: 'energy' }, series };
  }, [traces]);
  const { energy } = steps[Math.floor(step)];

  return (
    <>
      <div className="buttons player">
        <Segmented
          label="Solver to watch"
          value={solver}
          options={traces.map((trace) => ({ value: trace.solver, label: SOLVERS[trace.solver].label }))}
          onChange={(value) => {
            changeView({ solver: value });
            stopAt(last);
          }}
        />
        <IconButton icon="reset" label="Reset the solver" onClick={() => stopAt(0)} />
        <IconButton
          icon={playing ? 'pause' : 'play'}
          label={playing ? 'Pause the solver' : 'Play the solver'}
          onClick={() => {
            if (step >= last) goTo(0);
            setPlaying(!playing);
          }}
        />
        <IconButton
          icon="step"
          label="Take one step"
          disabled={step >= last}
          onClick={() => stopAt(Math.floor(step) + 1)}
        />
      </div>
      <Figure
        plot={plot}
        marker={{ x: Math.floor(step), y: energy }}
        summary={traces
          .map((trace) => `${SOLVERS[trace.solver].label} takes ${counted(trace.steps.length - 1, 'step')}.`)
          .join(' ')}
      />
      <p>
        Step {Math.floor(step)} of {last}: energy <b data-stat="Solver energy">{formatNumber(energy, 6)}</b>.
        {!converged && ' It did not converge.'}
      </p>
      <p className="hint">
        {solver === 'shooting'
          ? 'The paper’s algorithm shoots the geodesic forward, carries the residuals back, and steps downhill.'
          : 'Gauss–Newton knows how the curvature bends every change, and steps straight to the least squares.'}{' '}
        Both fit a single geodesic, and start standing still at the mean.
      </p>
    </>
  );
}

export function Solvers({ analysis }: { analysis: FitAnalysis }) {
  const study = useStudy('convergence', analysis.request, { needed: true });
  return <StudyStatus study={study}>{(traces) => <Player traces={traces} />}</StudyStatus>;
}
