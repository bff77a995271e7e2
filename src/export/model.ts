import { spaceNameOf } from '../analysis/samples/embedding';
import { toRows, type Matrix } from '../linalg/matrix';
import { exportedCurve } from '../regression/curves/curve';
import type { Results } from './results';

const isMatrix = (value: unknown): value is Matrix =>
  typeof value === 'object' && value !== null && 'rows' in value && 'data' in value;

/** The fitted curve or reducer as JSON, with matrices as lists of rows. docs/exports.md says how to use it. */
export function modelJson({ request, fit, reduce }: Results): string {
  const { dataset, settings } = request;
  const { n, p, complex, pose } = fit ?? reduce ?? {};
  const model = {
    format: 'grassmann-lab model',
    version: 1,
    data: dataset.name,
    simulated: dataset.simulated ?? false,
    settings: { ...settings, space: spaceNameOf(request) },
    n,
    p,
    complex,
    ...(fit && exportedCurve(fit.curve)),
    reducer: reduce?.reduction.reducer,
    pose,
  };
  return `${JSON.stringify(model, (_, value: unknown) => (isMatrix(value) ? toRows(value) : value))}\n`;
}
