import { eigenvaluesOf, identify } from '../../spaces/system';
import { aboutSpecimen } from '../../support/errors';
import { specimensOf, type EmbeddingRequest } from '../samples/embedding';

/** One clip's appearance modes, and the eigenvalues of its dynamics. */
export function systemOf({ dataset, settings }: EmbeddingRequest, index: number) {
  const { ids, at, weights } = specimensOf(dataset);
  const system = aboutSpecimen(ids[index], () => identify(at(index), settings, weights), 'Clip');
  return { modes: system.c, eigenvalues: eigenvaluesOf(system) };
}

export type SystemResult = ReturnType<typeof systemOf>;
