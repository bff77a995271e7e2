import { VARIANCE_MEASURES, type VarianceMeasure } from '../../figures/specs';
import { optionsOf, Segmented } from '../controls/fields';
import { changeView, useView } from '../view/view';

export const useVarianceMeasure = (fallback: VarianceMeasure): VarianceMeasure =>
  useView(({ varianceMeasure }) => varianceMeasure ?? fallback);

export const VarianceMeasureSwitch = ({ value }: { value: VarianceMeasure }) => (
  <Segmented
    label="Measure"
    value={value}
    options={optionsOf(VARIANCE_MEASURES)}
    onChange={(varianceMeasure) => changeView({ varianceMeasure })}
  />
);
