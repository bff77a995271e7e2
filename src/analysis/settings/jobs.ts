import type { Options } from '../../options/option';
import { keysOf } from '../../support/tables';
import { fit, FIT_OPTIONS } from '../fitting/fit';
import { reduce, REDUCE_OPTIONS } from '../fitting/reduce';
import type { Mode } from '../samples/request';
import { bootstrap } from '../studies/bootstrap';
import { classification } from '../studies/classification';
import { convergence } from '../studies/convergence';
import { groupTest, groupTrends } from '../studies/groups';
import { landmarkTest } from '../studies/landmarks';
import { groupMeans } from '../studies/means';
import { overview } from '../studies/overview';
import { permutation } from '../studies/permutation';
import { posterShapes, posterSimulations } from '../studies/poster';
import { sequence } from '../studies/sequence';
import type { Study } from '../studies/study';
import { comparison, validation } from '../studies/validation';

/** The two analyses, with all the options that each reads. */
export const ANALYSES = {
  fit: { options: FIT_OPTIONS, run: fit },
  reduce: { options: REDUCE_OPTIONS, run: reduce },
} satisfies Record<Mode, unknown>;

export type AnalysisResult<Name extends Mode> = ReturnType<(typeof ANALYSES)[Name]['run']>;

/** Every study. A new one needs one line here. */
export const STUDIES = {
  permutation,
  bootstrap,
  validation,
  comparison,
  convergence,
  overview,
  groupTrends,
  groupTest,
  groupMeans,
  landmarkTest,
  classification,
  sequence,
  posterSimulations,
  posterShapes,
};

export type StudyName = keyof typeof STUDIES;
export type StudyResult<Name extends StudyName> = ReturnType<
  ReturnType<(typeof STUDIES)[Name]['plan']>['combine']
>;

/** A study by a name that is known only when the program runs. */
export const studyNamed = <Name extends StudyName>(name: Name) =>
  STUDIES[name] as unknown as Study<Options, unknown, StudyResult<Name>>;

export const studiesOf = (mode: Study['mode']): StudyName[] =>
  keysOf(STUDIES).filter((name) => STUDIES[name].mode === mode);
