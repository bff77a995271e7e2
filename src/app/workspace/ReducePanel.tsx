import type { Column } from '../../datasets/dataset';
import { METHODS, methodsFor } from '../../reduction/methods';
import { optionsOf, Select, Slider, Toggle } from '../controls/fields';
import { changeSettings, requestOf, sizeOfScene, useScene } from '../state/scene';
import { useView } from '../state/view';
import { columnOptions, levelsOf, SubjectSelect } from './columns';

/** A column of numbers with many values is cut into groups; one with a few is taken as classes. */
export const binsFor = (column: Column | undefined): number | undefined =>
  column?.values && levelsOf(column) > 6 ? 3 : undefined;

/** The covariate that colours the samples in Reduce. */
export function useColourBy(): string | undefined {
  const chosen = useView((view) => view.colourBy);
  const fallback = useScene(
    ({ settings, dataset }) =>
      settings.labels ??
      settings.by ??
      dataset.covariates.find((column) => column.values ?? levelsOf(column) <= 10)?.name,
  );
  return chosen ?? fallback;
}

export function ReducePanel() {
  const scene = useScene();
  const covariates = scene.dataset.covariates.filter(({ flaw }) => flaw === undefined);
  const { settings } = requestOf(scene);
  const { method, labels, bins } = settings;
  const colourBy = useColourBy();
  const methods = methodsFor(sizeOfScene(scene).complex);
  return (
    <div className="stack">
      <h2>Reduction</h2>
      <Select
        label="Method"
        value={method}
        options={optionsOf(METHODS, methods)}
        hint={METHODS[method].about}
        onChange={(value) => changeSettings({ method: value })}
      />
      {method === 'nested' && (
        <Select
          label="Distance"
          value={settings.distance}
          options={[
            { value: 'projection', label: 'Projection, ‖sin θ‖' },
            { value: 'geodesic', label: 'Geodesic, ‖θ‖' },
          ]}
          hint="θ lists the angles between two subspaces."
          onChange={(distance) => changeSettings({ distance })}
        />
      )}
      {method === 'nested' && !settings.supervised && (
        <Toggle
          label="Offset B"
          value={settings.offset}
          hint="Lets the nested space bend: a cone in place of a plane."
          onChange={(offset) => changeSettings({ offset })}
        />
      )}
      {covariates.length > 1 && (
        <Select
          label="Colour by"
          value={colourBy}
          options={columnOptions(covariates)}
          onChange={(value) => useView.setState({ colourBy: value })}
        />
      )}
      {covariates.length > 0 && (
        <Select
          label="Classes"
          value={labels}
          options={columnOptions(covariates, 'None')}
          onChange={(name) =>
            changeSettings({ labels: name, bins: binsFor(covariates.find((column) => column.name === name)) })
          }
        />
      )}
      {bins !== undefined && (
        <Slider
          label={`Groups of ${labels}`}
          min={2}
          max={8}
          step={1}
          value={bins}
          onChange={(value) => changeSettings({ bins: value })}
        />
      )}
      {labels !== undefined && method !== 'pnss' && (
        <Toggle
          label="Supervised"
          value={settings.supervised}
          hint="Keeps what separates the classes."
          onChange={(supervised) => changeSettings({ supervised })}
        />
      )}
      {labels !== undefined && <SubjectSelect />}
    </div>
  );
}
