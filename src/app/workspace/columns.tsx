import type { Request } from '../../analysis/request';
import type { Column } from '../../datasets/dataset';
import { Select, type Option } from '../controls/fields';
import { changeSettings, useScene } from '../state/scene';

export const columnOptions = (columns: Column[], none?: string): Option<string | undefined>[] => [
  ...(none === undefined ? [] : [{ value: undefined, label: none }]),
  ...columns.map(({ name }) => ({ value: name, label: name })),
];

const levels = new WeakMap<string[], number>();

/** How many different values a column has. Panels ask at every change, so it is counted once. */
export function levelsOf({ text }: Column): number {
  if (!levels.has(text)) levels.set(text, new Set(text.filter(Boolean)).size);
  return levels.get(text) ?? 0;
}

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
  const { dataset, settings } = useScene();
  const repeating = possibleSubjects({ dataset, settings });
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
