import type { FitResult } from '../analysis/fitting/fit';
import { termData } from '../analysis/fitting/regression';
import { flippedTerms } from '../analysis/fitting/tested';
import { spaceNameOf } from '../analysis/samples/embedding';
import type { Request } from '../analysis/settings/request';
import { indexById } from '../datasets/dataset';
import { termName, type Variable } from '../regression/design/formula';
import { MODELS } from '../regression/models/models';
import { specimenAt } from '../spaces/space';
import { provenanceOf } from './results';
import { shapesCsv } from './tables';

// The same model in R's geomorph. The user's text is in the table. The script has it only in comments, and as names
// made of letters and digits.

export const GEOMORPH_TABLE = 'geomorph.csv';

/** R's reserved words, and the names that the script and its table use. */
const TAKEN =
  /^(if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA(_.*)?|id|data|shape|log|[xyz]\d+|.*_df\d+|v\d+_.*)$/;

/** A name that R reads as it stands, for each column. One that would be unusable or repeated gets its place in front. */
function rNames(columns: string[]): string[] {
  const names = columns.map((column) => column.replace(/[^A-Za-z0-9]+/g, '_'));
  return names.map((name, k) =>
    /^[A-Za-z]/.test(name) && !TAKEN.test(name) && names.indexOf(name) === k ? name : `v${k + 1}_${name}`,
  );
}

const comment = (text: string): string => `# ${text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')}`;

/** The specimens that were fitted, as they were measured, with the model's covariates. */
export function geomorphCsv(request: Request): string {
  const { dataset } = request;
  const { ids, covariates } = termData(request);
  const rows = indexById(dataset.ids);
  return shapesCsv(
    dataset,
    rNames(covariates.map(({ name }) => name)),
    ids.map((id, i) => ({
      id,
      values: covariates.map(({ values, levels }) => levels?.[values[i]] ?? values[i]),
      shape: specimenAt(dataset, rows.get(id) ?? 0),
    })),
  );
}

const SPLINE = `# A natural cubic spline, with knots at quantiles.
spline_basis <- function(x, df) {
  knots <- quantile(x, (0:df) / df)
  if (anyDuplicated(knots)) knots <- quantile(unique(x), (0:df) / df)
  splines::ns(x, knots = knots[2:df])
}
`;

/** How the script's model differs from the fit, and what to expect of it. */
function notesOf(request: Request, fit: FitResult): string[] {
  const { model, subject, to, alpha } = request.settings;
  const differences = [
    spaceNameOf(request) === 'affine' && 'geomorph uses Procrustes shapes, and this fit used affine ones',
    model !== 'geodesic' &&
      model !== 'spline' &&
      `geomorph fits a straight line, and this fit was “${MODELS[model].label}”`,
    to !== undefined && 'this fit was made on reduced samples',
    alpha > 0 && 'this fit had a slope penalty',
  ].filter((difference) => difference !== false);
  return [
    ...(differences.length > 0
      ? differences.map((difference) => `The results will differ: ${difference}.`)
      : [
          'geomorph works in the tangent space, so its Rsq should be within about 1% of these:',
          ...fit.terms.map(({ term, r2 }) => `  ${term}  ${r2?.toPrecision(4) ?? 'undefined'}`),
        ]),
    'Its p-values come from another test, which shuffles residuals and assumes equal noise.',
    ...(subject === undefined
      ? []
      : [`That test ignores the repeated subjects in ${subject}, so its p-values are not valid here.`]),
  ];
}

export function geomorphScript(request: Request, fit: FitResult): string {
  const { dataset } = request;
  const data = termData(request);
  const { covariates } = data;
  const names = rNames(covariates.map(({ name }) => name));
  const nameOf = (column: string) => names[covariates.findIndex(({ name }) => name === column)];
  const terms = request.settings.model === 'spline' ? flippedTerms(data, request.settings) : data.tested;
  const isSpline = ({ df = 1 }: Variable) => df > 1;
  const inFormula = (variable: Variable) => {
    const name = nameOf(variable.column);
    if (isSpline(variable)) return `${variable.log ? 'log_' : ''}${name}_df${variable.df}`;
    return variable.log ? `log(${name})` : name;
  };
  const splines = terms
    .flat()
    .filter(isSpline)
    .map((variable) => {
      const values = `as.numeric(table$${nameOf(variable.column)})`;
      return `${inFormula(variable)} = spline_basis(${variable.log ? `log(${values})` : values}, ${variable.df})`;
    });
  const variables = [
    'shape = aligned$coords',
    ...covariates.map(
      ({ levels }, k) => `${names[k]} = ${levels ? 'factor' : 'as.numeric'}(table$${names[k]})`,
    ),
    ...new Set(splines),
  ];
  const first = covariates.length + 2;
  const last = first + dataset.rows * dataset.dimensions - 1;
  return [
    comment(
      `Repeats the model ${terms.map(termName).join(' + ')} in geomorph 4. Run it beside ${GEOMORPH_TABLE}.`,
    ),
    ...[provenanceOf(dataset), ...notesOf(request, fit)].map(comment),
    '',
    'library(geomorph)',
    '',
    `table <- read.csv("${GEOMORPH_TABLE}", colClasses = "character", na.strings = character(), encoding = "UTF-8")`,
    `landmarks <- arrayspecs(sapply(table[${first}:${last}], as.numeric), ${dataset.rows}, ${dataset.dimensions})`,
    'dimnames(landmarks)[[3]] <- table$id',
    'aligned <- gpagen(landmarks, print.progress = FALSE)',
    '',
    ...(splines.length > 0 ? [SPLINE] : []),
    `variables <- geomorph.data.frame(\n  ${variables.join(',\n  ')}\n)`,
    `model <- procD.lm(shape ~ ${terms.map((term) => term.map(inFormula).join(':')).join(' + ')},`,
    '  data = variables, SS.type = "II", iter = 999, print.progress = FALSE)',
    'summary(model)',
    'summary(gm.prcomp(aligned$coords))',
    '',
  ].join('\n');
}
