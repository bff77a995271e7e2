import { EigenvalueDecomposition } from 'ml-matrix';
import { toRows } from '../../linalg/matrix';
import { identify, type System } from '../../spaces/system';
import { aboutSpecimen } from '../../support/errors';
import { specimensOf, type EmbeddingRequest } from '../samples/embedding';

/** The eigenvalues of A. Their angles are the clip's frequencies, and their sizes how slowly each dies away. */
function eigenvaluesOf({ a }: System): { real: number; imaginary: number }[] {
  const { realEigenvalues, imaginaryEigenvalues } = new EigenvalueDecomposition(toRows(a));
  return realEigenvalues.map((real, k) => ({ real, imaginary: imaginaryEigenvalues[k] }));
}

/** One clip's appearance modes, and the eigenvalues of its dynamics. */
export function systemOf({ dataset, settings }: EmbeddingRequest, index: number) {
  const { ids, at, weights } = specimensOf(dataset);
  const system = aboutSpecimen(ids[index], () => identify(at(index), settings, weights), 'Clip');
  return { modes: system.c, eigenvalues: eigenvaluesOf(system) };
}

export type SystemResult = ReturnType<typeof systemOf>;
