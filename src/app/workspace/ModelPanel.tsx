import { MOST_GROUPS, trendColumns } from '../../analysis/opening';
import { grassmannian } from '../../analysis/sentences';
import { methodLabel } from '../../analysis/sequence';
import { areValid } from '../../analysis/settings';
import { MODELS } from '../../regression/models';
import { cheapest, percentile } from '../../support/numbers';
import { degrees } from '../../support/words';
import { NumberField, optionsOf, Select, Slider, Toggle } from '../controls/fields';
import { Section } from '../controls/Section';
import { useAnalysis } from '../state/analysis';
import { changeSettings, requestOf, sizeOfScene, targetOf, useScene } from '../state/scene';
import { columnOptions, levelsOf, SubjectSelect } from './columns';

/** The breaks on screen: the user's own, or those that cross-validation chose. */
export function useBreaks(): number[] {
  const given = useScene((scene) => scene.settings.breaks);
  const answer = useAnalysis((state) => state.answer);
  if (given !== 'auto') return given;
  return answer?.name === 'fit' ? answer.result.curve.pieces.slice(1).map(({ from }) => from) : [];
}

/** The breaks and one more, which halves the piece with the most distinct values, if that has two for each half. */
function withAnotherBreak(values: Float64Array, breaks: number[]): number[] | undefined {
  const edges = [-Infinity, ...breaks.toSorted((a, b) => a - b), Infinity];
  const distinct = [...new Set(values)];
  const pieces = edges.slice(1).map((to, k) => distinct.filter((value) => value >= edges[k] && value < to));
  const fullest = cheapest(pieces, (piece) => -piece.length);
  return fullest.length < 4 ? undefined : [...breaks, percentile(fullest, 0.5)].toSorted((a, b) => a - b);
}

/** One break, in the middle. */
export const firstBreaks = (values: Float64Array | undefined): number[] | 'auto' =>
  (values && withAnotherBreak(values, [])) ?? 'auto';

function Breaks({ values }: { values: Float64Array }) {
  const auto = useScene((scene) => scene.settings.breaks === 'auto');
  const breaks = useBreaks();
  const more = withAnotherBreak(values, breaks);
  return (
    <>
      <Toggle
        label="Choose breaks by cross-validation"
        value={auto}
        hint="Or drag them on the timeline."
        onChange={(on) => changeSettings({ breaks: on ? 'auto' : breaks })}
      />
      <div className="buttons">
        <button
          type="button"
          className="button"
          disabled={!more}
          onClick={() => changeSettings({ breaks: more })}
        >
          Add a break
        </button>
        <button
          type="button"
          className="button"
          disabled={breaks.length === 0}
          onClick={() => changeSettings({ breaks: breaks.slice(0, -1) })}
        >
          Remove one
        </button>
      </div>
    </>
  );
}

function Threshold() {
  const given = useScene((scene) => scene.settings.threshold);
  const found = useAnalysis(({ answer }) =>
    answer?.name === 'fit' ? answer.result.outliers?.threshold : undefined,
  );
  const value = given ?? found ?? 0.3;
  return (
    <>
      <Slider
        label="Outliers lie beyond"
        min={0.01}
        max={1.57}
        step={0.01}
        value={value}
        text={degrees(value)}
        onChange={(threshold) => changeSettings({ threshold })}
      />
      <Toggle
        label="Set it from the data"
        value={given === undefined}
        onChange={(on) => changeSettings({ threshold: on ? undefined : value })}
      />
    </>
  );
}

function Advanced() {
  const scene = useScene();
  const { settings, reduceFirst } = scene;
  const { p, n, complex } = sizeOfScene(scene);
  return (
    <>
      {MODELS[settings.model].ownSolver === undefined && (
        <Select
          label="Solver"
          value={settings.solver}
          options={[
            { value: 'newton', label: 'Gauss–Newton' },
            { value: 'shooting', label: 'Shooting, as in the paper' },
          ]}
          onChange={(solver) => changeSettings({ solver })}
        />
      )}
      <NumberField
        label="Slope penalty α"
        value={settings.alpha}
        accepts={(alpha) => areValid({ alpha })}
        hint="Pulls the curve towards standing still."
        onChange={(alpha) => changeSettings({ alpha })}
      />
      <NumberField
        label="Residual scale σ"
        value={settings.sigma}
        accepts={(sigma) => areValid({ sigma })}
        hint="The energy is α‖V‖² + SSE/σ²."
        onChange={(sigma) => changeSettings({ sigma })}
      />
      <Slider
        label="Prediction margin"
        min={0}
        max={1}
        step={0.05}
        value={settings.margin}
        text={`${Math.round(100 * settings.margin)}%`}
        hint="How far past the data a prediction may fall."
        onChange={(margin) => changeSettings({ margin })}
      />
      <NumberField
        label="Seed"
        value={settings.seed}
        accepts={(seed) => areValid({ seed })}
        hint="For folds, shuffles and resamples."
        onChange={(seed) => changeSettings({ seed })}
      />
      {n - p >= 2 && (
        <Toggle
          label="Fit on the reduced samples"
          value={reduceFirst}
          hint={`As set in Reduce: ${methodLabel(requestOf(scene).settings)}, ${grassmannian(p, targetOf(scene), complex)}.`}
          onChange={(value) => useScene.setState({ reduceFirst: value })}
        />
      )}
    </>
  );
}

export function ModelPanel() {
  const { dataset, settings } = useScene();
  const columns = trendColumns(dataset);
  const values = columns.find(({ name }) => name === settings.by)?.values;
  const { hasBreaks, hasThreshold, about } = MODELS[settings.model];
  const groupings = dataset.covariates.filter(
    (column) => column.name !== settings.by && levelsOf(column) > 1 && levelsOf(column) <= MOST_GROUPS,
  );
  return (
    <div className="stack">
      <h2>Model</h2>
      {columns.length > 1 && (
        <Select
          label="Along"
          value={settings.by}
          options={columnOptions(columns)}
          onChange={(by) =>
            changeSettings({
              by,
              subject: settings.subject === by ? undefined : settings.subject,
              breaks: firstBreaks(columns.find(({ name }) => name === by)?.values),
            })
          }
        />
      )}
      <Select
        label="Curve"
        value={settings.model}
        options={optionsOf(MODELS)}
        hint={about}
        onChange={(model) =>
          changeSettings({ model, breaks: hasBreaks ? settings.breaks : firstBreaks(values) })
        }
      />
      {hasBreaks && values && <Breaks values={values} />}
      {hasThreshold && <Threshold />}
      {groupings.length > 0 && (
        <Select
          label="Compare groups"
          value={settings.groups}
          options={columnOptions(groupings, 'None')}
          onChange={(groups) => changeSettings({ groups })}
        />
      )}
      <SubjectSelect />
      <Section title="Advanced" startsOpen={useScene.getState().reduceFirst}>
        <Advanced />
      </Section>
    </div>
  );
}
