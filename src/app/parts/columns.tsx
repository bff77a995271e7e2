import type { Request } from '../../analysis/settings/request';
import { levelsOf } from '../../datasets/columns';
import type { Column } from '../../datasets/dataset';
import { Select, type Choice } from '../controls/fields';
import { changeSettings, useDrawing, useRequest } from '../state/work';

export const columnOptions = (columns: Column[], none?: string): Choice<string | undefined>[] => [
  ...(none === undefined ? [] : [{ value: undefined, label: none }]),
  ...columns.map(({ name }) => ({ value: name, label: name })),
];

/** Columns whose values repeat as subjects' might. Measurements tie now and then, so numbers must repeat a lot. */
export const possibleSubjects = ({ dataset, settings }: Request): Column[] =>
  dataset.covariates.filter((column) => {
    const { name, values, flaw } = column;
    if (name === settings.subject) return true;
    if (flaw !== undefined || name === settings.by || dataset.clips?.windowed) return false;
    const most = values && !/(id|no|number)$/i.test(name) ? dataset.count / 2 : dataset.count - 1;
    return levelsOf(column) > 2 && levelsOf(column) <= most;
  });

export function SubjectSelect() {
  const request = useRequest();
  const { settings } = request;
  const repeating = possibleSubjects(request);
  if (repeating.length === 0 && settings.subject === undefined) return null;
  return (
    <Select
      label="Repeated subjects"
      value={settings.subject}
      options={columnOptions(repeating, 'None: rows are independent')}
      hint={settings.subject && 'A subject’s rows stay together in every test.'}
      onChange={(subject) => changeSettings({ subject })}
    />
  );
}

/** The covariate that colours the samples in Reduce. */
export function useColourBy({ dataset: { covariates }, settings }: Request): string | undefined {
  const chosen = useDrawing(({ colourBy }) => colourBy);
  if (covariates.some(({ name }) => name === chosen)) return chosen;
  return (
    settings.labels ??
    settings.by ??
    covariates.find((column) => column.values ?? levelsOf(column) <= 10)?.name
  );
}
