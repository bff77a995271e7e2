import type { Filter } from '../../analysis/samples/filters';
import { levelsOf } from '../../datasets/columns';
import type { Column } from '../../datasets/dataset';
import { bounds } from '../../support/numbers';
import { counted, formatTrimmed } from '../../support/words';
import { NumberInput, Select, Toggle } from '../controls/fields';
import { IconButton } from '../controls/Icon';
import { columnOptions } from '../parts/columns';
import { changeSettings, useRequest } from '../state/work';

const MOST_VALUES = 500;

const valuesOf = ({ text }: Column): string[] => [...new Set(text)].toSorted();

function FilterEditor({
  filter,
  column,
  onChange,
}: {
  filter: Filter;
  column: Column;
  onChange: (filter: Filter | undefined) => void;
}) {
  const { values: kept } = filter;
  const ends = bounds(column.values ?? []);
  return (
    <fieldset className="filter" aria-label={`Filter by ${column.name}`}>
      <b>{column.name}</b>
      <IconButton
        icon="close"
        label={`Remove the filter on ${column.name}`}
        onClick={() => onChange(undefined)}
      />
      {kept ? (
        <div className="values">
          {valuesOf(column).map((value) => (
            <Toggle
              key={value}
              label={value || 'no value'}
              value={kept.includes(value)}
              onChange={(on) =>
                onChange({
                  ...filter,
                  values: on ? [...kept, value] : kept.filter((other) => other !== value),
                })
              }
            />
          ))}
        </div>
      ) : (
        <div className="buttons">
          <NumberInput
            label={`Least ${column.name}`}
            text={formatTrimmed(filter.low ?? ends[0])}
            onChange={(low) => onChange({ ...filter, low })}
          />
          to
          <NumberInput
            label={`Greatest ${column.name}`}
            text={formatTrimmed(filter.high ?? ends[1])}
            onChange={(high) => onChange({ ...filter, high })}
          />
        </div>
      )}
    </fieldset>
  );
}

export function Filters() {
  const {
    dataset: { covariates },
    settings: { where, exclude },
  } = useRequest();
  const free = covariates.filter(
    (column) =>
      levelsOf(column) > 1 &&
      (column.values ?? levelsOf(column) <= MOST_VALUES) &&
      !where.some((filter) => filter.column === column.name),
  );
  const add = (column: Column | undefined) =>
    column &&
    changeSettings({
      where: [
        ...where,
        { column: column.name, values: column.values && levelsOf(column) > 6 ? undefined : valuesOf(column) },
      ],
    });
  return (
    <>
      {where.map((filter, k) => {
        const column = covariates.find(({ name }) => name === filter.column);
        return (
          column && (
            <FilterEditor
              key={column.name}
              filter={filter}
              column={column}
              onChange={(changed) =>
                changeSettings({ where: changed ? where.with(k, changed) : where.toSpliced(k, 1) })
              }
            />
          )
        );
      })}
      {free.length > 0 && (
        <Select
          label="Filter by"
          value={undefined}
          options={columnOptions(free, 'Choose a column…')}
          onChange={(name) => add(free.find((column) => column.name === name))}
        />
      )}
      {exclude.length > 0 && (
        <p className="hint">
          {counted(exclude.length, 'specimen is', 'specimens are')} left out by hand.{' '}
          <button type="button" className="link" onClick={() => changeSettings({ exclude: [] })}>
            Bring back
          </button>
        </p>
      )}
    </>
  );
}
