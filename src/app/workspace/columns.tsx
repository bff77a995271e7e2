import type { Column } from '../../datasets/dataset';
import { Select, type Option } from '../controls/fields';
import { changeSettings, useScene } from '../state/scene';

export const columnOptions = (columns: Column[], none?: string): Option<string | undefined>[] => [
  ...(none === undefined ? [] : [{ value: undefined, label: none }]),
  ...columns.map(({ name }) => ({ value: name, label: name })),
];

export const levelsOf = ({ text }: Column): number => new Set(text).size;

export function SubjectSelect() {
  const { dataset, settings } = useScene();
  const repeating = dataset.covariates.filter(
    (column) => levelsOf(column) > 1 && levelsOf(column) < dataset.count && column.name !== settings.by,
  );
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
