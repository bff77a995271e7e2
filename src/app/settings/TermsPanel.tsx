import { cross, tickStep } from 'd3-array';
import { asCategory, MOST_GROUPS } from '../../analysis/fitting/terms';
import { trendColumns } from '../../analysis/settings/opening';
import { findColumn, levelsOf } from '../../datasets/columns';
import type { Column } from '../../datasets/dataset';
import type { CovariateRange, Covariates } from '../../regression/design/design';
import {
  columnsOf,
  contains,
  termKey,
  termName,
  type Term,
  type Variable,
} from '../../regression/design/formula';
import { bounds } from '../../support/numbers';
import { formatTrimmed } from '../../support/words';
import { Segmented, Select, Slider, type Choice } from '../controls/fields';
import { IconButton } from '../controls/Icon';
import { useAnalysis } from '../state/analysis';
import { changeSettings, useRequest } from '../state/work';
import { chosenTerms, isNamedCategory, replacing, variableOf, withTerms } from './terms';

const labelOf = (term: Term): string => term.map(({ column }) => column).join(' × ');

/** The ways in which a column of numbers can enter the model. The one that runs is bent by choosing the curve. */
function formsOf(column: Column, runs: boolean): Choice<Variable>[] {
  const { name, values } = column;
  if (!values) return [];
  return [
    { label: 'number', value: { column: name } },
    bounds(values)[0] > 0 && { label: 'log', value: { column: name, log: true } },
    !runs && levelsOf(column) > 4 && { label: 'spline', value: { column: name, df: 3 } },
    levelsOf(column) <= MOST_GROUPS && { label: 'category', value: asCategory(column) },
  ].filter((form) => form !== false);
}

function Held({
  range: { name, levels, from, to, average },
  value,
}: {
  range: CovariateRange;
  value: Covariates[string];
}) {
  const { hold } = useRequest().settings;
  const onChange = (chosen: Covariates[string]) => {
    const { [name]: _earlier, ...rest } = hold;
    changeSettings({ hold: chosen === undefined ? rest : { ...rest, [name]: chosen } });
  };
  const label = `Show at ${name}`;
  if (!levels) {
    const step = tickStep(from, to, 100);
    const at = typeof value === 'number' ? value : average;
    const [min, max] = [Math.ceil(from / step) * step, Math.floor(to / step) * step].map((end) =>
      Number(formatTrimmed(end, 12)),
    );
    return (
      <Slider
        {...{ label, min, max, step, onChange }}
        value={at}
        text={`${formatTrimmed(at, 3)}${value === undefined ? ' (average)' : ''}`}
      />
    );
  }
  const options = [
    { value: undefined, label: 'Average' },
    ...levels.map((level) => ({ value: level, label: level })),
  ];
  if (levels.join('___').length > 16) return <Select {...{ label, value, options, onChange }} />;
  return (
    <div className="field">
      <span className="hint">{label}</span>
      <Segmented {...{ label, value, options, onChange }} />
    </div>
  );
}

/** The values at which the picture holds the covariates that do not run. */
export function HeldValues() {
  const { groups } = useRequest().settings;
  const fitted = useAnalysis(({ analysis }) => (analysis?.mode === 'fit' ? analysis.result : undefined));
  return fitted?.others
    .filter(({ name }) => name !== groups)
    .map((range) => <Held key={range.name} range={range} value={fitted.held[range.name]} />);
}

/** The model's terms, each added by a click. */
export function TermsPanel() {
  const request = useRequest();
  const { dataset, settings } = request;
  const terms = chosenTerms(request);
  const change = (changed: Term[]) => changeSettings(withTerms(request, changed));

  const taken = [...columnsOf(terms), settings.subject, settings.groups];
  const unused = [...trendColumns(dataset), ...dataset.covariates.filter(isNamedCategory)].filter(
    ({ name }) => !taken.includes(name),
  );
  const mains = terms.filter((term) => term.length === 1);
  const interactions = cross(mains, mains, (a, b) => [...a, ...b]).filter(
    (term, k) =>
      Math.floor(k / mains.length) < k % mains.length &&
      !terms.some((other) => termKey(other) === termKey(term)),
  );
  const additions = [...unused.map((column) => [variableOf(column)]), ...interactions];

  return (
    <>
      <ul className="terms" aria-label="Terms">
        {terms.map((term) => {
          const [{ column }] = term;
          const runs = term.length === 1 && column === settings.by;
          const forms = term.length === 1 ? formsOf(findColumn(dataset, column), runs) : [];
          const plainName = termName([{ ...term[0], typed: undefined }]);
          return (
            <li key={termKey(term)}>
              <span>{labelOf(term)}</span>
              {forms.length > 1 && (
                <select
                  aria-label={`Fit ${column} as`}
                  value={forms.findIndex(({ value }) => termName([value]) === plainName)}
                  onChange={({ target }) =>
                    change(replacing(terms, column, forms[Number(target.value)].value))
                  }
                >
                  {forms.map(({ label }, k) => (
                    <option key={label} value={k}>
                      {label}
                    </option>
                  ))}
                </select>
              )}
              <IconButton
                icon="close"
                label={`Remove ${labelOf(term)}`}
                disabled={
                  term === terms.find((other) => other.length === 1 && other[0].column === settings.by) ||
                  terms.length === 1
                }
                onClick={() => {
                  const kept = terms.filter((other) => other !== term && !contains(other, term));
                  change(
                    columnsOf(kept).includes(settings.by ?? '')
                      ? kept
                      : [[{ column: settings.by ?? '' }], ...kept],
                  );
                }}
              />
            </li>
          );
        })}
      </ul>
      {additions.length > 0 && (
        <Select<Term | undefined>
          label="Add a term"
          value={undefined}
          options={[
            { value: undefined, label: 'Choose…' },
            ...additions.map((term) => ({ value: term, label: labelOf(term) })),
          ]}
          hint={terms.length > 1 ? undefined : 'Each term is then adjusted for the others.'}
          onChange={(term) => term && change([...terms, term])}
        />
      )}
    </>
  );
}
