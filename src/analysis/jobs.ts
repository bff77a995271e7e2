import { bootstrap } from './bootstrap';
import { classification } from './classification';
import { convergence } from './convergence';
import { fit } from './fit';
import { groupTest, groupTrends } from './groups';
import { overview } from './overview';
import { permutation } from './permutation';
import { posterShapes, posterSimulations } from './poster';
import { reduce } from './reduce';
import { sequence } from './sequence';
import { comparison, validation } from './validation';

/** The two analyses, each one piece of work. */
export const ANALYSES = { fit, reduce };
export type AnalysisName = keyof typeof ANALYSES;
export type AnalysisResult<Name extends AnalysisName> = ReturnType<(typeof ANALYSES)[Name]>;

/** What can be asked about an analysis, in parts that workers share. */
export const STUDIES = {
  permutation,
  bootstrap,
  validation,
  comparison,
  convergence,
  overview,
  groupTrends,
  groupTest,
  classification,
  sequence,
  posterSimulations,
  posterShapes,
};
export type StudyName = keyof typeof STUDIES;
export type StudyResult<Name extends StudyName> = ReturnType<ReturnType<(typeof STUDIES)[Name]>['combine']>;
