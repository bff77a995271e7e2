import { generateSamples, type Samples } from '../geometry/samples';
import { aboutSpecimen, InputError } from '../support/errors';
import { affine } from './affine';
import { kendall } from './kendall';
import { specimenAt, type Measurements, type Space } from './space';
import { subspace } from './subspace';

export const SPACES = { affine, kendall, subspace } satisfies Record<string, Space>;
export type SpaceName = keyof typeof SPACES;

/** Every specimen as a subspace. One that cannot be is named in the error. */
export function embedAll(space: Space, specimens: Measurements, ids: readonly string[]): Samples {
  const objection = space.objection(specimens.rows, specimens.dimensions);
  if (objection) throw new InputError(objection);
  return generateSamples(specimens.count, (i) =>
    aboutSpecimen(ids[i], () => space.embed(specimenAt(specimens, i))),
  );
}
