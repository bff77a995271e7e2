import { mapSamples } from '../../geometry/samples';
import { familyWiseP } from '../../inference/flips';
import { plus, hstack, transpose, wrap } from '../../linalg/matrix';
import { option, when, type Values } from '../../options/option';
import { FLAG } from '../../options/types';
import { termName } from '../../regression/design/formula';
import { InputError } from '../../support/errors';
import { indicesWhere } from '../../support/numbers';
import { spaceOf, type EmbeddingRequest } from '../samples/embedding';
import type { RequestFor } from '../samples/request';
import { defineStudy, single } from './study';
import { DEFAULT_PERMUTATIONS, TEST_OPTIONS, testing } from './testing';

export interface LandmarkTest {
  term: string;
  /** Family-wise, for each landmark. */
  p: number[];
  /** The rows of the landmarks with p ≤ 0.05. */
  changing: number[];
  tried: number;
  warnings: string[];
}

const OPTIONS = {
  ...TEST_OPTIONS,
  local: option(FLAG, {
    default: false,
    help: 'test each landmark for the covariate that runs, family-wise',
    appliesTo: [when('shapes', (request: EmbeddingRequest) => spaceOf(request).pose !== undefined)],
    control: { label: 'Mark where the shape changes' },
  }),
};

function testLandmarks(request: RequestFor<Values<typeof OPTIONS>>): LandmarkTest {
  const { data, byTerm, withoutTerm, flips, tried, warnings } = testing(
    request,
    request.settings.permutations || DEFAULT_PERMUTATIONS,
  );
  const { space, dataset, samples } = data;
  const { contrast, base, residuals } = withoutTerm(byTerm);
  const pose = space.pose?.(dataset, samples, base);
  if (!pose) throw new InputError('Only shapes have landmarks to test.');
  // Drawn in a pose that is anchored at the base, a tangent is exactly a displacement of each landmark.
  const still = space.recover(base, pose);
  const displacements = mapSamples(residuals, (residual) => {
    const { data: byLandmark } = transpose(plus(space.recover(plus(base, residual), pose), still, -1));
    return wrap(byLandmark.length, 1, byLandmark);
  });
  const p = familyWiseP(contrast, hstack(displacements), still.cols, flips);
  return {
    term: termName(byTerm),
    p,
    changing: indicesWhere(p.length, (k) => p[k] <= 0.05),
    tried,
    warnings: warnings(),
  };
}

/** Where the aligned shapes change with the covariate that runs. */
export const landmarkTest = defineStudy({
  mode: 'fit',
  activity: 'Testing each landmark',
  isAsked: ({ local }) => local,
  askWith: { local: true },
  options: OPTIONS,
  plan: (request) => single(() => testLandmarks(request)),
});
