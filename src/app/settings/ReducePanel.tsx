import { defaultBins } from '../../analysis/samples/classes';
import { grassmannianOf } from '../../analysis/samples/embedding';
import { METHODS, methodsFor } from '../../reduction/methods';
import { optionsOf, Select, Slider } from '../controls/fields';
import { columnOptions, SubjectSelect, useColourBy } from '../parts/columns';
import { OptionField, optionNames } from '../parts/OptionField';
import { changeDrawing, changeSettings, useRequest } from '../state/work';

export function ReducePanel() {
  const request = useRequest();
  const covariates = request.dataset.covariates.filter(({ flaw }) => flaw === undefined);
  const { method, labels, bins } = request.settings;
  const colourBy = useColourBy(request);
  const methods = methodsFor(grassmannianOf(request).complex);
  // Supervision is shown with the classes that it needs.
  const { supervised: _supervised, ...methodOptions } = METHODS[method].options;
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
      {optionNames(methodOptions).map((name) => (
        <OptionField key={name} name={name} />
      ))}
      {covariates.length > 1 && (
        <Select
          label="Colour by"
          value={colourBy}
          options={columnOptions(covariates)}
          onChange={(value) => changeDrawing({ colourBy: value })}
        />
      )}
      {covariates.length > 0 && (
        <Select
          label="Classes"
          value={labels}
          options={columnOptions(covariates, 'None')}
          onChange={(name) =>
            changeSettings({
              labels: name,
              bins: defaultBins(covariates.find((column) => column.name === name)),
            })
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
      <OptionField name="supervised" />
      {labels !== undefined && <SubjectSelect />}
    </div>
  );
}
